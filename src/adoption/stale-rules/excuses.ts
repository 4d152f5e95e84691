// Sentences that stay true, or harmless, when what they name is gone.
import { plainWords } from "../reconcile/rules/wording.js";
import type { Claim } from "./model.js";

const PAST =
  /\b(removed|deleted|dropped|retired|deprecated|obsolete|former(ly)?|previous(ly)?|no longer|used to be|renamed|replace[ds]|supersede[ds]|(migrated|moved|extracted|ported) from|gone)\b|已(删除|移除|废弃)|旧|不再/i;
/** These say that a name is history only beside it: "the old `x`" and "`x` was", but not "`x` deletes old rows". */
const PAST_BEFORE = /\b((old|legacy)\W+(\w+\W+)?|(was|were) (\w+ ){0,2}[^\w,;]*)$/i;
const PAST_AFTER = /^(\W|\b(and|or|which|that|is|are|the|an?)\b)*(old|legacy|(\w+ )?(was|were))\b/i;
const BAN =
  /\b(never|not|don['’]t|avoid|no)\b[^,;:]{0,24}\b(use|using|add|create|re-?\w+|bring|import|call|introduce|run|commit|write|put|restore)\b|\b(instead of|rather than|not|no|never|avoid|without)\W*$|❌|禁止|不要|不得/i;
/** The two sides of "Never call `flush` outside a transaction", which takes the thing to be there. */
const [USING, CONDITION] = [
  /\b(call|use|run|import) $/i,
  /^ (directly|outside|inside|without|before|after|unless|twice)\b/i,
];
const EXAMPLE = /\b(e\.g\b|eg\b|examples?\b|for instance|such as|naming|like\W*$|say\W*$)|例如|比如/i;
const MAKING = /\b(create[sd]?|generate[sd]?|outputs?|writes?|saves?|produces?)( (an?|the|new|to|it|in|file))*\W*$/i;
const OPTIONAL = /\b(if|when|where) (\S+ ){0,3}(present|exists?|available|any)\b/i;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?]\s|。|\n\s*\n/;

/** A heading or lead-in over names that are examples, or that the project has given up. */
export function excusesAllBelow(lead: string): boolean {
  return /\b(examples?|removed|deprecated|legacy|changelog|history|anti-?patterns?|bad|wrong|forbidden|banned)\b|(never|not|don['’]t) (use|bring|re-?\w+)\b|❌/i.test(
    plainWords(lead) + (lead.includes("❌") ? " ❌" : ""),
  );
}

/** `before` and `after` are the text on each side of a name, within its paragraph or row. */
export function isExcused(kind: Claim["kind"], before: string, after: string): boolean {
  const prose = (text: string): string => text.replace(/`[^`]*`|\]\([^)]*\)|\S*\/\S*/g, "§");
  const lead = prose(before).split(SENTENCE_END).at(-1) ?? "";
  const [rest = ""] = prose(after).split(SENTENCE_END);
  const sentence = `${lead} § ${rest}`;
  // An example in brackets ends with them.
  const open = lead.replace(/\([^()]*\)/g, "");
  return (
    PAST.test(sentence) ||
    PAST_BEFORE.test(lead) ||
    PAST_AFTER.test(rest) ||
    OPTIONAL.test(sentence) ||
    (BAN.test(open) && !(USING.test(before) && CONDITION.test(after))) ||
    EXAMPLE.test(open) ||
    (kind === "path" && MAKING.test(open))
  );
}
