import fc from "fast-check";
import { expect, it } from "vitest";
import {
  acceptCandidates,
  forget,
  listCandidates,
  markReviewed,
  rejectCandidates,
  remember,
  resolveConflicts,
  verify,
} from "../../src/index.js";
import { readContext } from "../../src/context/read.js";
import { renameModule } from "../../src/review/modules/reshape.js";
import { copyOf } from "../support/fixture.js";
import type { Sandbox } from "../support/sandbox.js";
import { branch, codeOf, isClean, MODULES, NAMES, statements, trunk, unmerged } from "./branches.js";

const ACTS = [
  "add",
  "add",
  "scoped",
  "decide",
  "forget",
  "forget",
  "correct",
  "alias",
  "file",
  "accept",
  "reject",
  "mark",
  "rename",
] as const;
const step = fc.record({ act: fc.constantFrom(...ACTS), module: fc.constantFrom("auth", ...MODULES), pick: fc.nat(5) });
const steps = fc.array(step, { minLength: 2, maxLength: 5, size: "max" });
type Step = typeof step extends fc.Arbitrary<infer T> ? T : never;

const facts = async (box: Sandbox) => (await statements(box)).filter(({ kind }) => kind !== "verify");

/** Runs one memory command. `label` makes its words like no others. */
async function act(box: Sandbox, { act, module: folder, pick }: Step, label: string) {
  const { project } = box;
  const module = (await readContext(box.root)).modules.find(({ paths }) => paths.includes(`src/${folder}`))!.id;
  const text = `\`${NAMES[pick]}_${folder}\` obeys rule ${label}`;
  const choose = <T>(items: T[]): T | undefined => items[pick % items.length];
  const accept = (ids: string[]) => ids.length && acceptCandidates(project, { ids, reviewer: label });
  const adopt = async (filing: ReturnType<typeof remember>) => accept((await filing).filed.map(({ id }) => id));
  const old = choose((await facts(box)).filter(({ modules, kind }) => modules[0] === module && kind !== "decision"));
  const waiting = choose(listCandidates(project).candidates);
  const acts = {
    add: () => adopt(remember(project, text, { kind: pick % 3 ? "constraint" : "trap", module })),
    scoped: () => adopt(remember(project, text, { kind: "constraint", file: `src/${folder}/names.ts` })),
    decide: () => adopt(remember(project, text, { kind: "decision", module })),
    forget: () => old && adopt(forget(project, old.id, { reason: label })),
    correct: () => old && adopt(remember(project, text, { replaces: old.id })),
    alias: () => adopt(remember(project, label, { kind: "alias", module })),
    file: () => remember(project, text, { kind: "trap", module }),
    accept: () => waiting && accept([waiting.id]),
    reject: () => waiting && rejectCandidates(project, [waiting.id], { reason: label }),
    mark: () => markReviewed(project, { modules: [module] }),
    rename: () => renameModule(project, module, `${folder}-${label}`),
  };
  await acts[act]();
}

async function memoryOf(box: Sandbox) {
  return {
    facts: (await facts(box)).map(({ text }) => text).sort(),
    aliases: (await readContext(box.root)).modules.flatMap(({ aliases }) => aliases).sort(),
    waiting: listCandidates(box.project)
      .candidates.map(({ id }) => id)
      .sort(),
  };
}

// SEED=11 RUNS=200 tries further.
it("loses no fact, revives none and watches each one's names, or names a conflict", async () => {
  const start = trunk();
  for (const [at, name] of (["add", "file", "mark"] as const).entries())
    await act(start, { act: name, module: name === "add" ? "cart" : "auth", pick: at + 1 }, `base${at}`);
  const base = await memoryOf(start);
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(
    steps,
    steps,
    fc.constantFrom("merge", "rebase", "cherry-pick"),
    async (ours, theirs, command) => {
      const sides: (typeof base)[] = [];
      const work = (name: string, list: Step[]) => async (box: Sandbox) => {
        for (const [at, one] of list.entries()) await act(box, one, `${name}${at}`);
        sides.push(await memoryOf(box));
      };
      const box = await branch(copyOf(start.root), work("ours", ours), work("theirs", theirs));
      const [first, second] = sides as [typeof base, typeof base];
      const expected = (key: keyof typeof base) =>
        [...new Set([...first[key], ...second[key]])]
          .filter((one) => !base[key].includes(one) || (first[key].includes(one) && second[key].includes(one)))
          .sort();
      const wasClean = isClean(box, command, ...(command === "rebase" ? [] : ["--no-commit"]), "theirs");

      const { conflicts, errors } = await resolveConflicts(box.project);
      expect(unmerged(box)).toEqual([...new Set(conflicts.map(({ path }) => path))].sort());
      if (conflicts.length > 0) {
        const goneOnBoth = (key: keyof typeof base) =>
          base[key].some((one) => !first[key].includes(one) && !second[key].includes(one));
        for (const { message } of conflicts) {
          expect(message).toMatch(/^(Two wordings of|One branch accepted|Its changes belong in)/);
          expect(goneOnBoth(message.startsWith("One branch") ? "waiting" : "facts")).toBe(true);
        }
        const docs = Object.entries(box.snapshot()).flatMap(([name, text]) =>
          /^\.context\/(modules|decisions)\//.test(name) ? text : [],
        );
        for (const fact of expected("facts")) expect(docs.join()).toContain(fact.split(" ").slice(-3).join(" "));
        return;
      }
      outcomes.add(wasClean ? "clean" : "resolved");
      expect({ ...(await memoryOf(box)), errors }).toEqual({
        facts: expected("facts"),
        aliases: expected("aliases"),
        waiting: expected("waiting"),
        errors: [],
      });
      box.write(Object.fromEntries(MODULES.map((module) => [`src/${module}/names.ts`, codeOf(module, 2)])));
      const { issues } = await verify(box.project, { drift: true });
      const doubted = new Set(issues.map((issue) => ("fact" in issue ? issue.fact : issue.code)));
      expect((await facts(box)).filter(({ id, text }) => /_(auth|cart)/.test(text) && !doubted.has(id))).toEqual([]);
      expect(doubted).not.toContain("graph-stale");
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 3),
    numRuns: Number(process.env.RUNS ?? 12),
    endOnFailure: true,
  });
  expect(outcomes).toContain("resolved");
}, 1_800_000);
