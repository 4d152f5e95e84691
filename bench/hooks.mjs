// The installed hook command, run by a shell from a subfolder, and a warm MCP `brief`, as ratios to `node -e 0`.
//
//   node bench/hooks.mjs PROJECT [RUNS]     a copy of an adopted repository; only its ignored folders are written
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI, median, ratiosToNode, timeOnce } from "./ratio.mjs";

if (!process.argv[2]) throw new Error("usage: node bench/hooks.mjs PROJECT [RUNS]");
const root = path.resolve(process.argv[2]);
const runs = Number(process.argv[3] ?? 21);
const cmap = (...args) => JSON.parse(execFileSync(process.execPath, [CLI, ...args, "--json"], { cwd: root }));

const bin = fs.mkdtempSync(path.join(os.tmpdir(), "cmap-bench-"));
fs.symlinkSync(CLI, path.join(bin, "cmap"));
const settings = cmap("hooks", "render", "--host", "claude", "--out", ".context/out/bench-hooks.json").path;
const { command } = JSON.parse(fs.readFileSync(path.join(root, settings), "utf8")).hooks.Stop[0].hooks[0];

// The most central declaration stands for what an agent works on.
const [symbol] = cmap("code", "symbols").symbols;
const file = path.join(root, symbol.path);
const task = `Fix the error that ${symbol.name} throws in ${symbol.path}`;
// Without its index, a prompt gets no likely files and starts a build in the background.
cmap("code", "locate", task);
const cwd = path.dirname(file);
const env = { ...process.env, PATH: `${bin}${path.delimiter}${process.env.PATH}` };

/** A prompt or an edit starts the background index, whose load would fall on the next run. */
function waitForIndex() {
  const marks = ["requested", "lock"].map((name) => path.join(root, ".context/generated/warm", name));
  do execFileSync("sleep", ["0.05"]);
  while (marks.some((mark) => fs.existsSync(mark)));
}

let sessions = 0;
/** Each run is a new session, and so has everything to say, unless `session_id` is given. */
const hook = (event, fields) => ({
  command: ["sh", "-c", command],
  cwd,
  env,
  after: waitForIndex,
  get input() {
    return JSON.stringify({ session_id: `bench-${process.pid}-${sessions++}`, cwd, hook_event_name: event, ...fields });
  },
});
const read = { tool_name: "Read", tool_input: { file_path: file } };
const cases = {
  "file, first in its module": hook("PreToolUse", read),
  "file, already told": hook("PreToolUse", { ...read, session_id: "bench" }),
  "file, by shell": hook("PreToolUse", { tool_name: "Bash", tool_input: { command: `sed -n 1,80p "${file}"` } }),
  "symbol search": hook("PreToolUse", { tool_name: "Grep", tool_input: { pattern: symbol.name } }),
  prompt: hook("UserPromptSubmit", { prompt: task }),
  "file, after an edit": hook("PostToolUse", { ...read, tool_name: "Edit" }),
};
const replies = Object.values(cases).map(({ command: [shell, ...args], ...options }) => {
  execFileSync(shell, args, options);
  return execFileSync(shell, args, { ...options, input: options.input.replace(/"bench-/, '"again-') }).length;
});
const [baseline, ...rows] = Object.entries(ratiosToNode(cases, runs));
const table = Object.fromEntries([baseline, ...rows.map(([name, row], at) => [name, { ...row, bytes: replies[at] }])]);

const client = new Client({ name: "bench", version: "0" });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd }));
for (const [name, files] of [
  ["MCP brief", false],
  ["MCP brief, with files", true],
]) {
  const [calls, starts] = [[], []];
  let bytes;
  for (let run = -3; run < runs; run++) {
    const start = performance.now();
    const { content, isError } = await client.callTool({ name: "brief", arguments: { task: `${task} ${run}`, files } });
    if (isError) throw new Error(content[0].text);
    if (run < 0) continue;
    calls.push(performance.now() - start);
    starts.push(timeOnce({ command: [process.execPath, "-e", "0"] }));
    bytes = content[0].text.length;
  }
  table[name] = { ms: Math.round(median(calls)), ratio: Number((median(calls) / median(starts)).toFixed(2)), bytes };
}
await client.close();
fs.rmSync(bin, { recursive: true });
console.table(table);
