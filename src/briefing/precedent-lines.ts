// A precedent as one list item: what kind it is, where it is from, and one quotation.
import { codeSpan } from "../context/syntax/escape.js";
import type { Found } from "../evidence/precedents/precedents.js";
import type { Precedent } from "../evidence/precedents/rank.js";
import { someOf } from "../platform/lists.js";
import { nameOf } from "../platform/paths.js";
import { clip, visible } from "../platform/text.js";
import type { Block } from "./budget.js";

export const PRECEDENTS_HEADING = "## Precedents (unreviewed: quoted from git history)";

const LONGEST_SUBJECT = 120;
const LONGEST_SENTENCE = 200;
const MOST_EARLIER = 3;

const short = (hash: string): string => hash.slice(0, 8);

function leadOf({ kind, commit, undoes, restoredBy, earlier = [] }: Precedent): string {
  if (kind === "change") return `Changed in ${short(commit)}`;
  if (kind === "fix") return `Fixed in ${short(commit)}`;
  if (kind === "repeated-fix")
    return `Fixed again in ${short(commit)}, after ${someOf(earlier.map(short), MOST_EARLIER)}`;
  const reverted = `${undoes ? `Tried in ${short(undoes)}, reverted` : "Reverted"} in ${short(commit)}`;
  return restoredBy ? `${reverted}, restored in ${short(restoredBy)}` : reverted;
}

export function precedentLine(precedent: Precedent): string {
  const { subject, sentence, date, paths, origin } = precedent;
  const words = [clip(subject, LONGEST_SUBJECT), sentence && clip(sentence, LONGEST_SENTENCE)].filter(Boolean);
  const quotation = JSON.stringify(visible(words.join(" … ")));
  return `- ${leadOf(precedent)} (${origin ? `${origin}, ` : ""}${date}, ${codeSpan(nameOf(paths[0] ?? ""))}): ${quotation}`;
}

/** What a hook remembers it by, whichever hook told it. */
export function precedentKey({ commit }: Precedent): string {
  return `commit_${short(commit)}`;
}

/** Under a tight budget, the best one outlasts the rest. */
export function precedentBlocks({ precedents, note }: Found, priority: { first: number; rest: number }): Block[] {
  const blocks = precedents.map((precedent, rank) => ({
    heading: PRECEDENTS_HEADING,
    text: precedentLine(precedent),
    name: "precedents",
    priority: rank === 0 ? priority.first : priority.rest,
    key: precedentKey(precedent),
    general: false,
  }));
  return note ? [...blocks, { heading: "## Note", text: note, name: "note", priority: priority.rest }] : blocks;
}
