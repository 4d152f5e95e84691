// What speaks for each commit that edited a file at hand.
import { append, sumOf } from "../../platform/order.js";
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
  /** The places in the task of the terms that it has anywhere, with repeats. */
  shared: number[];
  /** In the order of the files. */
  edits: Edit[];
}

/** By commit or by edit, the places in the task of the terms that it has. */
type Holdings = Map<number, number[]>;

function lookUp(index: PrecedentIndex, terms: string[], table: "subjects" | "bodies" | "code"): Holdings {
  const holdings: Holdings = new Map();
  terms.forEach((term, place) => index.find(table, term).forEach((holder) => append(holdings, holder, place)));
  return holdings;
}

export function signalsOf(index: PrecedentIndex, files: Suspect[], terms: string[]): Signals[] {
  const { ages, edits } = index.header;
  const subjects = lookUp(index, terms, "subjects");
  const bodies = lookUp(index, terms, "bodies");
  const code = lookUp(index, terms, "code");
  const inMessages = terms.map((term) =>
    rarity(index.find("subjects", term).length + index.find("bodies", term).length, ages.length),
  );
  const inCode = terms.map((term) => rarity(index.find("code", term).length, edits));
  const worth = (places: number[], rarities: number[]): number => sumOf(places, (place) => rarities[place] ?? 0);
  const signalsAt = (at: number): Signals => {
    const [subject, body] = [subjects.get(at) ?? [], bodies.get(at) ?? []];
    return {
      at,
      sort: index.sortOf(at),
      days: ages[at] ?? 0,
      subject: worth(subject, inMessages),
      body: worth(body, inMessages),
      shared: subject.concat(body),
      edits: [],
    };
  };
  const found = new Map<number, Signals>();
  for (const { path, score } of files)
    index.find("edits", path).forEach(([at, lines, edit], since) => {
      const signals = found.get(at) ?? signalsAt(at);
      const written = code.get(edit) ?? [];
      signals.edits.push({ path, score, lines, since, code: worth(written, inCode) });
      signals.shared.push(...written);
      found.set(at, signals);
    });
  return [...found.values()];
}
