// How much a commit bears on the work at hand. The numbers of `asCause` are fitted to past fixes (docs/benchmarks.md).
import { sumOf } from "../../platform/order.js";
import type { Edit, Signals, Suspect } from "./signals.js";

/** A lesson does not fade as a cause does, but it must be about the same thing. */
const LESSON = { revert: 0.3, fix: 0.01, change: 0 };
/** One rare word, or two common ones. */
const SAME_TOPIC = { revert: 0.6, fix: 1.2, change: Infinity };

/** The ranking of files is surer of itself than it should be. */
export const weightOf = ({ score }: Suspect): number => Math.sqrt(score);

/** That it wrote the lines which are now to change: it is recent, and added much to a likely file, in the task's words. */
export function asCause({ edits, days, subject, body }: Signals): number {
  const written = (edit: Edit): number =>
    (weightOf(edit) * (edit.lines + 0.1) ** 0.35 * Math.exp(2.75 * edit.code)) / Math.sqrt(1 + edit.since);
  return (sumOf(edits, written) * Math.exp(1.25 * subject + 0.65 * body)) / (1 + days / 3) ** 1.15;
}

/** That it undid or fixed the same thing in a likely file, however long ago. */
export function asLesson({ edits, sort, subject, body }: Signals): number {
  const shared = subject + body / 2;
  if (shared < SAME_TOPIC[sort]) return 0;
  return LESSON[sort] * Math.max(...edits.map(weightOf)) * Math.exp(2.5 * shared);
}
