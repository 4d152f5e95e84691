// What speaks for each commit that edited a file at hand.
import { addTo } from "../../platform/order.js";
import { rarity } from "../locate/evidence.js";
import type { PrecedentIndex, Sort } from "./store.js";

export interface Suspect {
  path: string;
  /** How likely the task is to change it, from 0 to 1. */
  score: number;
}

export interface Edit extends Suspect {
  lines: number;
  /** How many commits have edited the file since. */
  since: number;
  /** The task's terms that are in the lines that it added. Here and below, each counts by its rarity, from 0 to 1. */
  code: number;
}

export interface Signals {
  /** The commit's place in the index. */
  at: number;
  sort: Sort;
  days: number;
  subject: number;
  body: number;
  /** In the order of the files. */
  edits: Edit[];
}

function overlaps(index: PrecedentIndex, terms: string[]): Record<"subject" | "body" | "code", Map<number, number>> {
  const [subject, body, code] = [new Map<number, number>(), new Map<number, number>(), new Map<number, number>()];
  const count = (sums: Map<number, number>, holders: number[], worth: number): void =>
    holders.forEach((holder) => addTo(sums, holder, worth));
  for (const term of terms) {
    const [subjects, bodies, edits] = [
      index.find("subjects", term),
      index.find("bodies", term),
      index.find("code", term),
    ];
    const inMessages = rarity(subjects.length + bodies.length, index.header.ages.length);
    count(subject, subjects, inMessages);
    count(body, bodies, inMessages);
    count(code, edits, rarity(edits.length, index.header.edits));
  }
  return { subject, body, code };
}

export function signalsOf(index: PrecedentIndex, files: Suspect[], terms: string[]): Signals[] {
  const { subject, body, code } = overlaps(index, terms);
  const found = new Map<number, Signals>();
  for (const { path, score } of files)
    index.find("edits", path).forEach(([at, lines, edit], since) => {
      const signals = found.get(at) ?? {
        at,
        sort: index.sortOf(at),
        days: index.header.ages[at] ?? 0,
        subject: subject.get(at) ?? 0,
        body: body.get(at) ?? 0,
        edits: [],
      };
      signals.edits.push({ path, score, lines, since, code: code.get(edit) ?? 0 });
      found.set(at, signals);
    });
  return [...found.values()];
}
