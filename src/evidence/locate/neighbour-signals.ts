// What other files say of a file: those in its folder, its tests, and those that import it.
import { memoize } from "../../platform/memo.js";
import { append, sumOf } from "../../platform/order.js";
import { parentOf } from "../../platform/paths.js";
import { termsOf } from "../../platform/terms.js";
import { add, highest, mapped, type Column, type Columns, type Ground } from "./evidence.js";
import { IN_NAME, noteOf } from "./file-index.js";
import { KINDS, type Kind } from "./kinds.js";
import { importPathOf, titleOf } from "./names.js";
import { changedWith } from "./past-signals.js";
import { recordsFlagged } from "./term-index.js";

const MOST_SEEDS = 8;
const MOST_IMPORTS = 40;
const MOST_NAMESAKES = 2;

/** Work that suits a small folder suits each file in it. */
export function weighFolders(
  { index }: Ground,
  text: Column,
  votes: Column,
): Columns<"folderText" | "folderVotes" | "folderSize"> {
  const { paths, kinds } = index.header;
  const signals = {
    folderText: text.slice(),
    folderVotes: votes.slice(),
    folderSize: new Float64Array(index.size).fill(Math.log(10)),
  };
  const folders = new Map<string, number[]>();
  for (let file = 0; file < index.size; file++)
    if (kinds[file] === 0) append(folders, parentOf(paths[file] as string), file);
  for (const files of folders.values()) {
    const bestText = files.reduce((best, file) => Math.max(best, text[file] as number), 0);
    const allVotes = Math.sqrt(sumOf(files, (file) => (votes[file] as number) ** 2));
    for (const file of files) {
      signals.folderText[file] = bestText;
      signals.folderVotes[file] = allVotes;
      signals.folderSize[file] = Math.log(files.length);
    }
  }
  return signals;
}

/** The files of a kind that match best, each with its share of the match. */
function seedsOf({ index }: Ground, match: Column, kind: Kind): Column {
  const wanted = KINDS.indexOf(kind);
  const best = highest(
    mapped(match, (each, file) => (index.header.kinds[file] === wanted ? each : 0)),
    MOST_SEEDS,
  );
  const worthOf = (file: number): number => (match[file] as number) ** 5;
  const all = sumOf(best, worthOf);
  const seeds = new Float64Array(index.size);
  for (const file of best) seeds[file] = worthOf(file) / all;
  return seeds;
}

/** The source that an import may mean, going by its spelling alone. */
function filesImportedAs({ index }: Ground, specifier: string): number[] {
  const { paths, kinds } = index.header;
  const tail = `/${importPathOf(specifier).replace(/^(\.+\/|crate\/|super\/|[@~#]\/)+/, "")}`;
  const near = recordsFlagged(index, termsOf(titleOf(specifier)).at(-1) ?? "", IN_NAME);
  const files = near.filter((file) => kinds[file] === 0 && `/${importPathOf(paths[file] as string)}`.endsWith(tail));
  return files.length <= MOST_NAMESAKES ? files : [];
}

function importedBy(ground: Ground, seeds: Column): Column {
  const imported = new Float64Array(seeds.length);
  const resolve = memoize((specifier: string) => filesImportedAs(ground, specifier));
  for (const seed of highest(seeds, MOST_SEEDS)) {
    const files = noteOf(ground.index, seed)
      .imports.slice(0, MOST_IMPORTS)
      .flatMap((specifier) => resolve(specifier));
    for (const file of files) add(imported, file, (seeds[seed] as number) / Math.sqrt(files.length));
  }
  return imported;
}

/** A report describes what a test checks or a caller does. The fault lies in what changed with that test, or is called. */
export function weighNeighbours(
  ground: Ground,
  testMatch: Column,
  sourceMatch: Column,
): Columns<"testCompany" | "imported"> {
  return {
    testCompany: mapped(changedWith(ground, seedsOf(ground, testMatch, "test")), Math.sqrt),
    imported: importedBy(ground, seedsOf(ground, sourceMatch, "source")),
  };
}
