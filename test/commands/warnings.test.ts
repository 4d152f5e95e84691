// With one module doc broken, every command's example either stops, reports it as a finding, or warns.
import { beforeAll, expect, it } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { EXAMPLES, Tour } from "../support/tour.js";

const BROKEN = ".context/modules/broken.md";
const CHECKS = ["verify", "drift", "drift check", "doctor", "codex guard", "codex finish"];
/** These cannot do their work without every doc. */
const REFUSING = ["module rename", "module merge", "module remove", "adopt", "propose", "graph build", "rules export"];
/** These have no use for a module's doc, or with this example none. */
const SILENT =
  /^(resolve|drift migrate|cp delete|checkpoint( restore)?|status|(log|idea) add|policy validate|init|migrate|version|view open|(un)?install|bootstrap|skill export|hooks (render|test))$/;
/** One reads stdin, and one lowers the priority of its process. */
const IN_OWN_PROCESS = ["hooks ingest", "hooks warm"];

let tour: Tour;
/** Serves until a command changes it, so that its caches are seldom built again. */
let box: Sandbox;
let untouched: string;
beforeAll(() => {
  tour = new Tour();
  tour.base.write({ [BROKEN]: "---\npaths: [src/broken\n---\n" });
  box = tour.fresh();
  untouched = JSON.stringify(box.snapshot());
});

function runExample(example: string, ...flags: string[]) {
  const { stdout, stderr } = box.run([...tour.call(example).args, "-C", box.root, ...flags]);
  if (JSON.stringify(box.snapshot()) !== untouched) box = tour.fresh();
  return { stdout, warned: stderr.match(/^warning: .*\n( .*\n)*/gm) ?? [] };
}

it.each(EXAMPLES.filter(({ name }) => !IN_OWN_PROCESS.includes(name)))("$name", ({ name, example }) => {
  const { error, warnings, ...rest } = JSON.parse(runExample(example, "--json").stdout);
  if (REFUSING.includes(name)) return expect(error.path).toBe(BROKEN);
  expect(error).toBeUndefined();
  const text = runExample(example);
  expect(text.warned).toEqual(warnings.map((warning: string) => `warning: ${warning}\n`));
  expect(text.stdout).not.toMatch(/^warning: /m);
  if (CHECKS.includes(name)) return expect(JSON.stringify(rest)).toContain(BROKEN);
  const skipped = warnings.filter((warning: string) => warning.startsWith(`Skipped ${BROKEN}:`));
  expect(skipped).toHaveLength(SILENT.test(name) ? 0 : 1);
});

it("a reply to a host gains no key", () => {
  const { stdout } = tour.base.run(["hooks", "ingest", "--event", "Stop", "--mode", "observe", "--json"]);
  expect(JSON.parse(stdout)).toEqual({});
});
