import fs from "node:fs";
import { expect, test } from "vitest";
import { agent, tool } from "../hosts/support.js";
import { ids, moduleDoc } from "../support/shop.js";
import { constraints, copies, linked } from "./support.js";

const fresh = copies(linked);
const APP = ["-C", "app"];

test("a link's general and glob-scoped facts and its decisions hold here, under its name", () => {
  const box = fresh();
  const { text, facts } = box.json(...APP, "why", "db/001.sql");
  expect(text).toMatch(/Secrets come from the vault.*from org/);
  expect(text).toMatch(/Migrations are reversible.*from org/);
  expect(text).toContain("Store times in UTC");
  expect(facts.map(({ origin }) => origin)).toEqual(["org", "org", "org"]);
  // A plain path is one of the link's own files.
  expect(box.cmap(...APP, "why", "src/cart.ts")).not.toMatch(/Migrations|entry point/);
  expect(box.cmap(...APP, "brief", "fix the basket")).toContain("Secrets come from the vault");
  expect(box.json(...APP, "search", "vault").results[0]).toMatchObject({
    origin: "org",
    path: "../org/.context/BRIEF.md",
  });
});

test("hooks tell a link's facts", () => {
  const box = fresh();
  const { told } = agent(box, "claude", "assist", { cwd: box.path("app") });
  expect(told("SessionStart")).toContain("Secrets come from the vault");
  expect(told("PreToolUse", tool("Read", { file_path: "db/001.sql" }))).toContain("Migrations are reversible");
  expect(told("PreToolUse", tool("Read", { file_path: "src/cart.ts" }))).toMatch(
    /depends on module org:auth[^]*five minutes/,
  );
});

test("a link's candidates are never shown, and its commands never run", () => {
  const box = fresh();
  for (const line of ["why db/001.sql", "search guess", "inbox list"])
    expect(box.cmap(...APP, ...line.split(" "))).not.toContain("waiting guess");
  expect(box.json(...APP, "route", "basket token").verifyCommands).toEqual([]);
  expect(box.json(...APP, "finish", "--changed", "src/cart.ts", "--run", "--required").results).toEqual([]);
});

test("a relation into a link is context, and brings that module's constraints alone", () => {
  const box = fresh();
  const route = box.json(...APP, "route", "basket token");
  expect(ids(route.modules)).toEqual(["cart"]);
  expect(route.contextModules[1]).toMatchObject({ id: "org:auth", origin: "org", source: "related" });
  const text = box.cmap(...APP, "why", "src/cart.ts");
  expect(text).toContain("Tokens last five minutes");
  expect(text).not.toContain("signer");
  expect(box.cmap(...APP, "graph", "explain", "cart")).toContain("org:auth");
  expect(box.json(...APP, "graph", "export").modules).toEqual(["cart", "org:auth"]);
});

test.each([
  ["org:atuh", '"org" has no module called "atuh". Did you mean "auth"?'],
  ["ogr:auth", 'No link or nested memory is called "ogr".'],
])("verify refuses a relation to %s", (target, message) => {
  const box = fresh();
  expect(box.json(...APP, "verify").issues).toEqual([]);
  box.write({ "app/.context/modules/cart.md": box.read("app/.context/modules/cart.md").replace("org:auth", target) });
  const [first] = box.json(...APP, "verify").issues;
  expect(first).toMatchObject({
    level: "error",
    code: "unknown-relation-target",
    message: expect.stringContaining(message),
  });
});

test("a relation across can be proposed and accepted", () => {
  const box = fresh();
  const operations = ["org:auth", "org:nothing"].map((to) => ({
    op: "relation.candidate.add",
    summary: "Seen",
    from: "cart",
    to,
    relation: "reads_from",
  }));
  const input = JSON.stringify({ schema: "cmap.relation_patch.v1", operations });
  box.write({ "app/patch.json": input });
  expect(box.json(...APP, "relate", "ingest", "--from", "patch.json", "--write-inbox").filed).toHaveLength(1);
  box.cmap(...APP, "inbox", "accept", "--all", "--reviewer", "t");
  expect(box.cmap(...APP, "graph", "explain", "cart")).toMatch(/reads_from org:auth/);
});

test("a link that is not on this machine is one warning, and the graph is the same", () => {
  const box = fresh();
  box.remove("org");
  for (const line of [
    "route basket",
    "brief basket",
    "why src/cart.ts",
    "pack basket",
    "search cents",
    "finish",
    "link list",
  ])
    expect(box.json(...APP, ...line.split(" ")).warnings, line).toEqual([
      expect.stringContaining('"org" is not on this machine'),
    ]);
  expect(box.json(...APP, "verify")).toMatchObject({
    passed: true,
    issues: [{ code: "link-missing", level: "warning" }],
  });
  expect(box.json(...APP, "verify", "--base", "HEAD").issues).toMatchObject([{ code: "link-missing" }]);
  expect(box.run([...APP, "graph", "build", "--check"]).status).toBe(0);
  expect(agent(box, "claude", "assist", { cwd: box.path("app") }).told("SessionStart")).toContain(
    "not on this machine",
  );
});

test("two projects may link each other, and a link's own links are not followed", () => {
  const box = fresh().write({ "third/.context/BRIEF.md": `# Third\n\n${constraints("Far away rule.")}` });
  box.cmap("-C", "org", "link", "add", "app", "../app");
  box.cmap("-C", "org", "link", "add", "third", "../third");
  expect(box.cmap("-C", "org", "why", "src/tokens.ts")).toContain("Far away rule");
  const text = box.cmap(...APP, "why", "src/cart.ts");
  expect(text.match(/whole cents/g)).toHaveLength(1);
  expect(text).not.toContain("Far away rule");
});

test("a symlink that leaves a link is not read", () => {
  const box = fresh().write({
    "private.md": moduleDoc("leak", "", constraints("Private words.\n  - Applies to: `**`")),
  });
  fs.symlinkSync(box.path("private.md"), box.path("org/.context/modules/leak.md"));
  expect(box.cmap(...APP, "why", "src/cart.ts") + box.cmap(...APP, "search", "private")).not.toContain("Private words");
  expect(box.json(...APP, "verify").issues).toMatchObject([{ code: "link-unreadable" }]);
});

test("an installed package can be linked through a package manager's symlink", () => {
  const box = fresh();
  box.cmap(...APP, "link", "remove", "org");
  fs.mkdirSync(box.path("app/node_modules/@acme"), { recursive: true });
  fs.symlinkSync(box.path("org"), box.path("app/node_modules/@acme/rules"));
  box.cmap(...APP, "link", "add", "org", "node_modules/@acme/rules");
  expect(box.json(...APP, "link", "list").links).toEqual([
    { name: "org", path: "node_modules/@acme/rules", present: true, modules: 1, facts: 5, decisions: 1 },
  ]);
});

test("link add and remove keep the rest of the policy, and refuse what cannot work", () => {
  const policy = "# Ours.\r\nversion: 2 # stays\r\n";
  const box = fresh().write({ "app/.context/policy.yml": policy });
  const codeOf = (...args: string[]) => box.json(...APP, "link", ...args).error?.code;
  expect(codeOf("add", "org", "../nowhere")).toBe("no-memory-there");
  for (const [name, path] of [
    ["a:b", "../org"],
    ["root", "../org"],
    ["me", "."],
  ])
    expect(codeOf("add", name, path)).toBe("bad-usage");
  expect(codeOf("remove", "org")).toBe("unknown-link");
  expect(box.cmap(...APP, "link", "add", "org", "../org", "--dry-run")).toContain('+  org: "../org"');
  expect(codeOf("add", "org", "../org/.context/")).toBeUndefined();
  expect(codeOf("add", "other", "../org")).toBe("link-exists");
  expect(box.json(...APP, "link", "remove", "org").warnings).toEqual([expect.stringContaining("still names org:auth")]);
  expect(box.read("app/.context/policy.yml")).toBe(policy);
});

test("exports and reports for CI hold a link's text only when asked", () => {
  const box = fresh();
  const finish = [...APP, "finish", "--changed", "db/001.sql,src/cart.ts", "--format"];
  const words = /vault|reversible|UTC|five minutes/i;
  for (const format of ["markdown", "github"]) {
    expect(box.cmap(...finish, format)).not.toMatch(words);
    expect(box.cmap(...finish, format, "--links")).toContain("vault");
  }
  for (const line of ["view export", "obsidian export", "rules export --host claude"])
    box.cmap(...APP, ...line.split(" "));
  const written = () => Object.values(box.snapshot(/^org|\.git\/|\/cache\//)).join();
  expect(written()).not.toMatch(/come from the vault|reversible|five minutes/);
  box.cmap(...APP, "rules", "export", "--host", "claude", "--links");
  expect(written()).toMatch(/come from the vault/);
  expect(written()).not.toMatch(/five minutes|entry point exports/);
});

test("a link that is typed loosely is read, and one that cannot be is a warning", () => {
  const box = fresh();
  const whyWith = (policy: string) =>
    box.write({ "app/.context/policy.yml": policy }).json(...APP, "why", "db/001.sql");
  for (const policy of ["\uFEFFlinks:\r\n  org: ..\\org\\\r\n", "links: {org: ../org/.context}"])
    expect(whyWith(policy).text, policy).toContain("vault");
  for (const policy of ["links:\n  - ../org\n", "links:\n  org:\n", "links: ../org\n", "links:\n  my org: ../org\n"])
    expect(whyWith(policy).warnings, policy).toEqual([expect.stringContaining("A link cannot be read")]);
});

test("a mistake anywhere in the policy that loses a link is a warning", () => {
  const box = fresh();
  const warningsWith = (policy: string) =>
    box.write({ "app/.context/policy.yml": policy }).json(...APP, "why", "db/001.sql").warnings;
  for (const policy of ["links:\n\torg: ../org\n", "roles: 5\nlinks: {org: ../org}\n", "link:\n  org: ../org\n"])
    expect(warningsWith(policy), policy).toEqual([expect.stringContaining("A link cannot be read")]);
  expect(warningsWith("# No links yet.\nroles: [\n")).toEqual([]);
});

test("a missing link is a warning in the graph's answers and on a page that asks for it", () => {
  const box = fresh();
  box.remove("org");
  for (const line of ["graph explain cart", "view export --links"])
    expect(box.json(...APP, ...line.split(" ")).warnings, line).toEqual([expect.stringContaining("not on this")]);
});

test("a project that links itself, through a shared policy, means itself by that name", () => {
  const box = fresh().write({
    "org/.context/policy.yml": "links: {org: ../org}\n",
    "org/.context/modules/sso.md": moduleDoc("sso", "relations:\n  depends_on: [org:auth]"),
  });
  expect(box.json("-C", "org", "link", "list").links).toMatchObject([{ name: "org", present: true }]);
  expect(box.cmap("-C", "org", "graph", "explain", "sso")).toContain("sso depends_on auth");
});

test("a broken doc in a link is a warning, and no reason to delete the relation to it", () => {
  const box = fresh().write({ "org/.context/modules/auth.md": "---\npaths: [src\n---\n" });
  expect(box.json(...APP, "verify")).toMatchObject({ passed: true, issues: [{ code: "link-unreadable" }] });
});

test("search goes on where a link's whole memory is a symlink that leaves it", () => {
  const box = fresh();
  fs.renameSync(box.path("org/.context"), box.path("elsewhere"));
  fs.symlinkSync(box.path("elsewhere"), box.path("org/.context"));
  const { results, warnings } = box.json(...APP, "search", "cents vault");
  expect(results).toMatchObject([{ module: "cart" }]);
  expect(warnings.join()).toContain("../org/.context/BRIEF.md");
});

test("strict hooks refuse an edit of a link's reviewed files, and of no other file outside", () => {
  const box = fresh();
  const { send } = agent(box, "claude", "strict", { cwd: box.path("app") });
  const decisionOn = (file: string) =>
    send("PreToolUse", tool("Write", { file_path: box.path(file) }))?.hookSpecificOutput.permissionDecision;
  expect(decisionOn("org/.context/BRIEF.md")).toBe("deny");
  for (const file of ["org/src/tokens.ts", "other/.context/BRIEF.md"]) expect(decisionOn(file)).toBeUndefined();
});

test("finish says whose fact each is", () => {
  expect(fresh().cmap(...APP, "finish", "--changed", "src/cart.ts")).toContain("vault. (from org; the whole project)");
});
