#!/usr/bin/env node
// How the cost of `inbox accept --all` grows: 500 candidates against one, in three shapes of inbox.
//
//   node bench/accept.mjs [ROUNDS]
//
// It compares CPU time, so that other work on the machine counts for little, and fails over a ratio of 10.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const MANY = 500;
const MODULES = 50;
const MOST = 10;
const rounds = Number(process.argv[2] ?? 3);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cmap-accept-"));
const meter = path.join(scratch, "meter.cjs");

const KINDS = [
  (module, at) => ({ op: "module.alias.add", fields: { module, alias: `word ${at}` } }),
  (module, at) => ({ op: "constraint.add", fields: { module, text: `Rule ${at} holds for \`thing${at}\`.` } }),
  (module, at) => ({ op: "trap.add", fields: { module, text: `Case ${at} fails quietly.` } }),
  (module, at) => ({ op: "decision.record", fields: { module, text: `Take option ${at}. It is simpler.` } }),
  (module, at) => ({
    op: "module.relation.add",
    fields: { module, relation: at % 2 ? "renders" : "tests", to: `m${(at + 1 + Math.floor(at / MODULES)) % MODULES}` },
  }),
];

const SHAPES = {
  "five kinds over 50 modules": (at) => KINDS[Math.floor(at / MODULES) % KINDS.length](`m${at % MODULES}`, at),
  "constraints of one module": (at) => KINDS[1]("m0", at),
  "new modules": (at) => ({
    op: "module.add",
    fields: { module: `new${at}`, paths: [`src/m${at % MODULES}/*${at}.ts`] },
  }),
};

function cmap(cwd, args, input) {
  return JSON.parse(
    execFileSync(process.execPath, ["-r", meter, CLI, ...args, "--json"], {
      cwd,
      input,
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }),
  );
}

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

function makeProject() {
  const root = path.join(scratch, "project");
  for (let at = 0; at < MODULES; at++) {
    write(path.join(root, `src/m${at}/index.ts`), "export {};\n");
    write(
      path.join(root, `.context/modules/m${at}.md`),
      `---\ncontext_type: module\npaths: [src/m${at}]\n---\n# m${at}\n`,
    );
  }
  cmap(root, ["init", "--auto"]);
  return root;
}

/** Milliseconds of CPU to accept `count` candidates, with a warm cache. */
function measure(project, shape, count) {
  const root = fs.mkdtempSync(path.join(scratch, "run-"));
  fs.cpSync(project, root, { recursive: true });
  const operations = Array.from({ length: count }, (_, at) => shape(at));
  cmap(
    root,
    ["update", "--write-inbox"],
    JSON.stringify({ schema: "cmap.map_patch.v2", summary: "Bench", operations }),
  );
  const { accepted } = cmap(root, ["inbox", "accept", "--all", "--reviewer", "bench"]);
  if (accepted.length !== count) throw new Error(`Accepted ${accepted.length} of ${count}.`);
  const { user, system } = JSON.parse(fs.readFileSync(`${meter}.json`, "utf8"));
  return (user + system) / 1000;
}

try {
  write(
    meter,
    'process.on("exit", () => require("fs").writeFileSync(`${__filename}.json`, JSON.stringify(process.cpuUsage())));',
  );
  const project = makeProject();
  for (const [name, shape] of Object.entries(SHAPES)) {
    const runs = Array.from({ length: rounds }, () => [measure(project, shape, 1), measure(project, shape, MANY)]);
    const [one, many] = [0, 1].map((side) => Math.min(...runs.map((run) => run[side])));
    console.log(
      `${name}: 1 in ${one.toFixed(0)} ms, ${MANY} in ${many.toFixed(0)} ms, ratio ${(many / one).toFixed(1)}`,
    );
    if (many / one > MOST) process.exitCode = 1;
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
