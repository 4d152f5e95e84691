// A review in progress. Nothing is written until it ends.
import { onKnownModules, type Candidate, type Change } from "../../inbox/change.js";
import { toCandidate } from "../../inbox/format.js";
import type { Verdicts } from "../../review/walkthrough.js";
import type { Keyboard } from "./keyboard.js";

export interface ReviewState {
  root: string;
  keyboard: Keyboard;
  verdicts: Verdicts;
  /** The whole inbox. */
  pending: Candidate[];
  askEach(candidates: Candidate[]): Promise<"stopped" | undefined>;
}

export const NO_REASON = "No reason given";

export function withChange(candidate: Candidate, change: Change): Candidate {
  return toCandidate({ ...candidate, change, summary: undefined, type: undefined }, candidate.path);
}

/** Those with no verdict yet, without what rests on a module that has been rejected. */
export function stillStanding({ verdicts, pending }: ReviewState, candidates: Candidate[]): Candidate[] {
  const decided = new Set([...verdicts.rejected.keys(), ...verdicts.accepted.map(({ path }) => path)]);
  const gone = pending
    .filter(({ kind, path }) => kind === "module" && verdicts.rejected.has(path))
    .map(({ module }) => module);
  return candidates.flatMap((one) => {
    const left = decided.has(one.path) ? undefined : onKnownModules(one.change, (id) => !gone.includes(id));
    return left ? [JSON.stringify(left) === JSON.stringify(one.change) ? one : withChange(one, left)] : [];
  });
}
