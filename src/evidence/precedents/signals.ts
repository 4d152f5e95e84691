// What speaks for each commit that edited a file at hand.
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
  /** A bit for each of the task's terms that it has anywhere. */
  shared: number;
  /** In the order of the files. */
  edits: Edit[];
}

/** One bit of a number stands for each. */
export const MOST_TERMS = 30;

/** For each commit or edit, a bit for each term that it has. */
function bitsOf(holders: number[][], size: number): Int32Array {
  const bits = new Int32Array(size);
  holders.forEach((list, term) => {
    for (const holder of list) bits[holder] = (bits[holder] as number) | (1 << term);
  });
  return bits;
}

function worth(bits: number, rarities: number[]): number {
  return bits === 0 ? 0 : rarities.reduce((sum, each, term) => (bits & (1 << term) ? sum + each : sum), 0);
}

export function signalsOf(index: PrecedentIndex, files: Suspect[], terms: string[]): Signals[] {
  const { ages, edits } = index.header;
  const holders = (table: "subjects" | "bodies" | "code"): number[][] => terms.map((term) => index.find(table, term));
  const [subjects, bodies, code] = [holders("subjects"), holders("bodies"), holders("code")];
  const inMessages = subjects.map(({ length }, term) => rarity(length + (bodies[term]?.length ?? 0), ages.length));
  const inCode = code.map(({ length }) => rarity(length, edits));
  const [subjectBits, bodyBits, codeBits] = [
    bitsOf(subjects, ages.length),
    bitsOf(bodies, ages.length),
    bitsOf(code, edits + 1),
  ];
  const signalsAt = (at: number): Signals => ({
    at,
    sort: index.sortOf(at),
    days: ages[at] ?? 0,
    subject: worth(subjectBits[at] ?? 0, inMessages),
    body: worth(bodyBits[at] ?? 0, inMessages),
    shared: (subjectBits[at] ?? 0) | (bodyBits[at] ?? 0),
    edits: [],
  });
  const found = new Map<number, Signals>();
  for (const { path, score } of files)
    index.find("edits", path).forEach(([at, lines, edit], since) => {
      const signals = found.get(at) ?? signalsAt(at);
      const written = codeBits[edit] ?? 0;
      signals.edits.push({ path, score, lines, since, code: worth(written, inCode) });
      signals.shared |= written;
      found.set(at, signals);
    });
  return [...found.values()];
}
