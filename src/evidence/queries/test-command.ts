import { readText } from "../../platform/files.js";
import { groupBy } from "../../platform/order.js";
import { nameOf, parentOf } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";
import type { CodeIndex } from "../../languages/model.js";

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
const LAUNCHERS = { "pnpm-lock.yaml": "pnpm exec", "yarn.lock": "yarn", "bun.lock": "bunx", "bun.lockb": "bunx" };

/** One shell line that runs these tests from the root; undefined if no runner can be told from the project's files. */
export function testCommand(index: CodeIndex, tests: readonly string[]): string | undefined {
  const launcher = Object.entries(LAUNCHERS).find(([lockfile]) => index.paths.includes(lockfile))?.[1] ?? "npx";
  const manifests = new Map(
    index.paths.filter((path) => nameOf(path) === "package.json").map((path) => [parentOf(path), path]),
  );
  const texts = new Map<string, string>();

  function runnerOf(test: string): [folder: string, command: string] | undefined {
    const file = index.files.get(test);
    const imported = file?.imports.map((item) => item.specifier) ?? [];
    const [runtime] = imported.flatMap((name) => RUNTIMES.get(name) ?? []);
    if (runtime) return [".", runtime];
    if (imported.some((name) => /^(jsr:)?@std\//.test(name))) return [".", "deno test"];
    const own = imported.find((name) => RUNNERS.has(name));
    for (let folder = parentOf(test); ; folder = parentOf(folder)) {
      const manifest = manifests.get(folder);
      if (manifest && !texts.has(manifest)) texts.set(manifest, readText(`${index.root}/${manifest}`) ?? "");
      const text = texts.get(manifest ?? "") ?? "";
      const name = (own ? [own] : [...RUNNERS.keys()]).find((runner) => new RegExp(`"${runner}["\\s]`).test(text));
      if (name) return [folder, `${launcher} ${RUNNERS.get(name)}`];
      if (folder !== ".") continue;
      if (own) return [folder, `${launcher} ${RUNNERS.get(own)}`];
      return /"test"\s*:/.test(text) ? [folder, "npm test --"] : undefined;
    }
  }

  const runs = tests.flatMap((test) => {
    const [folder, command] = runnerOf(test) ?? [];
    return folder ? [{ folder, command, path: folder === "." ? test : test.slice(folder.length + 1) }] : [];
  });
  const word = (path: string): string => shellQuote(path.startsWith("-") ? `./${path}` : path);
  const lines = [...groupBy(runs, (run) => `${run.folder}\0${run.command}`).values()].map((group) => {
    const [{ folder, command }] = group;
    const line = [command, ...group.map((run) => word(run.path))].join(" ");
    return folder === "." ? line : `(cd ${word(folder)} && ${line})`;
  });
  return lines.join(" && ") || undefined;
}
