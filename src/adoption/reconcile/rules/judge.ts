// Whether a piece of a rule file is a rule, how it reads alone, and how much it is worth.
import { leadInWords } from "../../../context/syntax/lead-ins.js";
import type { Piece } from "./passages.js";
import {
  AFFIRMS,
  TROUBLES,
  binds,
  CONDITION,
  FORBIDS,
  isOrder,
  negates,
  OBLIGES,
  plainWords,
  stanceOf,
  subjectOf,
  WARNS,
  wordCount,
} from "./wording.js";

/** What a file says of itself or of its reader, and a pointer to another file. */
const PREAMBLE =
  /^(you are (an?|the) |act as |this (project|repo\w*) is an? |this (file|document|guide) (provides|contains|describes|is|gives|defines)|(see|refer to) \S+( for [^.]*)?\.?$|@\S+$)/i;
/** It sends the reader to the rules, and gives none. With a condition, it would say when they apply. */
const POINTER =
  /^(please )?((make|be) sure to |always )?(check|read|see|consult|follow|refer to) (all )?(the )?(\w+ )?(rules|guidelines|instructions|conventions) (\w+ )?(in|at) \S+( (as|for) [^.;]*)?\.?$/i;
/** A command or a name, with at most a few words on what it is. */
const ENTRY = /^([^:§]{1,30}:\s*)?§(\s*(,|or|and|\/)\s*§)*\s*([:—–(#-].*|\.)?$/s;
const CHECKBOX = /^\[[ xX]\] /;

/** "Keep handlers thin" is a rule, and "Build and test commands" a topic. */
function isRuleHeading(heading: string): boolean {
  return (
    wordCount(heading) > 2 &&
    (binds(heading) || (isOrder(heading) && !stanceOf(heading) && !/^\W*\w+ (and|&) /.test(heading)))
  );
}

/** Of a paragraph that ends by pointing at a list, only that end leads into it. */
function pointerIn(label: string): string {
  return binds(label) ? label : (label.split(/(?<=[.!?])\s+(?=\p{Lu})/u).at(-1) ?? "");
}

export function kindOf(piece: Piece): "constraint" | "trap" | undefined {
  const { text, form, headings, labels, isAmongOrders } = piece;
  const leads = [...headings, ...labels];
  const words = plainWords(text);
  // A whole sentence over a list may mention rules or set-up in passing.
  const stances = [
    ...headings,
    ...labels.map(pointerIn).map((label) => (wordCount(label) <= 8 || binds(label) ? label : "")),
  ].map(stanceOf);
  const stance = stances.findLast(Boolean);
  const nearest = leads.at(-1) ?? "";
  if (form === "code" || !words || PREAMBLE.test(words) || stance === "todo" || /^TODO\b/.test(words)) return undefined;
  if (POINTER.test(words) && !CONDITION.test(`${nearest} ${words}`)) return undefined;
  if (form === "heading") return isRuleHeading(text) && stance !== "setup" ? "constraint" : undefined;
  if (CHECKBOX.test(text) && stance !== "rule" && !CONDITION.test(nearest)) return undefined;
  // With nothing after it, it would send the reader to an example that is not there.
  if (
    /[:：]$/.test(words.trim()) &&
    !text.includes("\n") &&
    (wordCount(text) < 6 || /\b(this|following|follows)\W*$/.test(words))
  )
    return undefined;
  const isListed = form !== "paragraph" && form !== "row";
  const kind = stance === "trap" || WARNS.test(words) ? "trap" : "constraint";
  if (stance === "setup") return FORBIDS.test(words) || kind === "trap" ? kind : undefined;
  if (
    form === "row" &&
    stance !== "rule" &&
    stance !== "trap" &&
    !isAmongOrders &&
    !/\b(must|never|do not)\b/i.test(words)
  )
    return undefined;
  if (binds(text) || WARNS.test(words) || (stance === "trap" && form !== "names")) return kind;
  const isLed = negates(nearest) || (labels.length > 0 ? binds(nearest) : isRuleHeading(nearest));
  if (isLed || (form === "row" && isAmongOrders)) return kind;
  if (stanceOf(/^([^:：§]{1,20})[:：]/.exec(words)?.[1] ?? "") === "rule") return kind;
  const isEntry = ENTRY.test(words) || /^(run|start|build|test)\b[^.:]{0,40}:\s*§?\s*$/i.test(words);
  if (stances.at(-1) === "rule" && form !== "paragraph")
    return isEntry && /commands?\b/i.test(nearest) ? undefined : kind;
  if (isEntry && isAmongOrders && stance !== "description" && !/`[^`]* [^`]*`/.test(text)) return kind;
  if (isEntry || form === "names" || form === "row") return undefined;
  if (isOrder(text)) return form === "steps" && stance === "description" ? undefined : kind;
  if (stance === "description") return undefined;
  if (!isListed)
    return stance === "rule" && /\b(all|every|only|we|reserved)\b|\b(uses?|follows?|requires?|goes)\b/i.test(words)
      ? kind
      : undefined;
  return stance === "rule" || isAmongOrders || CONDITION.test(nearest) ? kind : undefined;
}

/** Whether a rule would say less, or something else, without a lead-in. */
function isNeeded(lead: string, text: string, around: string): boolean {
  const own = plainWords(text);
  // "Do not: Do not log it" would say the opposite.
  if (negates(lead))
    return wordCount(lead) > 2 || CONDITION.test(lead) || !/^(never|do not|don['’]t|avoid|no)\b/i.test(own);
  if (/^(always|must|prefer|required|mandatory)\b/i.test(plainWords(lead)) && !binds(text) && !isOrder(text))
    return true;
  const said = `${around} ${text}`.toLowerCase();
  const subject = subjectOf(lead);
  return CONDITION.test(lead) || subject.some((word) => !said.includes(word.replace(/(?<=...)(ing|e?s)$/, "")));
}

/** Below the name of a trouble, "Profile often" is its remedy, and "Assuming a cache" more of the trouble. */
function isRemedy(text: string, isAmongOrders = false): boolean {
  return isOrder(text) || ((binds(text) || isAmongOrders) && !/^\w+(ing|ed)\b/.test(plainWords(text)));
}

/** A rule with the headings and labels that it needs. `scope` is what else will be shown with it. */
export function wholeText({ text, headings, labels, form, isAmongOrders }: Piece, scope: string): string {
  const own = text.replace(CHECKBOX, "").replace(/[:：]([*_]*)$/, "$1");
  const leads = [...headings, ...labels.map(pointerIn)].map((lead) =>
    leadInWords(lead.replace(/^\d+(\.\d+)*[.)]?\s+/, "")),
  );
  const isBare = form === "steps" || form === "names";
  const isOverturned = (lead: string, below: string[]): boolean =>
    negates(lead) &&
    !below.some(negates) &&
    ([...below, own].some((words) => AFFIRMS.test(words)) ||
      (TROUBLES.test(lead) && below.length > 0 && isRemedy(own, isAmongOrders)));
  const kept = leads.reduceRight((inner: string[], lead, at) => {
    const isKept =
      lead &&
      !isOverturned(lead, leads.slice(at + 1)) &&
      ((isBare && at === leads.length - 1) || isNeeded(lead, own, [scope, ...inner].join(" ")));
    return isKept ? [lead, ...inner] : inner;
  }, []);
  return [...kept, own].join(": ").replace(": \n", ":\n").trim();
}

const PLATITUDE =
  /\b(concise|clean|readab\w+|maintainab\w+|best practices?|meaningful|descriptive|appropriate\w*|proper(ly)?|efficient\w*|consisten\w+|simple|modular|clear|quality|DRY|SOLID)\b/i;
/** How an agent is to work or talk, which no file brings to mind. */
const CONDUCT = /\b(commit (messages?|body)|pull requests?|PRs?|branch(es)?|respon(d|ses?)|the user|ask)\b/i;
/** A routine that a verify command or a linter's own settings already give, or a courtesy. */
const ROUTINE =
  /^run § to (ensure|check|verify|format|lint)\b[^.;§]*\.?$|^follow [^.;]*\b(standards|style|rules) enforced by [^.;]*\.?$|\boffer to\b/i;
/** "It never returns" only describes. */
const PROHIBITION = /(^|[.:;,—(] ?)(never|do not|don['’]t|avoid|no):? |\b(must|should) (not|never)|禁止|不要|不得/i;
const REASON = /\b(because|otherwise|or else|so that|since|breaks?|fails?|instead|rather than|in sync)\b/i;

/** Scoped, specific prohibitions rank high, and advice that fits any project low. */
export function confidenceOf(text: string, kind: "constraint" | "trap", isScoped: boolean): number {
  const words = plainWords(text);
  const names = words.match(/§|\w\/\w+[/.]\w|\b[a-z]+[A-Z]\w+/g)?.length ?? 0;
  const weights: [boolean, number][] = [
    [PROHIBITION.test(words) || kind === "trap", 0.12],
    [FORBIDS.test(words) || kind === "trap", 0.05],
    [OBLIGES.test(words), 0.06],
    [names > 0, 0.15],
    [names > 1, 0.04],
    [isScoped, 0.1],
    [REASON.test(words), 0.07],
    [PLATITUDE.test(words), names > 0 ? -0.08 : -0.2],
    [CONDUCT.test(words), -0.1],
    [ROUTINE.test(words), -0.25],
    [wordCount(text) < 6, -0.08],
    [text.length > 500, -0.12],
    [!binds(text) && !isOrder(text), -0.08],
  ];
  const sum = weights.reduce((total, [holds, weight]) => total + (holds ? weight : 0), 0.35);
  return Math.max(0.05, Math.round(sum * 100) / 100);
}
