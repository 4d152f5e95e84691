import fs from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { wordsOf } from "../../src/commands/command.js";
import { COMMANDS } from "../../src/commands/index.js";
import { EXAMPLES, Tour } from "../support/tour.js";
import { librarySurface } from "./library-surface.js";

const RECORD = new URL("surface.txt", import.meta.url);
const replies = new Map<string, { status: number; stdout: string; stderr: string }>();

beforeAll(() => {
  const tour = new Tour();
  for (const { name, example } of EXAMPLES) {
    const { args, input } = tour.call(example);
    replies.set(name, tour.fresh().run([...args, "--json"], { input }));
  }
}, 900_000);

it.each(EXAMPLES)("the example of $name runs and prints one JSON object", ({ name, exitCode }) => {
  const { status, stdout, stderr } = replies.get(name);
  expect(status, stdout + stderr).toBe(exitCode);
  expect(JSON.parse(stdout).constructor).toBe(Object);
});

function keysOf(value: unknown, at: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${at}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${at}.${key}`, ...keysOf(inner, `${at}.${key}`)]);
}

function commandSurface() {
  return COMMANDS.flatMap((spec) => {
    const name = wordsOf(spec).join(" ");
    const flags = (spec.options ?? []).flatMap(({ flags, choices = [] }) => {
      const flag = /--[\w-]+/.exec(flags)[0];
      return [flag, ...choices.map((choice) => `${flag} ${choice}`)];
    });
    return [
      `command ${name}`,
      ...[...flags, ...(spec.formats ?? []).map((format) => `--format ${format}`)].map(
        (flag) => `flag ${name} ${flag}`,
      ),
    ];
  });
}

it("nothing has left the public surface, and what has joined it is recorded", async () => {
  const keys = [...replies].flatMap(([name, { stdout }]) => keysOf(JSON.parse(stdout), `json ${name} `));
  const now = new Set([...commandSurface(), ...keys, ...librarySurface()]);
  const recorded = fs.readFileSync(RECORD, "utf8").split(/\r?\n/).filter(Boolean);
  // Checked first, so that `npm test -- -u` can add lines and never drop one.
  expect(recorded.filter((line) => !now.has(line))).toEqual([]);
  await expect(`${[...now].sort().join("\n")}\n`).toMatchFileSnapshot("surface.txt");
});
