import { expect, test } from "vitest";
import { wordsOf } from "../../src/commands/command.js";
import { COMMANDS } from "../../src/commands/index.js";
import { Sandbox } from "../support/sandbox.js";

const box = new Sandbox();
const listed = (help) => [...help.matchAll(/^ {2}([a-z]\S*).* {2}[A-Za-z]/gm)].map(([, name]) => name);

test.each([[[]], [["--help"]], [["help"]]])("cmap %j shows a dozen commands, and where the rest are", (args) => {
  const help = box.cmap(...args);
  expect(listed(help)).toHaveLength(12);
  expect(help).toContain("cmap help --all");
});

test.each([[["help", "--all"]], [["--help", "--all"]]])("cmap %j shows every command", (args) => {
  const all = new Set(COMMANDS.map((spec) => wordsOf(spec)[0]));
  expect(listed(box.cmap(...args)).sort()).toEqual([...all, "help"].sort());
});

test("a command that the short help leaves out has its own help, and is suggested for a typo", () => {
  expect(box.cmap("help", "route")).toMatch(/^Usage: cmap route[^]*--max-context/);
  expect(box.run(["reconsile"]).stderr).toContain("Did you mean reconcile?");
});

test.each(["--dry-run", "-h"])("a person's command does not take %s for an option's value, and run", (flag) => {
  const { status, stderr } = box.run(["inbox", "accept", "--all", "--reviewer", flag]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`--reviewer needs a value, but ${flag} follows it.`)]);
});

test.each([
  ["remember", "Totals are in cents.", "--when"],
  ["inbox", "reject", "trap-3fa9c1d2e0", "--reason"],
  ["checkpoint", "write", "--next", "Add a test", "--task"],
])("%s does not take --dry-run or --help for an option's value, and write", (...words) => {
  for (const flag of ["--dry-run", "--help"]) {
    const { status, stderr } = box.run([...words, flag]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${words.at(-1)} needs a value, but ${flag}`)]);
  }
});

test("help takes a subcommand, runs nothing, and names a typo", () => {
  expect(box.cmap("help", "inbox", "accept")).toMatch(/^Usage: cmap inbox accept/);
  expect(box.cmap("-C", ".", "help", "checkpoint", "write", "--task")).toMatch(/^Usage: cmap checkpoint write/);
  expect(box.run(["help", "breif"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean brief?"),
  });
});

test("an empty list of choices is refused, as from a variable that is not set", () => {
  expect(box.run(["install", "--host", ""])).toMatchObject({ status: 2, stderr: expect.stringContaining("claude") });
});
