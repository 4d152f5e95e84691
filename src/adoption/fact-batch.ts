// Which of the drafted facts a run files.
import type { FactScope } from "../context/model.js";
import { statementsOf } from "../context/statements.js";
import type { Draft } from "../context/writer/draft.js";
import { covers, fixedPart } from "../graph/ownership.js";
import { isFactChange, type Candidate, type Change, type Proposal } from "../inbox/change.js";
import { keysOf, knownKeys } from "../inbox/identity.js";
import { areAlike, wordsOf, type Words } from "../inbox/overlaps.js";
import { readInbox } from "../inbox/read.js";

/** As many as a person will read at a sitting. */
const BATCH = 40;

type Worded = { text: string } & Partial<FactScope>;
type Said = Worded & Words;

const said = (fact: Worded): Said => ({ ...fact, ...wordsOf(fact.text) });
const fileOf = ({ source }: Worded): string | undefined => source?.replace(/:\d+$/, "");

function shareFiles({ appliesTo: mine = [] }: Worded, { appliesTo: theirs = [] }: Worded): boolean {
  const meet = (a: string, b: string): boolean => covers(a, fixedPart(b)) || covers(b, fixedPart(a)) || a === b;
  return mine.length === 0 || theirs.length === 0 || mine.some((a) => theirs.some((b) => meet(a, b)));
}

function repeats(a: Said, b: Said): boolean {
  // One file's rules are often alike but for a word, and no author says a thing twice over.
  const isSame = a.text === b.text || (fileOf(a) !== fileOf(b) && a.negated === b.negated && areAlike(a, b));
  return isSame && shareFiles(a, b);
}

/** The proposals that say nothing which an earlier one, or one of `known`, says of the same files. */
export function withoutRepeats(proposals: Proposal[], known: Worded[] = []): Proposal[] {
  const taken = known.map(said);
  return proposals.filter(({ change }) => {
    if (!isFactChange(change)) return true;
    const mine = said(change);
    return !taken.some((other) => repeats(mine, other)) && taken.push(mine) > 0;
  });
}

function everFiled(draft: Draft): Candidate[] {
  return (["pending", "rejected", "archived"] as const).flatMap((state) => readInbox(draft, state).candidates);
}

/** Whether `propose facts` has filed anything here: it waits, or a person has decided on it. */
export function hasDraftedFacts(draft: Draft): boolean {
  return everFiled(draft).some(({ source, needsReading }) => source === "propose" && needsReading);
}

/** The best of the ranked drafts that are not known, waiting or decided on, and how many more there are. */
export async function nextFacts(draft: Draft, drafts: Proposal[]): Promise<{ batch: Proposal[]; more: number }> {
  const { context } = await draft.store();
  const changes = everFiled(draft).map(({ change }): Change => change);
  const keys = new Set([...knownKeys(context), ...changes.flatMap(keysOf)]);
  const unseen = drafts.filter(({ change }) => !keysOf(change).every((key) => keys.has(key)));
  const fresh = withoutRepeats(unseen, [
    ...statementsOf(context).filter(({ kind }) => kind !== "verify"),
    ...changes.filter(isFactChange),
  ]);
  return { batch: fresh.slice(0, BATCH), more: Math.max(0, fresh.length - BATCH) };
}
