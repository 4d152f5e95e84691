import { isCodePath } from "../../languages/registry.js";
import { isNamedAsTest } from "../../context/usual-roles.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { termsOf } from "../../platform/terms.js";
import { IMPORTED, IN_NAME, noteOf, type FileIndex } from "./file-index.js";
import { KINDS } from "./kinds.js";
import { importPathOf, sharedFolders, titleOf } from "./names.js";
import { recordsFlagged } from "./term-index.js";

const MOST_SYMBOLS = 4;
const MOST_TERMS = 12;
const MOST_TESTS = 2;
const TEST = KINDS.indexOf("test");

/** The file's symbols that share words with the task; a word counts for less the more of them have it. */
export function keySymbols(index: FileIndex, file: number, topics: string[]): string[] {
  const wanted = new Set(topics.slice(0, MOST_TERMS));
  // Splitting every name of a large file costs milliseconds. A stem's last letter may not be the word's.
  const openings = [...wanted].map((term) => term.slice(0, Math.max(2, term.length - 1)));
  const near = noteOf(index, file).symbols.filter((name) =>
    openings.some((opening) => name.toLowerCase().includes(opening)),
  );
  const symbols = near.map((name) => {
    const terms = termsOf(name);
    return { name, size: terms.length, shared: terms.filter((term) => wanted.has(term)) };
  });
  const uses = new Map<string, number>();
  for (const term of symbols.flatMap((symbol) => symbol.shared)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const scored = symbols
    .filter(({ shared }) => shared.length > 0)
    .map(({ name, size, shared }) => ({
      name,
      score: shared.reduce((sum, term) => sum + 1 / Math.log2(2 + (uses.get(term) ?? 0)), shared.length / size),
    }))
    .sort((a, b) => b.score - a.score);
  const weakest = (scored[0]?.score ?? 0) / 2;
  return scored.filter(({ score }, at) => at < MOST_SYMBOLS && score >= weakest).map(({ name }) => name);
}

function imports(index: FileIndex, test: number, path: string): boolean {
  const target = importPathOf(path);
  const folder = parentOf(index.header.paths[test] ?? "");
  return noteOf(index, test).imports.some((name) => {
    if (name.startsWith(".")) return importPathOf(normalisePath(`${folder}/${name}`)) === target;
    return name.includes("/") && `/${target}`.endsWith(`/${importPathOf(name.replace(/^[@~#]\//, ""))}`);
  });
}

/** Of the tests that bear a file's name, those that are about it and not about a namesake. */
function namedAfter(path: string, tests: string[], rivals: string[]): string[] {
  const fitting = tests.filter((test) => {
    // `node/index.test.ts` is named by its folder, which says little about a `node.ts` somewhere else.
    const byFolder = !nameOf(test).includes(titleOf(path));
    if (byFolder && nameOf(path).includes(titleOf(path)) && !isWithin(test, parentOf(path))) return false;
    return rivals.every((rival) => sharedFolders(rival, test) <= sharedFolders(path, test));
  });
  const nearest = Math.max(...fitting.map((test) => sharedFolders(path, test)));
  return fitting.filter((test) => sharedFolders(path, test) === nearest);
}

/** Tests that import the file or are named after it. */
export function testsOf(index: FileIndex, file: number): string[] {
  const { paths, kinds } = index.header;
  const pathOf = (other: number): string => paths[other] ?? "";
  const path = pathOf(file);
  if (kinds[file] === TEST || !isCodePath(path)) return [];
  const title = titleOf(path);
  const related = recordsFlagged(index, termsOf(title).at(-1) ?? "", IMPORTED | IN_NAME);
  const tests = related.filter(
    (other) => kinds[other] === TEST && (isNamedAsTest(pathOf(other)) || /test|spec/i.test(nameOf(pathOf(other)))),
  );
  const namesakes = (files: number[]): string[] =>
    files.map(pathOf).filter((other) => titleOf(other) === title && isCodePath(other));
  const named = namedAfter(path, namesakes(tests), namesakes(related.filter((other) => kinds[other] === 0)));
  return tests
    .map((test) => ({
      testPath: pathOf(test),
      nearness: sharedFolders(path, pathOf(test)),
      tie: (named.includes(pathOf(test)) ? 2 : 0) + (imports(index, test, path) ? 1 : 0),
    }))
    .filter(({ tie }) => tie > 0)
    .sort((a, b) => b.tie - a.tie || b.nearness - a.nearness)
    .slice(0, MOST_TESTS)
    .map(({ testPath }) => testPath);
}
