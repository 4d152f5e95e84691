import { expect, it } from "vitest";
import { nearest } from "../../src/platform/suggest.js";
import { shop } from "../support/shop.js";

const box = shop().commit();

it.each([
  "graph export --module biling",
  "remember Cents --kind trap --module biling",
  "forget abcd --reason Old --module biling",
  "inbox list --module auth,biling",
  "inbox list --rejected --module biling",
  "inbox accept --all --reviewer test --module biling",
  "inbox review --module biling",
  "relate request --from biling",
  "relate request --to biling",
  "evidence append --module biling --file package.json --summary Checked",
  "evidence list --module biling",
  "module rename biling invoices",
  "module merge auth biling",
  "module remove biling",
  "freshness review --module biling",
  "freshness mark-reviewed --reviewer test --module biling",
])("cmap %s suggests the nearest module", (line) => {
  const { status, stderr } = box.run(line.split(" "));
  expect(stderr).toContain('No module is called "biling". Did you mean "billing"?');
  expect(status).toBeGreaterThan(0);
});

it.each(["graph explain", "obsidian open"])("cmap %s suggests it too, and exits 0 as cmap 0.2 did", (command) => {
  expect(box.cmap(...command.split(" "), "biling")).toContain('Did you mean "billing"?');
});

it.each([
  ["zsh", ["bash", "zsh-completions"], "zsh-completions"],
  ["zsh", ["zsh-completions", "bash"], "zsh-completions"],
  ["auht", ["auht-legacy", "aught"], "aught"],
])("%s among %j means %s: a part of a name beats two slips, but not one", (typed, known, meant) => {
  expect(nearest(typed, known)).toBe(meant);
});

it("the inbox is filtered by a module that is only proposed, or has no candidates", () => {
  const adopted = shop({ "src/cart/a.ts": "", "src/cart/b.ts": "", "src/cart/c.ts": "" });
  adopted.cmap("propose", "modules");
  const [{ module }] = adopted.json("inbox", "list", "--type", "module").candidates;
  expect(adopted.json("inbox", "list", "--module", module.toUpperCase()).candidates).not.toEqual([]);
  expect(adopted.json("inbox", "list", "--module", `${module}x`).error.message).toContain(`mean "${module}"`);
  expect(box.json("inbox", "list", "--module", "db").candidates).toEqual([]);
});

it.each([
  ["inbox acept", "accept"],
  ["code calers", "callers"],
  ["checkpoint wirte --do-not-redo Waiting", "write"],
  ["update rolback", "rollback"],
  ["hooks ingset", "ingest"],
  ["brief login --budgte 500", "--budget"],
])("cmap %s suggests %s", (line, meant) => {
  const { status, stderr } = box.run(line.split(" "));
  expect(stderr).toMatch(new RegExp(`Did you mean.*${meant}`));
  expect(status).toBe(2);
});
