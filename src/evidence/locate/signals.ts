// Each kind of evidence for a file, as one number. This runs once and cold on every prompt, so it keeps to typed
// arrays and counted loops, which make no garbage.
import { parentOf } from "../../platform/paths.js";
import { DECLARED, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT, type FileIndex } from "./file-index.js";
import type { PastIndex } from "./past-index.js";
import type { Form } from "./query.js";
import { holdersOf, noteAt } from "./shelf.js";
import { SIGNALS, type Signal } from "./weights.js";

type Signals = Record<Signal, Float64Array>;

export interface Evidence {
  signals: Signals;
  /** 1 for each file that something in the task matched. */
  matched: Uint8Array;
}

function add(column: Float64Array, file: number, amount: number): void {
  column[file] = (column[file] as number) + amount;
}

/** Near 1 for something that one in `total` has, and near 0 for what all have. */
function rarity(holders: number, total: number): number {
  return Math.log((total + 2) / (Math.max(holders, 1) + 0.5)) / Math.log(total + 2);
}

function weighContent(index: FileIndex, query: Map<number, Form>, { signals, matched }: Evidence): void {
  const { kinds, lengths, nameLengths } = index.label;
  // Rarity is judged among the product's source, or among all files in a project that has none.
  const judged = kinds.includes(0) ? (file: number) => kinds[file] === 0 : () => true;
  const sizes = lengths.filter((_, file) => judged(file));
  const meanLength = sizes.reduce((sum, length) => sum + Math.max(0, length), 1) / (sizes.length || 1);
  for (const [hash, form] of query) {
    const { records, values } = holdersOf(index, hash);
    const counted = values.filter((_, at) => judged(records[at] as number));
    const rarityOf = (mask: number): number => rarity(counted.filter((value) => value & mask).length, sizes.length);
    const rare = rarity(counted.length, sizes.length);
    const asSymbol = rarityOf(form === "word" ? 255 << SYMBOL_SHIFT : DECLARED);
    const asPath = rarityOf(form === "word" ? IN_FOLDER : IN_NAME);
    for (let at = 0; at < records.length; at++) {
      const file = records[at] as number;
      const value = values[at] as number;
      const inText = (value >> TEXT_SHIFT) & 255;
      const inSymbols = (value >> SYMBOL_SHIFT) & 255;
      const bulk = 0.4 + (0.6 * Math.max(0, lengths[file] as number)) / meanLength;
      matched[file] = 1;
      if (form === "word") {
        if (inText) add(signals.text, file, (rare * inText) / (inText + 1.5 * bulk));
        if (inText) add(signals.mentions, file, rare * Math.log(1 + inText));
        if (inSymbols) add(signals.symbol, file, (asSymbol * Math.sqrt(rare) * inSymbols) / (inSymbols + bulk));
        if (value & IN_NAME) add(signals.name, file, 1 / Math.max(1, nameLengths[file] as number));
        else if (value & IN_FOLDER) add(signals.folder, file, Math.sqrt(asPath * rare));
        if (value & IMPORTED) add(signals.imports, file, rare);
      } else {
        add(signals[form], file, (rare * inText) / (inText + 0.75 * bulk));
        if (value & DECLARED) add(signals.declares, file, asSymbol);
        if (value & IN_NAME) add(signals.wholeName, file, asPath);
      }
    }
  }
}

/** Past commits that read like the task vote for their files. `places` leads from history's paths to files. */
function weighPast(past: PastIndex, places: number[], query: Map<number, Form>, { signals, matched }: Evidence): void {
  const { weights, steady } = past.label;
  const alike = new Map<number, { overlap: number; paths: number[] }>();
  for (const [hash, form] of query) {
    const commits = form === "pair" ? [] : holdersOf(past, hash).records;
    const rare = rarity(commits.length, past.size);
    const uses = new Map<number, number>();
    commits.forEach((commit) => {
      const known = alike.get(commit) ?? {
        overlap: 0,
        paths: noteAt(past, commit)
          .split(" ")
          .map(Number)
          .filter((path) => (places[path] as number) >= 0),
      };
      known.overlap += rare;
      alike.set(commit, known);
      known.paths.forEach((path) => uses.set(path, (uses.get(path) ?? 0) + (weights[commit] as number)));
    });
    uses.forEach((used, path) =>
      add(signals.pastWords, places[path] as number, (rare * used) / (used + 0.5 + 0.04 * (steady[path] as number))),
    );
  }
  let allVotes = 0.02;
  alike.forEach(({ overlap, paths }, commit) => {
    const terms = ((past.bagStarts[commit + 1] as number) - (past.bagStarts[commit] as number)) / 2;
    const vote = (overlap / Math.sqrt(terms + 3)) ** 3 * (weights[commit] as number);
    allVotes += vote;
    paths.forEach((path) => {
      const file = places[path] as number;
      matched[file] = 1;
      add(signals.votes, file, vote);
      signals.bestVote[file] = Math.max(signals.bestVote[file] as number, Math.cbrt(vote));
    });
  });
  signals.votes = signals.votes.map((votes) => votes && Math.sqrt(votes / allVotes));
}

/** What the file's neighbours say: work that suits a small folder suits each file in it. */
function weighFolders({ label: { paths, kinds } }: FileIndex, { signals, matched }: Evidence): void {
  const folders = new Map<string, { files: number; text: number; votes: number }>();
  let bestText = 0;
  const folderOf = paths.map((path, file) => {
    if (kinds[file] !== 0) return undefined;
    const folder = folders.get(parentOf(path)) ?? { files: 0, text: 0, votes: 0 };
    folder.files++;
    folder.text = Math.max(folder.text, signals.text[file] as number);
    folder.votes += (signals.votes[file] as number) ** 2;
    folders.set(parentOf(path), folder);
    bestText = Math.max(bestText, folder.text);
    return folder;
  });
  folderOf.forEach((folder, file) => {
    if (!matched[file]) return;
    const text = signals.text[file] as number;
    signals.textShare[file] = text / (Math.max(bestText, text) + 0.2);
    signals.folderText[file] = folder?.text ?? text;
    signals.folderVotes[file] = folder ? Math.sqrt(folder.votes) : (signals.votes[file] as number);
    signals.folderSize[file] = Math.log(folder?.files ?? 10);
  });
}

export function gatherEvidence(index: FileIndex, past: PastIndex, query: Map<number, Form>): Evidence {
  const signals = Object.fromEntries(SIGNALS.map((name) => [name, new Float64Array(index.size)])) as Signals;
  const evidence = { signals, matched: new Uint8Array(index.size) };
  const { paths, lengths } = index.label;
  const files = new Map<string, number>();
  paths.forEach((path, file) => files.set(path, file));
  const places = past.label.paths.map((path) => files.get(path) ?? -1);

  weighContent(index, query, evidence);
  weighPast(past, places, query, evidence);
  weighFolders(index, evidence);
  lengths.forEach(
    (length, file) => evidence.matched[file] && add(signals.size, file, Math.log(Math.max(0, length) + 20)),
  );
  places.forEach(
    (file, at) => file >= 0 && add(signals.recent, file, Math.log(1 + 10 * (past.label.recent[at] as number))),
  );
  return evidence;
}
