import type { FileIndex } from "./file-index.js";
import { commitsIn, type Commits, type PastIndex } from "./past-index.js";

/** A number for each file. */
export type Column = Float64Array;

export type Columns<Name extends string> = Record<Name, Column>;

/** What is known of the files before any task. */
export interface Ground {
  index: FileIndex;
  past: PastIndex;
  commits: Commits;
  /** Leads from history's paths to files; -1 for one that is gone. */
  places: Int32Array;
  fileAt: Map<string, number>;
  /** 1 for the files among which rarity is judged: the product's source, or all in a project that has none. */
  judged: Uint8Array;
  judgedCount: number;
  /** A file's length against the usual one. */
  bulk: Column;
  steady: Column;
  /** Where each file's sections start among all sections, and where the last one's end. */
  firstSections: Int32Array;
}

export function add(column: Column, file: number, amount: number): void {
  column[file] = (column[file] as number) + amount;
}

export function raise(column: Column, file: number, least: number): void {
  if (least > (column[file] as number)) column[file] = least;
}

export function columns<Name extends string>(size: number, names: readonly Name[]): Record<Name, Column> {
  return Object.fromEntries(names.map((name) => [name, new Float64Array(size)])) as Record<Name, Column>;
}

/** As `column.map`, which is slow for typed arrays. */
export function mapped(column: Column, change: (value: number, at: number) => number): Column {
  const changed = new Float64Array(column.length);
  for (let at = 0; at < column.length; at++) changed[at] = change(column[at] as number, at);
  return changed;
}

/** The weighted sum. */
export function combine(...parts: [Column, number][]): Column {
  const sums = new Float64Array(parts[0]?.[0].length ?? 0);
  for (const [column, weight] of parts)
    for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] as number) + weight * (column[at] as number);
  return sums;
}

/** Near 1 for something that one in `total` has, and near 0 for what all have. */
export function rarity(holders: number, total: number): number {
  return Math.log((total + 2) / (Math.max(holders, 1) + 0.5)) / Math.log(total + 2);
}

/** Numbers that history keeps for its paths, by file. */
export function byFile({ index, places }: Pick<Ground, "index" | "places">, numbers: number[]): Column {
  const column = new Float64Array(index.size);
  for (let at = 0; at < places.length; at++)
    if ((places[at] as number) >= 0) column[places[at] as number] = numbers[at] as number;
  return column;
}

/** The places of the highest numbers above `floor`, highest first. */
export function highest(column: Column, most: number, floor = 0): number[] {
  // A numeric sort finds the cut, so that only the few above it are compared one by one.
  const cut = column.toSorted()[column.length - most] ?? floor;
  const places: number[] = [];
  for (let at = 0; at < column.length; at++)
    if ((column[at] as number) >= cut && (column[at] as number) > floor) places.push(at);
  return places.sort((a, b) => (column[b] as number) - (column[a] as number)).slice(0, most);
}

export function groundOf(index: FileIndex, past: PastIndex): Ground {
  const { paths, kinds, lengths, sections } = index.header;
  const fileAt = new Map<string, number>();
  const judged = new Uint8Array(index.size);
  const firstSections = new Int32Array(index.size + 1);
  const hasSource = kinds.includes(0);
  let [judgedCount, allLength] = [0, 1];
  for (let file = 0; file < index.size; file++) {
    fileAt.set(paths[file] as string, file);
    firstSections[file + 1] = (firstSections[file] as number) + (kinds[file] === 0 ? (sections[file] as number) : 0);
    if (hasSource && kinds[file] !== 0) continue;
    judged[file] = 1;
    judgedCount++;
    allLength += Math.max(0, lengths[file] as number);
  }
  const places = new Int32Array(past.header.paths.map((path) => fileAt.get(path) ?? -1));
  const bulk = mapped(
    new Float64Array(lengths),
    (length) => 0.2 + (0.8 * Math.max(0, length) * judgedCount) / allLength,
  );
  const steady = byFile({ index, places }, past.header.steady);
  return { index, past, commits: commitsIn(past), places, fileAt, judged, judgedCount, bulk, steady, firstSections };
}
