import fc from "fast-check";
import { expect, test } from "vitest";
import { QUIET } from "../hosts/support.js";
import type { Sandbox } from "../support/sandbox.js";
import { EXAMPLES, Tour } from "../support/tour.js";
import { copies, monorepo, ORG, withMemories } from "./support.js";

/** Caches and generated files count too. */
const everything = (box: Sandbox) => box.snapshot(/(^|\/)\.git\//);

function changesBy(box: Sandbox, work: () => unknown) {
  const before = everything(box);
  work();
  const after = everything(box);
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

const LINK = "vendor/org";
const HOMES = ["svc/pay", "svc/mail", "."];
const fresh = copies(() => {
  const box = withMemories(monorepo(), { [LINK]: ORG });
  box.cmap("-C", LINK, "remember", "A guess", "--kind", "trap");
  box.cmap("link", "add", "org", LINK);
  box.remove(`${LINK}/.context/cache`);
  return box.commit();
});

/** Things to name, each with the memory that holds it. */
const TARGETS = [
  { home: ".", name: "root", module: "log", file: "lib/log.ts", fact: "Lines are JSON" },
  { home: "svc/pay", name: "svc/pay", module: "card", file: "src/card.ts", fact: "idempotent" },
  { home: "svc/mail", name: "svc/mail", module: "send", file: "src/send.ts", fact: "plain part" },
  { home: LINK, name: "org", module: "auth", file: "src/tokens.ts", fact: "five minutes" },
];
const LINES = [
  "remember WORDS --kind trap --file FILE",
  "remember WORDS --kind constraint --module MODULE",
  "remember WORDS --replaces FACT",
  "forget FACT --reason WORDS",
  "inbox accept CANDIDATE --reviewer t",
  "inbox accept --all --reviewer t",
  "inbox reject CANDIDATE --reason WORDS",
  "inbox archive CANDIDATE",
  "module rename MODULE WORDS",
  "freshness mark-reviewed --module MODULE",
  "evidence append --module MODULE --summary WORDS",
  "cp delete DOC:1-1",
  "pack token --out DOC",
  "pack token --out FILE",
  "finish --changed FILE --agent",
  "propose fixes",
  "graph build",
  "verify --drift",
  "why FILE",
  "brief payment",
  "search cents",
];
const step = fc.record({
  at: fc.constantFrom(...HOMES),
  line: fc.constantFrom(...LINES),
  target: fc.constantFrom(...TARGETS),
});

test("no sequence of commands writes into a link, or outside the one memory that it names", () => {
  const template = fresh();
  const facts = TARGETS.map(({ home, fact }) => template.json("-C", home, "search", fact).results[0].facts[0].id);
  const writtenTo = new Set<string>();
  fc.assert(
    fc.property(fc.array(step, { minLength: 25, maxLength: 25 }), (steps) => {
      const box = fresh();
      for (const [count, { at, line, target }] of steps.entries()) {
        const { home, name, module, file } = target;
        const waiting = Object.keys(everything(box)).find((path) =>
          `./${path}`.includes(`${home}/.context/inbox/candidates/trap`),
        );
        const values = {
          WORDS: `words${count}`,
          FILE: box.path(`${home}/${file}`),
          DOC: box.path(`${home}/.context/BRIEF.md`),
          MODULE: home === at ? module : `${name}:${module}`,
          FACT: facts[TARGETS.indexOf(target)],
          CANDIDATE: waiting?.match(/trap-\w+/)[0] ?? "none",
        };
        const args = line.split(" ").map((word) => word.replace(/[A-Z]{3,}/, (key) => values[key]));
        const changed = changesBy(box, () => expect(box.run(["-C", at, ...args]).stderr).not.toMatch(/\n +at /));
        const homeOf = (path: string) =>
          [LINK, ...HOMES].find((folder) => folder === "." || path.startsWith(`${folder}/`));
        // The root reads its children with their own caches.
        const homes = new Set(
          changed.filter((path) => at !== "." || !/^svc\/\w+\/.context\/cache\//.test(path)).map(homeOf),
        );
        const allowed = at === "." && home !== LINK ? [at, home] : [at];
        expect(
          [...homes].filter((one) => !allowed.includes(one)),
          `${at}: ${line}`,
        ).toEqual([]);
        const lasting = new Set(changed.filter((path) => !/\/(cache|generated)\//.test(path)).map(homeOf));
        expect(lasting.size, `${at}: ${line}`).toBeLessThan(2);
        for (const one of lasting) writtenTo.add(`${at} ${one}`);
      }
    }),
    { seed: 19, numRuns: 6, endOnFailure: true },
  );
  expect([...writtenTo]).toEqual(expect.arrayContaining([". .", ". svc/pay", "svc/pay svc/pay"]));
}, 180_000);

test("no command's example writes into a link", () => {
  const tour = new Tour();
  const box = tour.fresh();
  const changed = changesBy(box, () => {
    // Last, so that the link is there for all the others.
    for (const { example } of EXAMPLES.toSorted(
      (a, b) => Number(a.name === "link remove") - Number(b.name === "link remove"),
    )) {
      const { args, input } = tour.call(example);
      box.run(args, { input, env: args[0] === "hooks" ? QUIET : undefined });
    }
  });
  expect(changed.length).toBeGreaterThan(10);
  expect(changed.filter((path) => path.startsWith("vendor/"))).toEqual([]);
}, 180_000);
