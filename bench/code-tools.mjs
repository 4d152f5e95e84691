// How each tool is asked the same questions. A question gives the command, and reads the answer from what it prints.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "shell-quote";
import { CLI, timeOnce } from "./ratio.mjs";

export const PEER_OPTIONS = { agentmap: { type: "string" }, codegraph: { type: "string" } };

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmap-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** The peers get no telemetry, and a home of their own. */
export const ENV = {
  ...process.env,
  HOME: scratch,
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_DOWNLOAD: "1",
};

export function scratchFolder() {
  return fs.mkdtempSync(path.join(scratch, "copy-"));
}

/** A committed copy of a folder, so that no tool writes to the original or sees another's cache. */
export function copyOf(folder) {
  const copy = scratchFolder();
  fs.cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  if (fs.existsSync(path.join(copy, ".git"))) return copy;
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], {
      cwd: copy,
      env: ENV,
    });
  for (const args of [
    ["init", "-q", "-b", "main"],
    ["config", "gc.auto", "0"],
    ["add", "-A"],
    ["commit", "-qm", "Copy"],
  ])
    git(...args);
  return copy;
}

/** Wall and CPU time in ms over the commands, and the peak memory in MB. Needs GNU time. */
export function measure({ cwd }, ...commands) {
  const report = path.join(scratch, "time");
  const total = { ms: 0, cpu: 0, mb: 0 };
  for (const command of commands.filter(Boolean)) {
    total.ms += timeOnce({ command: ["time", "-f", "%U %S %M", "-o", report, ...command], cwd, env: ENV });
    const [user, system, kilobytes] = fs.readFileSync(report, "utf8").trim().split(" ").map(Number);
    total.cpu += (user + system) * 1000;
    total.mb = Math.max(total.mb, kilobytes / 1024);
  }
  return total;
}

export function output(cwd, [program, ...args]) {
  const { stdout, error } = spawnSync(program, args, { cwd, env: ENV, encoding: "utf8", maxBuffer: 1 << 28 });
  if (error) throw error;
  return stdout;
}

const cmap = (run) => ({
  cache: ".context/cache",
  index: [...run, "status"],
  json: ["--json", "--limit", "0"],
  find: ({ name }) => [...run, "find", name],
  relates: (file) => [...run, "relates", file],
  callers: ({ name, path: file, line }) => [...run, "callers", name, "--in", line ? `${file}:${line}` : file],
  read: {
    find: (answer) => answer.matches[0]?.path,
    relates: (answer) => [...answer.dependents, ...answer.typeOnlyDependents],
    callers: (answer) => answer.callers.map((site) => `${site.path}:${site.line}`),
  },
});

const agentmap = (run) => ({
  cache: ".claude/agentmap",
  index: run,
  json: ["--json"],
  find: ({ name }) => [...run, "--find", name],
  relates: (file) => [...run, "--relates", file],
  callers: ({ name, path: file }) => [...run, "--callers", name, "--in", file],
  read: {
    // Its own evaluation counts only the matches of the exact name.
    find: (answer) => answer.matches.find((match) => match.name === answer.query)?.file,
    relates: (answer) => [...answer.dependents, ...(answer.typeOnlyDependents ?? [])],
    callers: (answer) => answer.callers.map((site) => `${site.file}:${site.line}`),
  },
});

const codegraph = (run) => ({
  cache: ".codegraph",
  index: [...run, "init"],
  refresh: [...run, "sync"],
  json: ["--json", "--limit", "10000"],
  find: ({ name }) => [...run, "query", name],
  relates: (file) => [...run, "node", "--file", file, "--symbols-only"],
  callers: ({ name, path: file }) => [...run, "callers", name, "--file", file],
  read: {
    find: (answer) => answer[0]?.node.filePath,
    callers: ({ definitions }) =>
      definitions.flatMap(({ callers, edges }) =>
        edges
          .filter((edge) => /calls|instantiates/.test(edge.kind))
          .map((edge) => `${callers.find((caller) => caller.id === edge.source)?.filePath}:${edge.line}`),
      ),
  },
  // It has no JSON for this, and its text names eight files at most.
  readText: {
    relates: (text) =>
      /used by \d+ files?: (.*)/
        .exec(text)?.[1]
        .split(", ")
        .filter((file) => !file.startsWith("+")) ?? [],
  },
});

const grep = (...args) => ["git", "grep", ...args, "--", "*.ts", "*.tsx", "*.js", "*.jsx", "*.mjs", "*.cjs", "*.mts"];
const lines = (text) => text.split("\n").filter(Boolean);
const escaped = (text) => text.replace(/[$.[\]()]/g, "\\$&");

const gitGrep = {
  find: ({ name }) => grep("-nwF", "-e", name),
  relates(file) {
    const { name, dir } = path.parse(file);
    return grep(
      "-lE",
      `(from|import|require).*/${escaped(name === "index" ? path.basename(dir) : name)}(/index)?(\\.\\w+)?['"]`,
    );
  },
  callers: ({ name }) => grep("-nE", `(^|\\W)${escaped(name)}(<.*>)?\\(|<${escaped(name)}\\b`),
  readText: {
    find: (text) => text.split(":")[0],
    relates: lines,
    callers: (text) => lines(text).map((line) => line.split(":", 2).join(":")),
  },
};

/** cmap, and each peer whose command was given. */
export function toolsFrom(commands, { withGrep = false } = {}) {
  return {
    cmap: cmap([process.execPath, CLI, "code"]),
    ...(commands.agentmap && { agentmap: agentmap(parse(commands.agentmap)) }),
    ...(commands.codegraph && { codegraph: codegraph(parse(commands.codegraph)) }),
    ...(withGrep && { "git grep": gitGrep }),
  };
}
