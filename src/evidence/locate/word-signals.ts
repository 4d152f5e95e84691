// What the words of a task say of each file: in its text, its declared names, its path and its past.
import { add, columns, rarity, type Column, type Ground } from "./evidence.js";
import { DECLARED, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT } from "./file-index.js";
import { IN_SUBJECT } from "./past-index.js";
import { BODY_WORTH, weightOf, type Said } from "./past-signals.js";
import { VAGUE, type Query } from "./query.js";
import { recordsWith, type Postings } from "./term-index.js";

const NAMES = [
  "text",
  "wideText",
  "cover",
  "sole",
  "mentions",
  "proven",
  "pair",
  "identifier",
  "joined",
  "symbol",
  "declares",
  "name",
  "rareName",
  "wholeName",
  "folder",
  "imports",
  "pastWords",
] as const;

export interface WordEvidence {
  signals: Record<(typeof NAMES)[number], Column>;
  /** How much each word and identifier that some file has says, by its hash. */
  worths: Map<number, number>;
  /** For each word that could tell the topic, whether any file has it. */
  words: boolean[];
}

const IN_SYMBOLS = 255 << SYMBOL_SHIFT;

function countJudged({ judged }: Ground, { records, values }: Postings, mask: number): number {
  let count = 0;
  for (let at = 0; at < records.length; at++)
    if ((values[at] as number) & mask) count += judged[records[at] as number] as number;
  return count;
}

/** Adds to `uses` the weight of each file's commits among these, and gives those files. */
function noteUses(ground: Ground, { records, values }: Postings, uses: Column): number[] {
  const {
    commits: { starts, files },
    places,
  } = ground;
  const used: number[] = [];
  for (let each = 0; each < records.length; each++) {
    const commit = records[each] as number;
    const weight = weightOf(ground, commit) * ((values[each] as number) & IN_SUBJECT ? 1 : BODY_WORTH ** 2);
    for (let at = starts[commit] as number; weight > 0 && at < (starts[commit + 1] as number); at++) {
      const file = places[files[at] as number] as number;
      if (file < 0) continue;
      if (!uses[file]) used.push(file);
      add(uses, file, weight);
    }
  }
  return used;
}

/** Without `withPast`, `proven` and `pastWords` stay empty: they cost a pass over the commits of each word. */
export function weighWords(ground: Ground, query: Query, said: Said, withPast: boolean): WordEvidence {
  const { index, judged, judgedCount, bulk, steady } = ground;
  const { nameLengths } = index.header;
  const signals = columns(index.size, NAMES);
  const worths = new Map<number, number>();
  const words: boolean[] = [];
  const uses = new Float64Array(index.size);
  const allWork = steady.reduce((sum, work, file) => sum + work * (judged[file] as number), 1e-9);
  const presenceOf = (value: number, file: number, half: number): number => {
    const inText = (value >> TEXT_SHIFT) & 255;
    return inText / (inText + half * (bulk[file] as number));
  };

  /** Whether commits that said the word went to files that hold it, more or less often than its rarity promises. */
  function trackRecord({ records, values }: Postings, used: number[], rare: number): number {
    let [all, whenSaid, usually] = [1e-9, 0, 0];
    for (const file of used) all += (uses[file] as number) * (judged[file] as number);
    for (let at = 0; at < records.length; at++) {
      const file = records[at] as number;
      if (!judged[file]) continue;
      const presence = presenceOf(values[at] as number, file, 1.5);
      whenSaid += (uses[file] as number) * presence;
      usually += (steady[file] as number) * presence;
    }
    return (all / (all + 2)) * (Math.log((whenSaid / all + 0.03) / (usually / allWork + 0.03)) - 1.5 * rare);
  }

  function weighWord(postings: Postings, emphasis: number, rare: number, proven: number): void {
    const asSymbol = rarity(countJudged(ground, postings, IN_SYMBOLS), judgedCount) * Math.sqrt(rare * emphasis);
    const asFolder = Math.sqrt(rarity(countJudged(ground, postings, IN_FOLDER), judgedCount) * rare * emphasis);
    // Among all files, which is what tells one test from another.
    const widely = emphasis * rarity(postings.records.length, index.size);
    const asName = Math.sqrt(rarity(countJudged(ground, postings, IN_NAME), judgedCount) * rare * emphasis);
    const { records, values } = postings;
    for (let at = 0; at < records.length; at++) {
      const file = records[at] as number;
      const value = values[at] as number;
      const presence = presenceOf(value, file, 1.5);
      const inSymbols = (value >> SYMBOL_SHIFT) & 255;
      add(signals.text, file, rare * presence);
      add(signals.wideText, file, widely * presence);
      add(signals.proven, file, proven * presence);
      add(signals.mentions, file, rare * Math.log(1 + ((value >> TEXT_SHIFT) & 255)));
      if (inSymbols) add(signals.symbol, file, (asSymbol * inSymbols) / (inSymbols + (bulk[file] as number)));
      if (value & IN_NAME) {
        const nameLength = Math.max(1, nameLengths[file] as number);
        add(signals.name, file, emphasis / nameLength);
        add(signals.rareName, file, asName / Math.sqrt(nameLength));
      } else if (value & IN_FOLDER) add(signals.folder, file, asFolder);
      if (value & IMPORTED) add(signals.imports, file, rare);
    }
  }

  function weighName(postings: Postings, column: Column, emphasis: number, rare: number): void {
    const asSymbol = emphasis * rarity(countJudged(ground, postings, DECLARED), judgedCount);
    const asName = emphasis * rarity(countJudged(ground, postings, IN_NAME), judgedCount);
    const { records, values } = postings;
    for (let at = 0; at < records.length; at++) {
      const file = records[at] as number;
      const value = values[at] as number;
      add(column, file, rare * presenceOf(value, file, 0.75));
      if (value & DECLARED) add(signals.declares, file, asSymbol);
      if (value & IN_NAME) add(signals.wholeName, file, asName);
    }
  }

  /** To have a word at all, however long the file. */
  function weighHolding(files: number[], rare: number, share: number): void {
    for (let at = 0; at < files.length; at++) {
      add(signals.cover, files[at] as number, rare);
      add(signals.sole, files[at] as number, share);
    }
  }

  query.forEach(({ form, emphasis }, hash) => {
    const postings = recordsWith(index, hash);
    const commits = said.get(hash) as Postings & { rarity: number };
    const holders = countJudged(ground, postings, -1);
    const inFiles = rarity(holders, judgedCount);
    const inPast = commits.records.length > 0 ? commits.rarity : 1;
    const worth = emphasis * (form === "word" ? 0.3 + 0.7 * inPast : 1);
    const rare = inFiles * worth;
    if (form !== "pair" && postings.records.length > 0) worths.set(hash, worth);
    if (form === "word" && emphasis > VAGUE) words.push(postings.records.length > 0);
    const used = form === "pair" || !withPast ? [] : noteUses(ground, commits, uses);
    if (form === "word")
      weighWord(postings, emphasis, rare, withPast ? emphasis * trackRecord(postings, used, inFiles) : 0);
    else weighName(postings, signals[form], emphasis, rare);
    if (form === "word" || form === "identifier") weighHolding(postings.records, rare, emphasis / Math.max(1, holders));
    for (const file of used) {
      const weight = uses[file] as number;
      add(signals.pastWords, file, (inPast * emphasis * weight) / (weight + 0.5 + 0.04 * (steady[file] as number)));
      uses[file] = 0;
    }
  });
  return { signals, worths, words };
}
