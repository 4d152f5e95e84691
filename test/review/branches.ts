// A project with two branches, on which people run memory commands.
import { readContext } from "../../src/context/read.js";
import { statementsOf } from "../../src/context/statements.js";
import { copyOf } from "../support/fixture.js";
import type { Sandbox } from "../support/sandbox.js";
import { shop } from "./shop.js";

export const NAMES = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot"];
export const MODULES = ["auth", "cart"];

export const codeOf = (module: string, value = 1) =>
  NAMES.map((name) => `export function ${name}_${module}() {\n  return ${value};\n}\n`).join("");

/** Files a candidate, and gives its id. */
export const propose = (box: Sandbox, text: string, ...flags: string[]): string =>
  box.json("remember", text, ...(flags.length > 0 ? flags : ["--kind", "constraint", "--module", "auth"])).filed[0].id;

export const accept = (box: Sandbox, id: string) => box.cmap("inbox", "accept", id, "--reviewer", "tester");
export const add = (box: Sandbox, text: string, ...flags: string[]) => accept(box, propose(box, text, ...flags));
export const mark = (box: Sandbox, module = "auth") => box.cmap("freshness", "mark-reviewed", "--module", module);

export const statements = async (box: Sandbox) => statementsOf(await readContext(box.root));
export const texts = async (box: Sandbox, module = "auth") =>
  (await statements(box)).filter(({ modules }) => modules[0] === module).map(({ text }) => text);

export function forget(box: Sandbox, fact: string) {
  accept(box, box.json("forget", fact, "--reason", "No longer so").filed[0].id);
}

export const [FIRST, SECOND] = ["`alpha_auth` rotates the cookie", "`bravo_auth` is rate limited"];

let made: Sandbox | undefined;

/** Two modules with code, and two accepted facts in `auth`. */
export function trunk() {
  if (!made) {
    made = shop(Object.fromEntries(MODULES.map((module) => [`src/${module}/names.ts`, codeOf(module)]))).commit();
    for (const text of [FIRST, SECOND]) add(made, text);
    made.commit();
  }
  return copyOf(made.root);
}

export type Work = (box: Sandbox) => unknown;

/** Does each one's work on a branch of that name, and stays on `ours`. */
export async function branch(box: Sandbox, ours: Work, theirs: Work) {
  box.commit("Base");
  for (const [name, work] of Object.entries({ theirs, ours })) {
    box.git("checkout", "-q", "-b", name, "main");
    await work(box);
    box.commit(name);
  }
  return box;
}

/** Whether git did it with no conflict. */
export function isClean(box: Sandbox, ...command: string[]) {
  try {
    box.git(...(command.length > 0 ? command : ["merge", "--no-edit", "theirs"]));
    return true;
  } catch (error) {
    if (unmerged(box).length === 0) throw error;
    return false;
  }
}

export const unmerged = (box: Sandbox) => box.git("diff", "--name-only", "--diff-filter=U").split("\n").filter(Boolean);
