// A short shell line that runs given tests. It names folders where it can, so that it outlasts a renamed test.
import { groupBy, unique } from "../../platform/order.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";
import { isTestFile } from "../index/reach.js";
import { testCommand } from "../queries/test-command.js";
import { textOf, type Survey } from "./survey.js";

/** A command line around its arguments, which are paths from `folder`. */
interface Runner {
  before: string;
  after: string;
  folder: string;
}

const MOST_ARGUMENTS = 8;
const LEAST_FOR_A_GLOB = 4;
const FOREIGN_TEST = /(^|\/)test_[^/]*\.py$|_test\.(py|go)$/;
const PYTEST_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|conftest\.py|requirements[^/]*\.txt)$/;
const TAKES_NO_FOLDERS = /\b(node --test|mocha) $/;

export function shellWord(path: string): string {
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}

/** The test files that declare tests, as opposed to helpers and fixtures. */
export function runnableTests({ index, tests }: Survey): string[] {
  const declaresTests = (test: string): boolean => {
    const file = index.files.get(test);
    return ["test", "it", "describe"].some((name) => file?.mentions(name));
  };
  return tests.filter((test) => FOREIGN_TEST.test(test) || (isTestFile(index, test) && declaresTests(test)));
}

function scriptRunner({ index }: Survey, test: string): Runner | undefined {
  const line = testCommand(index, [test]);
  if (!line) return undefined;
  let folder = parentOf(test);
  while (folder !== "." && !line.startsWith(`(cd ${shellWord(folder)} && `)) folder = parentOf(folder);
  const argument = shellWord(folder === "." ? test : test.slice(folder.length + 1));
  const at = line.lastIndexOf(argument);
  return { before: line.slice(0, at), after: line.slice(at + argument.length), folder };
}

/** `tests` as shell words: a folder that `mayName` allows, a glob for many neighbours, or else each by name. */
function wordsFor(tests: string[], { folder }: Runner, mayName: (folder: string) => boolean): string[] {
  const word = (path: string): string => shellWord(folder === "." ? path : path.slice(folder.length + 1));
  const targets: string[] = [];
  for (let target of tests) {
    if (targets.some((earlier) => isWithin(target, earlier))) continue;
    while (parentOf(target) !== folder && mayName(parentOf(target))) target = parentOf(target);
    targets.push(target);
  }
  const globOf = (target: string): string => {
    const suffix = /\.(test|spec)\.\w+$/.exec(nameOf(target))?.[0];
    return suffix ? `${parentOf(target) === folder ? "." : word(parentOf(target))}/*${suffix}` : word(target);
  };
  return [...groupBy(targets, globOf)].flatMap(([glob, same]) =>
    same.length >= LEAST_FOR_A_GLOB ? glob : same.map(word),
  );
}

/**
 * Gives the command for some of `all` the tests, naming no folder outside `paths`. Where they need different
 * runners, the one that runs most of them is taken.
 */
export function runnerFor(survey: Survey, all: string[]): (tests: string[], paths: string[]) => string | undefined {
  const usesPytest = survey.index.paths.some(
    (path) => PYTEST_SETTINGS.test(path) && textOf(survey, path).includes("pytest"),
  );
  const runners = new Map<string, Runner | undefined>();

  function runnerOf(test: string): Runner | undefined {
    if (test.endsWith(".go")) return { before: "go test ", after: "", folder: "." };
    if (test.endsWith(".py")) return usesPytest ? { before: "pytest ", after: "", folder: "." } : undefined;
    // Neighbours run alike, and asking for each test would read the manifests again.
    if (!runners.has(parentOf(test))) runners.set(parentOf(test), scriptRunner(survey, test));
    return runners.get(parentOf(test));
  }

  return (tests, paths) => {
    const groups = groupBy(tests.filter(runnerOf), (test) => runnerOf(test)?.before);
    const [most] = [...groups.values()].sort((a, b) => b.length - a.length);
    const runner = most && runnerOf(most[0]);
    if (!runner) return undefined;
    const chosen = new Set(most);
    const mayName = (folder: string): boolean =>
      !TAKES_NO_FOLDERS.test(runner.before) &&
      paths.some((path) => isWithin(folder, path)) &&
      all.every((test) => chosen.has(test) || !isWithin(test, folder));
    const words = most[0].endsWith(".go")
      ? unique(most.map(parentOf)).map((folder) => shellQuote(folder === "." ? folder : `./${folder}`))
      : wordsFor(most, runner, mayName);
    return runner.before + words.slice(0, MOST_ARGUMENTS).join(" ") + runner.after;
  };
}
