import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";
import { threadRunner } from "./thread-runner.js";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = path.join(CHECKOUT, "dist/cli.js");

/** No git setting of the machine reaches a test. */
export const ENV = {
  ...process.env,
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export type Files = Record<string, string | Buffer>;
export type RunOptions = { input?: string | Buffer; cwd?: string; env?: Record<string, string>; nodeArgs?: string[] };
export type Result = { status: number | null; stdout: string; stderr: string };

const runInThread = threadRunner(CLI, ENV);
/** These end their process, lower its priority, or hand its streams to another program. */
const NEEDS_PROCESS = /\bhooks (ingest|warm)\b| --run\b/;

/** A real temporary folder, with real git and the real command line. */
export class Sandbox {
  readonly root = fs.mkdtempSync(path.join(inject("scratch"), "cmap-test-"));
  /** For calls to the library. */
  readonly project = { root: this.root, cwd: this.root };

  constructor(files: Files = {}) {
    this.write(files);
  }

  path(name: string) {
    return path.join(this.root, name);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
    return this;
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  exists(name: string) {
    return fs.existsSync(this.path(name));
  }

  remove(name: string) {
    fs.rmSync(this.path(name), { recursive: true });
    return this;
  }

  /** Every file's bytes (as Latin-1), leaving out git's own and what cmap keeps out of git. */
  snapshot(skip = /^\.git\/|^\.context\/(cache|generated|out|backups)\//) {
    const names = fs.readdirSync(this.root, { recursive: true, encoding: "utf8" }).sort();
    const files = names.filter((name) => !skip.test(name) && fs.lstatSync(this.path(name)).isFile());
    return Object.fromEntries(files.map((name) => [name, fs.readFileSync(this.path(name), "latin1")]));
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, env: ENV, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Commits everything, starting a repository if there is none. */
  commit(message = "Work") {
    if (!this.exists(".git")) this.git("init", "-q", "-b", "main");
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }

  /** Runs the built command line: in a warm thread, unless `env`, `nodeArgs` or the command needs a process. */
  run(args: string[], options: RunOptions = {}): Result {
    if (options.env || options.nodeArgs || NEEDS_PROCESS.test(args.join(" "))) return this.spawn(args, options);
    return runInThread(args, this.path(options.cwd ?? "."), options.input ?? "");
  }

  /** As `run`, always in a process of its own. */
  spawn(args: string[], { input = "", cwd = ".", env, nodeArgs = [] }: RunOptions = {}): Result {
    const options = { cwd: this.path(cwd), env: { ...ENV, ...env }, input, maxBuffer: 1 << 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeArgs, CLI, ...args], options);
    return { status, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  /** As `spawn`, for commands that must overlap. */
  start(args: string[], { input = "", cwd = ".", env, nodeArgs = [] }: RunOptions = {}) {
    const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], {
      cwd: this.path(cwd),
      env: { ...ENV, ...env },
    });
    // A command that reads nothing may have gone before this is written.
    child.stdin.on("error", () => {}).end(input);
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => (output.stdout += chunk));
    child.stderr.on("data", (chunk) => (output.stderr += chunk));
    return new Promise<Result>((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  }

  /** The stdout of a command that must succeed. */
  cmap(...args: string[]) {
    const { status, stdout, stderr } = this.run(args);
    if (status !== 0) throw new Error(`cmap ${args.join(" ")} exited ${status}:\n${stdout}${stderr}`);
    return stdout;
  }

  /** A command's JSON, whatever its exit code. */
  json(...args: string[]) {
    return JSON.parse(this.run([...args, "--json"]).stdout);
  }
}
