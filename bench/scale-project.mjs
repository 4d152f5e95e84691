// The synthetic project of bench/scale.mjs: a tree of modules, each of twenty files that import their neighbours.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CLI } from "./ratio.mjs";

const MODULES = 50;
const FILES_PER_MODULE = 20;
const CANDIDATES_PER_MODULE = 10;

const range = (count) => Array.from({ length: count }, (_, at) => at);
const parentOf = (module) => (module - 1) >> 1;

export const sourcePath = (module, file) => `src/m${module}/part${file}${file >= 17 ? ".test" : ""}.ts`;

function source(module, file) {
  const [from, part] = file > 0 ? [module, Math.min(file - 1, 16)] : [parentOf(module), 3];
  const callee = from < 0 ? "Math.abs" : `step${from}x${part}`;
  const methods = range(8).map(
    (n) => `  /** Applies rule ${n} of topic${module}. */
  rule${n}(amounts: number[]): number {
    const kept = amounts.filter((amount) => amount > ${n}).map((amount) => ${callee}(amount));
    return kept.reduce((sum, amount) => sum + amount, this.base);
  }`,
  );
  return `${from < 0 ? "" : `import { ${callee} } from "../m${from}/part${part}";\n`}
export class Ledger${module}x${file} {
  constructor(private readonly base: number) {}
${methods.join("\n")}
}

export function step${module}x${file}(amount: number): number {
  return new Ledger${module}x${file}(amount).rule${file % 8}([amount]);
}
`;
}

function moduleDoc(module) {
  const keywords = range(60).map((n) => `word${(module * 37 + n * 101) % 5000}`);
  const facts = (kind) =>
    range(4).map((n) => `- \`step${module}x${n}\` has ${kind} number ${n}: amounts of topic${module} stay whole.`);
  return `---
context_type: module
module: m${module}
paths: [src/m${module}]
aliases: [topic${module}]
keywords: [${keywords.join(", ")}]
relations:
  depends_on: [${module > 0 ? `m${parentOf(module)}` : ""}]
---
# Module: m${module}

## Purpose

Keeps the ledgers of topic${module}.

## Constraints

${facts("constraint").join("\n")}

## Traps

${facts("trap").join("\n")}
`;
}

/** Writes and commits the project at `size` times the base, and gives its root. */
export function generateProject(root, size) {
  const write = (name, text) => {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  };
  const run = (program, args, input) =>
    execFileSync(program, args, { cwd: root, input, stdio: ["pipe", "ignore", "pipe"] });
  const modules = range(MODULES * size);
  write("package.json", '{ "name": "scale", "scripts": { "test": "vitest run" } }\n');
  for (const module of modules) {
    write(`.context/modules/m${module}.md`, moduleDoc(module));
    for (const file of range(FILES_PER_MODULE)) write(sourcePath(module, file), source(module, file));
  }
  const operations = modules.flatMap((module) =>
    range(CANDIDATES_PER_MODULE).map((n) => ({
      op: "module.alias.add",
      summary: "Seen in a task",
      fields: { module: `m${module}`, alias: `name${module}x${n}` },
    })),
  );
  run(process.execPath, [CLI, "init", "--auto"]);
  run(
    process.execPath,
    [CLI, "update", "--agent", "--write-inbox"],
    JSON.stringify({ schema: "cmap.map_patch.v2", summary: "Aliases", operations }),
  );
  run("git", ["init", "-q"]);
  // So many objects would start a repack in the background, which loads the machine and races the clean-up.
  run("git", ["config", "gc.auto", "0"]);
  run("git", ["add", "-A"]);
  run("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Start"]);
  return root;
}
