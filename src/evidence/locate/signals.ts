// Each kind of evidence for a file, as one number. The columns are typed arrays because this runs once, cold.
import { parentOf } from "../../platform/paths.js";
import { DECLARED, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT, type FileIndex } from "./file-index.js";
import type { PastIndex } from "./past-index.js";
import type { Form } from "./query.js";
import { holdersOf, noteAt } from "./shelf.js";
import { SIGNALS, type Signal } from "./weights.js";

export type Signals = Record<Signal, Float64Array>;

export interface Evidence {
  signals: Signals;
  /** The files that something in the task matched. */
  matched: Set<number>;
}

function add(column: Float64Array, file: number, amount: number): void {
  column[file] = (column[file] as number) + amount;
}

/** Near 1 for something that one in `total` has, and near 0 for what all have. */
function rarity(holders: number, total: number): number {
  return Math.log((total + 2) / (Math.max(holders, 1) + 0.5)) / Math.log(total + 2);
}

/** Rarity is judged among the product's source, or among all files in a project that has none. */
function yardstick({ label: { kinds, lengths }, size }: FileIndex): {
  counts: (file: number) => boolean;
  total: number;
  meanLength: number;
} {
  const counts = kinds.includes(0) ? (file: number) => kinds[file] === 0 : () => true;
  let [total, words] = [0, 1];
  for (let file = 0; file < size; file++) {
    if (!counts(file)) continue;
    total++;
    words += Math.max(0, lengths[file] as number);
  }
  return { counts, total, meanLength: words / Math.max(total, 1) };
}

function weighContent(index: FileIndex, query: Map<number, Form>, { signals, matched }: Evidence): void {
  const { lengths, nameLengths } = index.label;
  const { counts, total, meanLength } = yardstick(index);
  for (const [hash, form] of query) {
    const holders = holdersOf(index, hash);
    const values = holders.filter((_, at) => at % 2 === 1 && counts(holders[at - 1] as number));
    const rarityOf = (mask: number): number => rarity(values.filter((value) => value & mask).length, total);
    const rare = rarity(values.length, total);
    const [asSymbol, asFolder, asName, asDeclared] = [255 << SYMBOL_SHIFT, IN_FOLDER, IN_NAME, DECLARED].map(
      rarityOf,
    ) as [number, number, number, number];
    for (let at = 0; at < holders.length; at += 2) {
      const file = holders[at] as number;
      const value = holders[at + 1] as number;
      const inText = (value >> TEXT_SHIFT) & 255;
      const inSymbols = (value >> SYMBOL_SHIFT) & 255;
      const bulk = 0.4 + (0.6 * Math.max(0, lengths[file] as number)) / meanLength;
      matched.add(file);
      if (form === "word") {
        add(signals.text, file, (rare * inText) / (inText + 1.5 * bulk));
        add(signals.mentions, file, rare * Math.log(1 + inText));
        add(signals.symbol, file, (asSymbol * Math.sqrt(rare) * inSymbols) / (inSymbols + bulk));
        if (value & IN_NAME) add(signals.name, file, 1 / Math.max(1, nameLengths[file] as number));
        else if (value & IN_FOLDER) add(signals.folder, file, Math.sqrt(asFolder * rare));
        if (value & IMPORTED) add(signals.imports, file, rare);
      } else {
        add(signals[form], file, (rare * inText) / (inText + 0.75 * bulk));
        if (value & DECLARED) add(signals.declares, file, asDeclared);
        if (value & IN_NAME) add(signals.wholeName, file, asName);
      }
    }
  }
}

/** Past commits that read like the task vote for their files. `places` leads from history's paths to files. */
function weighPast(past: PastIndex, places: number[], query: Map<number, Form>, { signals, matched }: Evidence): void {
  const { weights, steady } = past.label;
  const alike = new Map<number, { overlap: number; paths: number[] }>();
  for (const [hash, form] of query) {
    const commits = form === "pair" ? [] : holdersOf(past, hash).filter((_, at) => at % 2 === 0);
    const rare = rarity(commits.length, past.size);
    const uses = new Map<number, number>();
    for (const commit of commits) {
      const known = alike.get(commit) ?? { overlap: 0, paths: noteAt(past, commit).split(" ").map(Number) };
      known.overlap += rare;
      alike.set(commit, known);
      for (const path of known.paths) uses.set(path, (uses.get(path) ?? 0) + (weights[commit] as number));
    }
    for (const [path, used] of uses) {
      const file = places[path] as number;
      if (file >= 0) add(signals.pastWords, file, (rare * used) / (used + 0.5 + 0.04 * (steady[path] as number)));
    }
  }
  let allVotes = 0.02;
  for (const [commit, { overlap, paths }] of alike) {
    const terms = ((past.bagStarts[commit + 1] as number) - (past.bagStarts[commit] as number)) / 2;
    const vote = (overlap / Math.sqrt(terms + 3)) ** 3 * (weights[commit] as number);
    allVotes += vote;
    for (const path of paths) {
      const file = places[path] as number;
      if (file < 0) continue;
      matched.add(file);
      add(signals.votes, file, vote);
      signals.bestVote[file] = Math.max(signals.bestVote[file] as number, Math.cbrt(vote));
    }
  }
  for (const file of matched) signals.votes[file] = Math.sqrt((signals.votes[file] as number) / allVotes);
}

/** What the file's neighbours say: work that suits a small folder suits each file in it. */
function weighFolders({ label: { paths, kinds } }: FileIndex, { signals, matched }: Evidence): void {
  const folders = new Map<string, { files: number; text: number; votes: number }>();
  let bestText = 0;
  paths.forEach((path, file) => {
    if (kinds[file] !== 0) return;
    const folder = folders.get(parentOf(path)) ?? { files: 0, text: 0, votes: 0 };
    folder.files++;
    folder.text = Math.max(folder.text, signals.text[file] as number);
    folder.votes += (signals.votes[file] as number) ** 2;
    folders.set(parentOf(path), folder);
    bestText = Math.max(bestText, folder.text);
  });
  for (const file of matched) {
    const text = signals.text[file] as number;
    const folder = kinds[file] === 0 ? folders.get(parentOf(paths[file] as string)) : undefined;
    signals.textShare[file] = text / (Math.max(bestText, text) + 0.2);
    signals.folderText[file] = folder?.text ?? text;
    signals.folderVotes[file] = folder ? Math.sqrt(folder.votes) : (signals.votes[file] as number);
    signals.folderSize[file] = Math.log(folder?.files ?? 10);
  }
}

export function gatherEvidence(index: FileIndex, past: PastIndex, query: Map<number, Form>): Evidence {
  const signals = Object.fromEntries(SIGNALS.map((name) => [name, new Float64Array(index.size)])) as Signals;
  const evidence = { signals, matched: new Set<number>() };
  const pastPlaces = new Map<string, number>();
  past.label.paths.forEach((path, at) => pastPlaces.set(path, at));
  const inPast = index.label.paths.map((path) => pastPlaces.get(path) ?? -1);
  const places = new Array<number>(past.label.paths.length).fill(-1);
  inPast.forEach((at, file) => at >= 0 && (places[at] = file));

  weighContent(index, query, evidence);
  weighPast(past, places, query, evidence);
  weighFolders(index, evidence);
  for (const file of evidence.matched) {
    const at = inPast[file] as number;
    signals.size[file] = Math.log(Math.max(0, index.label.lengths[file] as number) + 20);
    signals.recent[file] = Math.log((past.label.recent[at] ?? 0) + 0.1);
  }
  return evidence;
}
