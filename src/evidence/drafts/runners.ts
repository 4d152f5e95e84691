// A short command that runs given tests. It goes through the project's own script where one takes paths, since
// `inbox accept --all` takes no other, and it names folders where it can, so that it outlasts a renamed test.
import { languageOf } from "../../languages/registry.js";
import { isFixture } from "../../context/usual-roles.js";
import { packageManager, readManifest, scriptCommand } from "../../platform/manifest.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, parentOf } from "../../platform/paths.js";
import { isTestFile } from "../index/reach.js";
import { buildTools, shellWord } from "../queries/build-tools.js";
import { argumentsIn, runIn, testRunners, type TestRunner } from "../queries/test-command.js";
import type { Codebase } from "./codebase.js";
import { isTestFolder } from "./conventions.js";

/** A command line around its arguments, which are paths from `folder`. */
interface Runner {
  line: (words: string) => string;
  folder: string;
  takesFolders: boolean;
}

const MOST_ARGUMENTS = 8;
/** Any other flag may choose a config or a part of the tests. */
const PLAIN_FLAGS = "( run| --(run|ci|silent|passWithNoTests|runInBand|watch=false))*";
const FOLDER_FLAGS: Record<string, string> = { npm: "--prefix ", pnpm: "--dir ", yarn: "--cwd ", bun: "--cwd=" };

/** How to run a script of the package in `folder` from the root. */
export function packageCommand(root: string, folder: string, script: string): string {
  const manager = packageManager(root);
  const command = scriptCommand(manager, script);
  return folder === "."
    ? command
    : `${manager} ${FOLDER_FLAGS[manager]}${shellWord(folder)}${command.slice(manager.length)}`;
}

/** The test files that declare tests, as opposed to helpers and fixtures. */
export function runnableTests({ index, tests }: Codebase): string[] {
  const declaresTests = (test: string): boolean =>
    ["test", "it", "describe"].some((name) => index.files.get(test)?.mentions(name));
  return tests
    .filter(
      (test) =>
        isTestFile(index, test) && (test.endsWith(".py") || (languageOf(test).id === "ts" && declaresTests(test))),
    )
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

function javascriptRunner(root: string, { folder = ".", command, tool }: Partial<TestRunner> = {}): Runner | undefined {
  // With no known tool, the project's test script may well ignore paths.
  if (!tool) return undefined;
  const script = throughScript(root, folder, tool.replace(/ run$/, ""));
  const line = (words: string): string => (script ? script + words : runIn(folder, `${command} ${words}`));
  return { line, folder, takesFolders: tool !== "node --test" && tool !== "mocha" };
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
export function runnerFor(codebase: Codebase, all: string[]): (tests: string[], paths: string[]) => string | undefined {
  const tools = buildTools(codebase.root, codebase.index.paths);
  const runners = new Map<string, Runner | undefined>();
  const testRunnerOf = testRunners(codebase.index);
  const plain = (command: string): Runner => ({
    line: (words) => `${command} ${words}`,
    folder: ".",
    takesFolders: true,
  });

  function runnerOf(test: string): Runner | undefined {
    if (test.endsWith(".py")) return tools.commandsFor([test]).length > 0 ? plain("pytest") : undefined;
    // Neighbours run alike, and asking for each test would read the manifests again.
    if (!runners.has(parentOf(test))) runners.set(parentOf(test), javascriptRunner(codebase.root, testRunnerOf(test)));
    return runners.get(parentOf(test));
  }

  return (tests, paths) => {
    const groups = groupBy(tests.filter(runnerOf), (test) => runnerOf(test)?.line(""));
    const [most] = [...groups.values()].sort((a, b) => b.length - a.length);
    const runner = most && runnerOf(most[0]);
    if (!runner) return undefined;
    const { line, folder: top, takesFolders } = runner;
    const mayName = (folder: string): boolean =>
      takesFolders &&
      folder !== top &&
      paths.some((path) => isWithin(folder, path)) &&
      all.every((test) => !isWithin(test, folder) || runnerOf(test)?.line("") === line(""));
    const named = targetsFor(most, mayName);
    // With too many to list, running their neighbours as well does no harm.
    const isTestHome = (folder: string): boolean => takesFolders && folder !== top && isTestFolder(codebase, folder);
    const targets = named.length > MOST_ARGUMENTS ? targetsFor(named, isTestHome) : named;
    return targets.length > MOST_ARGUMENTS ? undefined : line(argumentsIn(top, targets));
  };
}
