// A short command that runs given tests. It goes through the project's own script where one takes paths, since
// `inbox accept --all` takes no other, and it names folders where it can, so that it outlasts a renamed test.
import { isFixture } from "../../languages/usual-roles.js";
import { readSource } from "../../platform/files.js";
import { packageManager, readManifest, scriptCommand } from "../../platform/manifest.js";
import { groupBy, unique } from "../../platform/order.js";
import { isWithin, parentOf } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";
import { isTestFile } from "../index/reach.js";
import { testCommand } from "../queries/test-command.js";
import { isTestFolder } from "./roles.js";
import type { Survey } from "./survey.js";

/** A command line around its arguments, which are paths from `folder`. */
interface Runner {
  before: string;
  after?: string;
  folder: string;
  takesFolders: boolean;
}

const MOST_ARGUMENTS = 8;
const FOREIGN_TEST = /(^|\/)test_[^/]*\.py$|_test\.(py|go)$/;
const PYTEST_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|conftest\.py|requirements[^/]*\.txt)$/;
const TOOL = /(vitest|playwright test|jest|mocha|ava|node --test|bun test|deno test)( run)? $/;
/** Any other flag may choose a config or a part of the tests. */
const PLAIN_FLAGS = "( run| --(run|ci|silent|passWithNoTests|runInBand|watch=false))*";
const FOLDER_FLAGS: Record<string, string> = { npm: "--prefix ", pnpm: "--dir ", yarn: "--cwd ", bun: "--cwd=" };

function shellWord(path: string): string {
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}

/** How to run a script of the package in `folder` from the root. */
export function packageCommand(root: string, folder: string, script: string): string {
  const manager = packageManager(root);
  const command = scriptCommand(manager, script);
  return folder === "."
    ? command
    : `${manager} ${FOLDER_FLAGS[manager]}${shellWord(folder)}${command.slice(manager.length)}`;
}

/** The test files that declare tests, as opposed to helpers and fixtures. */
export function runnableTests({ index, tests }: Survey): string[] {
  const declaresTests = (test: string): boolean =>
    ["test", "it", "describe"].some((name) => index.files.get(test)?.mentions(name));
  return tests
    .filter((test) => FOREIGN_TEST.test(test) || (isTestFile(index, test) && declaresTests(test)))
    .filter((test) => !isFixture(test));
}

/** The start of a command for the script that ends in a plain call of `tool`, so that paths reach the tool. */
function throughScript(root: string, folder: string, tool: string): string | undefined {
  const plain = new RegExp(`(^|&& )(cross-env )?(\\w+=\\S+ )*(npx |pnpm exec )?${tool}${PLAIN_FLAGS}$`);
  const [script] = Object.entries(readManifest(`${root}/${folder}`).scripts)
    .filter(([name, line]) => /^(test|unit)/.test(name) && !name.includes("watch") && plain.test(line.trim()))
    .map(([name]) => name)
    .sort((a, b) => a.length - b.length);
  return script && `${packageCommand(root, folder, script)}${packageManager(root) === "npm" ? " --" : ""} `;
}

function javascriptRunner({ root, index }: Survey, test: string): Runner | undefined {
  const line = testCommand(index, [test]);
  if (!line) return undefined;
  let folder = parentOf(test);
  while (folder !== "." && !line.startsWith(`(cd ${shellWord(folder)} && `)) folder = parentOf(folder);
  const argument = shellWord(folder === "." ? test : test.slice(folder.length + 1));
  const at = line.lastIndexOf(argument);
  const before = line.slice(0, at);
  const tool = TOOL.exec(before)?.[1];
  // With no known tool, the project's test script may well ignore paths.
  if (!tool) return undefined;
  const takesFolders = tool !== "node --test" && tool !== "mocha";
  const script = throughScript(root, folder, tool);
  return script
    ? { before: script, folder, takesFolders }
    : { before, after: line.slice(at + argument.length), folder, takesFolders };
}

/** For each test, the highest folder above it that `mayName` allows, or else the test itself. */
function targetsFor(tests: string[], mayName: (folder: string) => boolean): string[] {
  const targets: string[] = [];
  for (let target of tests) {
    if (targets.some((earlier) => isWithin(target, earlier))) continue;
    while (mayName(parentOf(target))) target = parentOf(target);
    targets.push(target);
  }
  return targets;
}

/**
 * Gives the command for some of `all` the tests, naming no folder outside `paths`. Where they need different
 * runners, the one that runs most of them is taken.
 */
export function runnerFor(survey: Survey, all: string[]): (tests: string[], paths: string[]) => string | undefined {
  const usesPytest = survey.index.paths.some(
    (path) => PYTEST_SETTINGS.test(path) && readSource(survey.root, path)?.includes("pytest"),
  );
  const runners = new Map<string, Runner | undefined>();

  function runnerOf(test: string): Runner | undefined {
    if (test.endsWith(".go")) return { before: "go test ", folder: ".", takesFolders: true };
    if (test.endsWith(".py")) return usesPytest ? { before: "pytest ", folder: ".", takesFolders: true } : undefined;
    // Neighbours run alike, and asking for each test would read the manifests again.
    if (!runners.has(parentOf(test))) runners.set(parentOf(test), javascriptRunner(survey, test));
    return runners.get(parentOf(test));
  }

  return (tests, paths) => {
    const groups = groupBy(tests.filter(runnerOf), (test) => runnerOf(test)?.before);
    const [most] = [...groups.values()].sort((a, b) => b.length - a.length);
    const runner = most && runnerOf(most[0]);
    if (!runner) return undefined;
    const { before, after = "", folder: top, takesFolders } = runner;
    const mayName = (folder: string): boolean =>
      takesFolders &&
      folder !== top &&
      paths.some((path) => isWithin(folder, path)) &&
      all.every((test) => !isWithin(test, folder) || runnerOf(test)?.before === before);
    const named = targetsFor(most, mayName);
    // With too many to list, running their neighbours as well does no harm.
    const isTestHome = (folder: string): boolean => takesFolders && folder !== top && isTestFolder(survey, folder);
    const targets = named.length > MOST_ARGUMENTS ? targetsFor(named, isTestHome) : named;
    const words = most[0].endsWith(".go")
      ? unique(most.map(parentOf)).map((folder) => shellQuote(folder === "." ? folder : `./${folder}`))
      : targets.map((path) => shellWord(top === "." ? path : path.slice(top.length + 1)));
    return words.length > MOST_ARGUMENTS ? undefined : before + words.join(" ") + after;
  };
}
