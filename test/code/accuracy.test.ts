// A small version of bench/code-accuracy.mjs: on rxjs, answers agree with TypeScript's own language service.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openOracle } from "../../bench/code-oracle.mjs";
import { findSymbols, relatesTo } from "../../src/index.js";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";
import { sites } from "./support.js";

const box = new Sandbox();
fs.cpSync(path.join(CHECKOUT, "node_modules/rxjs/src"), box.root, { recursive: true });
const oracle = openOracle(box.commit().root);

const sample = <T>(items: T[], size: number) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: size, maxLength: size }), { seed: 1, numRuns: 1 })[0]!;

/** Holds recall and precision, over all the questions, to `floor`. */
async function expectAgreement<T>(
  subjects: T[],
  floor: number,
  truthOf: (subject: T) => Set<string>,
  ask: (subject: T) => Promise<string[]>,
) {
  const [missed, extra, agreed]: string[][] = [[], [], []];
  for (const subject of subjects) {
    const [truth, found] = [truthOf(subject), new Set(await ask(subject))];
    for (const answer of new Set([...truth, ...found]))
      (!found.has(answer) ? missed : truth.has(answer) ? agreed : extra).push(answer);
  }
  expect(agreed.length).toBeGreaterThanOrEqual(subjects.length);
  expect(agreed.length / (agreed.length + missed.length), `missed ${missed}`).toBeGreaterThanOrEqual(floor);
  expect(agreed.length / (agreed.length + extra.length), `extra ${extra}`).toBeGreaterThanOrEqual(floor);
}

test("the declaration comes first", async () => {
  const { declarations } = oracle;
  const single = declarations.filter((one) =>
    declarations.every((other) => other.name !== one.name || other.path === one.path),
  );
  await expectAgreement(
    sample(single, 60),
    0.99,
    (subject) => new Set([subject.path]),
    async ({ name }) => (await findSymbols(box.project, name, { limit: 1 })).matches.map((match) => match.path),
  );
});

test("dependents", async () => {
  await expectAgreement(
    sample([...oracle.dependents.keys()], 40),
    0.99,
    (file) => oracle.dependents.get(file),
    async (file) => {
      const { dependents, typeOnlyDependents } = await relatesTo(box.project, file, { limit: 0 });
      return [...dependents, ...typeOnlyDependents];
    },
  );
});

test.each([
  ["function", 40],
  ["method", 20],
])("call sites of a %s", async (role, size) => {
  await expectAgreement(
    sample(
      oracle.declarations.filter((each) => each.role === role),
      size,
    ),
    0.98,
    (subject) => oracle.callSites(subject).own,
    ({ name, path: file, line }) => sites(box, name, { in: `${file}:${line}` }),
  );
});
