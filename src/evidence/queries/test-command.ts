import type { CodeIndex } from "../../languages/model.js";
import { languageOf } from "../../languages/registry.js";
import { readSource } from "../../platform/files.js";
import { packageManager } from "../../platform/manifest.js";
import { memoize } from "../../platform/memo.js";
import { groupBy } from "../../platform/order.js";
import { foldersAbove, parentOf } from "../../platform/paths.js";
import { buildTools, shellWord } from "./build-tools.js";

/** By the module that a test imports, or the name that its package mentions. */
const RUNNERS = new Map([
  ["vitest", "vitest run"],
  ["@playwright/test", "playwright test"],
  ["@jest/globals", "jest"],
  ["jest", "jest"],
  ["mocha", "mocha"],
  ["ava", "ava"],
]);
const RUNTIMES = new Map([
  ["node:test", "node --test"],
  ["bun:test", "bun test"],
]);
const LAUNCHERS: Record<string, string> = { npm: "npx", pnpm: "pnpm exec", yarn: "yarn", bun: "bunx" };

/** How a test is run: by `command` in `folder`, with its path from there. `tool` is the command without a launcher. */
export interface TestRunner {
  folder: string;
  command: string;
  tool?: string;
}

/** Gives a test's runner, if it can be told from the project's files. */
export function testRunners(index: CodeIndex): (test: string) => TestRunner | undefined {
  const launcher = LAUNCHERS[packageManager(index.root)];
  const manifestIn = memoize((folder: string) => readSource(index.root, `${folder}/package.json`) ?? "");
  const through = (folder: string, tool?: string): TestRunner => ({ folder, command: `${launcher} ${tool}`, tool });
  return (test) => {
    const imported = index.files.get(test)?.imports.map((item) => item.specifier) ?? [];
    const deno = imported.some((name) => /^(jsr:)?@std\//.test(name)) ? "deno test" : undefined;
    const [runtime = deno] = imported.flatMap((name) => RUNTIMES.get(name) ?? []);
    if (runtime) return { folder: ".", command: runtime, tool: runtime };
    const own = imported.find((name) => RUNNERS.has(name));
    for (const folder of foldersAbove(parentOf(test))) {
      const name = (own ? [own] : [...RUNNERS.keys()]).find((one) =>
        new RegExp(`"${one}["\\s]`).test(manifestIn(folder)),
      );
      if (name) return through(folder, RUNNERS.get(name));
    }
    if (own) return through(".", RUNNERS.get(own));
    return /"test"\s*:/.test(manifestIn(".")) ? { folder: ".", command: "npm test --" } : undefined;
  };
}

/** Paths from the root as the arguments of a command that runs in `folder`. */
export function argumentsIn(folder: string, paths: string[]): string {
  return paths.map((path) => shellWord(folder === "." ? path : path.slice(folder.length + 1))).join(" ");
}

export function runIn(folder: string, line: string): string {
  return folder === "." ? line : `(cd ${shellWord(folder)} && ${line})`;
}

/** One shell line that runs these tests from the root; undefined if none has a runner. */
export function testCommand(index: CodeIndex, tests: { path: string }[]): string | undefined {
  const runnerOf = testRunners(index);
  const isScript = (path: string): boolean => languageOf(path).id === "ts";
  const others = buildTools(index.root, index.paths).commandsFor(
    tests.flatMap(({ path }) => (isScript(path) ? [] : path)),
  );
  const runs = tests.flatMap(({ path }) => {
    const runner = isScript(path) && runnerOf(path);
    return runner ? [{ ...runner, path }] : [];
  });
  const lines = [...groupBy(runs, (run) => `${run.folder}\0${run.command}`).values()].map((group) => {
    const [{ folder, command }] = group;
    const paths = group.map((run) => run.path);
    return runIn(folder, `${command} ${argumentsIn(folder, paths)}`);
  });
  return [...lines, ...others.map(({ command }) => command)].join(" && ") || undefined;
}
