import type { Signal } from "./weights.js";

export type Signals = Record<Signal, Float64Array>;

export interface Evidence {
  signals: Signals;
  /** 1 for each file that something in the task matched. */
  matched: Uint8Array;
  /** For each word of the task that could tell its topic, whether any file has it. */
  words: boolean[];
}

export function add(column: Float64Array, file: number, amount: number): void {
  column[file] = (column[file] as number) + amount;
}

/** Near 1 for something that one in `total` has, and near 0 for what all have. */
export function rarity(holders: number, total: number): number {
  return Math.log((total + 2) / (Math.max(holders, 1) + 0.5)) / Math.log(total + 2);
}
