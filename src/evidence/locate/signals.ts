// Each kind of evidence for a file, as one number. This runs once and cold on every prompt, so its
// columns are typed arrays.
import { parentOf } from "../../platform/paths.js";
import { add, rarity, type Evidence, type Signals } from "./evidence.js";
import { DECLARED, IMPORTED, IN_FOLDER, IN_NAME, SYMBOL_SHIFT, TEXT_SHIFT, type FileIndex } from "./file-index.js";
import type { PastIndex } from "./past-index.js";
import { weighPast, type TermHistory } from "./past-signals.js";
import { VAGUE, type Query } from "./query.js";
import { recordsWith } from "./term-index.js";
import { SIGNALS } from "./weights.js";

function weighContent(
  index: FileIndex,
  steady: Float64Array,
  query: Query,
  histories: Map<number, TermHistory>,
  evidence: Evidence,
): void {
  const { signals, matched } = evidence;
  const { kinds, lengths, nameLengths } = index.header;
  // Rarity is judged among the product's source, or among all files in a project that has none.
  const judged = kinds.includes(0) ? (file: number) => kinds[file] === 0 : () => true;
  const sizes = lengths.filter((_, file) => judged(file));
  const meanLength = sizes.reduce((sum, length) => sum + Math.max(0, length), 1) / (sizes.length || 1);
  const bulkOf = (file: number): number => 0.4 + (0.6 * Math.max(0, lengths[file] as number)) / meanLength;
  const allWork = steady.reduce((sum, work, file) => (judged(file) ? sum + work : sum), 1e-9);

  /** Whether commits that said the word went to files that hold it, more or less often than its rarity promises. */
  function trackRecord(records: number[], presence: number[], uses: Map<number, number>, rare: number): number {
    let [said, whenSaid, usually] = [1e-9, 0, 0];
    uses.forEach((used, file) => (said += judged(file) ? used : 0));
    records.forEach((file, at) => {
      if (!judged(file)) return;
      whenSaid += (uses.get(file) ?? 0) * (presence[at] as number);
      usually += (steady[file] as number) * (presence[at] as number);
    });
    return (said / (said + 2)) * (Math.log((whenSaid / said + 0.03) / (usually / allWork + 0.03)) - 1.5 * rare);
  }

  for (const [hash, { form, emphasis }] of query) {
    const { records, values } = recordsWith(index, hash);
    const history = histories.get(hash) as TermHistory;
    const counted = values.filter((_, at) => judged(records[at] as number));
    const rarityOf = (mask: number): number => rarity(counted.filter((value) => value & mask).length, sizes.length);
    const inFiles = rarity(counted.length, sizes.length);
    const rare = form === "word" ? inFiles * emphasis * (0.3 + 0.7 * history.rarity) : inFiles;
    const asSymbol = rarityOf(form === "word" ? 255 << SYMBOL_SHIFT : DECLARED);
    const asPath = rarityOf(form === "word" ? IN_FOLDER : IN_NAME);
    const presence = values.map((value, at) => {
      const inText = (value >> TEXT_SHIFT) & 255;
      return inText / (inText + (form === "word" ? 1.5 : 0.75) * bulkOf(records[at] as number));
    });
    const proven = form === "word" ? trackRecord(records, presence, history.uses, inFiles) : 0;
    if (form === "word" && emphasis > VAGUE) evidence.words.push(records.length > 0);
    for (let at = 0; at < records.length; at++) {
      const file = records[at] as number;
      const value = values[at] as number;
      const inSymbols = (value >> SYMBOL_SHIFT) & 255;
      matched[file] = 1;
      add(form === "word" ? signals.text : signals[form], file, rare * (presence[at] as number));
      if (form === "word") {
        add(signals.proven, file, proven * (presence[at] as number));
        add(signals.mentions, file, rare * Math.log(1 + ((value >> TEXT_SHIFT) & 255)));
        if (inSymbols)
          add(signals.symbol, file, (asSymbol * Math.sqrt(rare * emphasis) * inSymbols) / (inSymbols + bulkOf(file)));
        if (value & IN_NAME) add(signals.name, file, emphasis / Math.max(1, nameLengths[file] as number));
        else if (value & IN_FOLDER) add(signals.folder, file, Math.sqrt(asPath * rare));
        if (value & IMPORTED) add(signals.imports, file, rare);
      } else {
        if (value & DECLARED) add(signals.declares, file, asSymbol);
        if (value & IN_NAME) add(signals.wholeName, file, asPath);
      }
    }
  }
}

/** What the file's neighbours say: work that suits a small folder suits each file in it. */
function weighFolders({ header: { paths, kinds } }: FileIndex, { signals, matched }: Evidence): void {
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

export function gatherEvidence(index: FileIndex, past: PastIndex, query: Query): Evidence {
  const signals = Object.fromEntries(SIGNALS.map((name) => [name, new Float64Array(index.size)])) as Signals;
  const evidence: Evidence = { signals, matched: new Uint8Array(index.size), words: [] };
  const { paths, lengths } = index.header;
  const files = new Map<string, number>();
  paths.forEach((path, file) => files.set(path, file));
  const places = past.header.paths.map((path) => files.get(path) ?? -1);

  const steady = new Float64Array(index.size);
  places.forEach((file, at) => file >= 0 && add(steady, file, past.header.steady[at] as number));

  const histories = weighPast(past, places, steady, query, evidence);
  weighContent(index, steady, query, histories, evidence);
  weighFolders(index, evidence);
  // The less the task says, the more it matters where work usually happens.
  signals.steady = steady.map((work) => work && Math.log(1 + 5 * work) / Math.sqrt(1 + evidence.words.length));
  lengths.forEach(
    (length, file) => evidence.matched[file] && add(signals.size, file, Math.log(Math.max(0, length) + 20)),
  );
  places.forEach(
    (file, at) => file >= 0 && add(signals.recent, file, Math.log(1 + 10 * (past.header.recent[at] as number))),
  );
  return evidence;
}
