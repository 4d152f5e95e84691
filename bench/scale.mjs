// Generates a project of 1,000 source files, 50 modules and 500 candidates, and one ten times that, and
// prints how each command's time and memory grow from the one to the other.
//
//   node bench/scale.mjs [PATTERN]     only the commands whose name matches
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CLI, median, ratiosToNode } from "./ratio.mjs";
import { generateProject, sourcePath } from "./scale-project.mjs";

const TASK = "fix the rounding in topic7 when step7x3 overflows";
const FILE = sourcePath(7, 3);
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak="+process.resourceUsage().maxRSS))';

const dropCache = (root) => rmSync(path.join(root, ".context/cache"), { recursive: true, force: true });
const editFile = (root) => appendFileSync(path.join(root, FILE), `export const added${Date.now()} = 1;\n`);

/** `before` runs ahead of each measurement, and makes it a single run. The others are the median of three. */
const CASES = {
  "route, cold": { args: ["route", TASK], before: dropCache },
  "code index, cold": { args: ["code", "status"], before: dropCache },
  "code locate, cold": { args: ["code", "locate", TASK], before: () => {} },
  route: { args: ["route", TASK] },
  brief: { args: ["brief", TASK] },
  pack: { args: ["pack", TASK] },
  why: { args: ["why", FILE] },
  search: { args: ["search", "topic7"] },
  verify: { args: ["verify", "--coverage"] },
  "verify --drift": { args: ["verify", "--drift"] },
  "graph build": { args: ["graph", "build"] },
  "code find": { args: ["code", "find", "step7x3"] },
  "code find, after an edit": { args: ["code", "find", "step7x3"], before: editFile },
  "code callers, first": { args: ["code", "callers", "step7x3"], before: () => {} },
  "code affected": { args: ["code", "affected", FILE] },
  "code map": { args: ["code", "map"] },
  finish: { args: ["finish"] },
  "checkpoint write": { args: ["checkpoint", "write", "--task", TASK, "--next", "Test it"] },
  remember: { args: ["remember", "Totals are in cents", "--kind", "trap", "--file", FILE] },
  "inbox list": { args: ["inbox", "list"] },
  "view export": { args: ["view", "export", "--include-support"], before: () => {} },
  "obsidian export": { args: ["obsidian", "export"], before: () => {} },
  "inbox accept --all": { args: ["inbox", "accept", "--all", "--reviewer", "bench"], before: () => {} },
  propose: { args: ["propose"], before: () => {} },
};

function measure(root, { args, before }) {
  const once = () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, CLI, ...args], {
      cwd: root,
      maxBuffer: 1 << 30,
    });
    if (status !== 0) throw new Error(`cmap ${args.join(" ")} exited ${status}: ${stderr}`);
    return { ms: performance.now() - start, mb: Number(/peak=(\d+)/.exec(stderr)[1]) / 1024 };
  };
  (before ?? once)(root);
  const runs = Array.from({ length: before ? 1 : 3 }, once);
  return { ms: median(runs.map(({ ms }) => ms)), mb: median(runs.map(({ mb }) => mb)) };
}

function hookRatios(cwd) {
  execFileSync(process.execPath, [CLI, "install", "--host", "claude", "--hooks", "assist"], { cwd, stdio: "ignore" });
  let session = 0;
  const hook = {
    command: [process.execPath, CLI, "hooks", "ingest", "--host", "claude", "--mode", "assist"],
    cwd,
    // A new session each time, or the hook would rightly say nothing.
    get input() {
      const payload = {
        hook_event_name: "PreToolUse",
        tool_name: "Read",
        tool_input: { file_path: path.join(cwd, FILE) },
      };
      return JSON.stringify({ ...payload, session_id: `s${session++}`, cwd });
    },
  };
  return ratiosToNode({ route: { command: [process.execPath, CLI, "route", TASK], cwd }, "file hook": hook });
}

const scratch = mkdtempSync(path.join(tmpdir(), "cmap-scale-"));
try {
  const [small, large] = [1, 10].map((size) => generateProject(path.join(scratch, `x${size}`), size));
  const rows = {};
  for (const [name, each] of Object.entries(CASES).filter(([name]) => new RegExp(process.argv[2] ?? "").test(name))) {
    const [a, b] = [measure(small, each), measure(large, each)];
    const growth = (key) => Number((b[key] / a[key]).toFixed(1));
    rows[name] = {
      "small ms": a.ms | 0,
      "large ms": b.ms | 0,
      "time ×": growth("ms"),
      "large MB": b.mb | 0,
      "memory ×": growth("mb"),
    };
  }
  console.table(rows);
  console.table(hookRatios(large));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
