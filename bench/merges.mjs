#!/usr/bin/env node
// Which ordinary pairs of branches conflict under plain git, and which of those `cmap resolve` leaves to a person.
//
//   node bench/merges.mjs [CLI]
//
// CLI is another build's cli.js, such as an earlier release's. It writes the branches, and this build resolves them.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const OWN = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const CLI = path.resolve(process.argv[2] ?? OWN);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cmap-merges-"));
const trunk = path.join(scratch, "trunk");
let cwd = trunk;

const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const git = (...args) => run("git", ...args);
const cmap = (...args) => JSON.parse(run(process.execPath, CLI, ...args, "--json"));
const commit = () => [git("add", "-A"), git("commit", "-qm", "Work")];
const unmerged = () => git("diff", "--name-only", "--diff-filter=U").split("\n").filter(Boolean);

const file = (text, kind = "constraint", module = "auth") =>
  cmap("remember", text, "--kind", kind, "--module", module).filed[0].id;
const accept = (id) => cmap("inbox", "accept", id, "--reviewer", "bench");
const add = (...fact) => accept(file(...fact));
const mark = (module) => cmap("freshness", "mark-reviewed", "--module", module);
const oldFact = () => cmap("why", "src/auth/index.ts").modules[0].constraints.at(-1).id;
const correct = (text) => accept(cmap("remember", text, "--replaces", oldFact()).filed[0].id);

fs.mkdirSync(trunk);
for (const module of ["auth", "cart", "db", "mail", "pay"]) {
  fs.mkdirSync(path.join(trunk, "src", module), { recursive: true });
  const code = ["open", "close", "retry"].map((verb) => `export function ${verb}_${module}() {}\n`);
  const uses = module === "auth" ? 'import "../cart/index";\n' : "";
  fs.writeFileSync(path.join(trunk, "src", module, "index.ts"), uses + code.join(""));
}
git("init", "-qb", "main");
git("config", "user.name", "Bench");
git("config", "user.email", "bench@example.com");
cmap("init", "--auto");
for (const module of ["auth", "cart", "db"]) cmap("add-module", module, "--path", `src/${module}`);
add("`close_auth` ends the session");
const waiting = file("Sessions last an hour");
commit();

/** What each branch does. With one entry, both do it, the second with `other` set. */
const CASES = {
  "a fact each, in two modules": [() => add("`open_auth` is slow"), () => add("`open_cart` is slow", "trap", "cart")],
  "a constraint and a trap in one module": [() => add("`open_auth` is slow"), () => add("`retry_auth` races", "trap")],
  "two constraints in one module": [(other) => add(other ? "`open_auth` is slow" : "`retry_auth` races")],
  "two decisions on one module": [(other) => add(other ? "Keep `open_auth`" : "Drop `retry_auth`", "decision")],
  "a fact, and a review of its module": [() => add("`open_auth` is slow"), () => mark("auth")],
  "reviews of two modules": [(other) => mark(other ? "auth" : "cart")],
  "two reviews of one module": [() => mark("auth")],
  "aliases of two modules": [(other) => (other ? add("login", "alias") : add("basket", "alias", "cart"))],
  "two aliases of one module": [(other) => add(other ? "login" : "logon", "alias")],
  "two new modules": [(other) => cmap("add-module", other ? "mail" : "pay", "--path", other ? "src/mail" : "src/pay")],
  "one empties the inbox, one files": [() => accept(waiting), () => file("Carts never expire", "trap", "cart")],
  "both run propose": [() => cmap("propose")],
  "both file the same fact": [() => file("Tokens are signed")],
  "a fact forgotten, and one added below it": [
    () => accept(cmap("forget", oldFact(), "--reason", "Untrue").filed[0].id),
    () => add("`open_auth` is slow"),
  ],
  "a module renamed, and a fact added to it": [
    () => cmap("module", "rename", "auth", "account"),
    () => add("`open_auth` is slow"),
  ],
  "two log entries": [(other) => cmap("log", "add", other ? "Fixed login" : "Fixed totals")],
  "two checkpoints": [(other) => cmap("checkpoint", "write", "--task", other ? "Login" : "Cart", "--next", "Test")],
  "two corrections of one fact": [
    (other) => correct(other ? "`close_auth` ends all sessions" : "`close_auth` logs out"),
  ],
  "an accept and a reject": [() => accept(waiting), () => cmap("inbox", "reject", waiting, "--reason", "Untrue")],
};

const counts = { git: 0, resolve: 0 };
for (const [at, [name, [first, second = first]]] of Object.entries(CASES).entries()) {
  fs.cpSync(trunk, (cwd = path.join(scratch, String(at))), { recursive: true });
  for (const [other, work] of [first, second].entries()) {
    git("checkout", "-qb", `branch${other}`, "main");
    work(other);
    commit();
  }
  spawnSync("git", ["merge", "branch0"], { cwd });
  const conflicts = unmerged();
  spawnSync(process.execPath, [OWN, "resolve"], { cwd });
  const left = unmerged();
  counts.git += Number(conflicts.length > 0);
  counts.resolve += Number(left.length > 0);
  const verdict = left.length > 0 ? "a person" : conflicts.length > 0 ? "resolve" : "git";
  console.log(`${name.padEnd(44)}${verdict.padEnd(10)}${conflicts.map((one) => path.basename(one)).join(" ")}`);
}
console.log(
  `\nOf ${Object.keys(CASES).length}: ${counts.git} conflict under plain git, ${counts.resolve} after resolve.`,
);
fs.rmSync(scratch, { recursive: true });
