import { spawn, type SpawnSyncReturns } from "node:child_process";
import path from "node:path";
import { CmapError } from "./errors.js";
import { readText } from "./files.js";
import { gitFolder } from "./git-folder.js";
import { gitRefusals, refusalFrom } from "./git-refusal.js";
import { unique } from "./order.js";
import { isWithin } from "./paths.js";
import { invocationOf } from "./programs.js";
import { runWithInput } from "./run-with-input.js";

const SETTINGS = ["--no-optional-locks", "-c", "core.quotePath=false"];

function runGit(root: string, args: string[], input?: string): SpawnSyncReturns<Buffer> {
  const options = { cwd: root, maxBuffer: 2 ** 31 };
  return runWithInput("git", [...SETTINGS, ...args], input, options);
}

/** git's exit code for all that is fatal, be it one unknown name or the whole repository. */
const FATAL = 128;

function noteRefusal(root: string): void {
  if (gitRefusals.has(root) || !gitFolder(root)) return;
  // This opens the repository and its index, and can fail at nothing else.
  const { status, stderr } = runGit(root, ["ls-files", "--unmerged"]);
  if (status === FATAL) gitRefusals.set(root, refusalFrom(stderr.toString()));
}

function gitBytes(root: string, args: string[], input?: string): Buffer | undefined {
  const { status, stdout } = runGit(root, args, input);
  if (status === FATAL) noteRefusal(root);
  return status === 0 ? stdout : undefined;
}

/** After git gave no answer: throws its own reason, if it refuses the whole repository. */
export function throwIfRefused(root: string): void {
  // A long-lived process may remember a refusal that has been mended.
  gitRefusals.delete(root);
  noteRefusal(root);
  const refusal = gitRefusals.get(root);
  if (refusal) throw refusal;
}

/** What git printed, or undefined if it failed or is not installed. */
export function git(root: string, args: string[], input?: string): string | undefined {
  return gitBytes(root, args, input)?.toString();
}

/** The bytes of each blob, named by id or as `REVISION:./PATH`; undefined for a name that is no blob. */
export function readBlobs(root: string, names: string[]): (Buffer | undefined)[] {
  const lines = names.map((name) => (name.includes("\n") ? "\n" : `${name}\n`));
  const output = gitBytes(root, ["cat-file", "--batch"], lines.join("")) ?? Buffer.of();
  let at = 0;
  return names.map(() => {
    const start = output.indexOf("\n", at) + 1;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("latin1", at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    return type === "blob" ? output.subarray(start, at - 1) : undefined;
  });
}

/** The newest commits that changed a file or folder, newest first. */
export function commitsOf(root: string, file: string, most: number): string[] {
  return git(root, ["rev-list", `-${most}`, "HEAD", "--", `:(literal)${file}`])?.match(/\w+/g) ?? [];
}

/** The commits that HEAD has and `ref` has not. */
export function commitsAfter(root: string, ref: string): Set<string> {
  return new Set(git(root, ["rev-list", `${resolveCommit(root, ref)}..HEAD`])?.match(/\w+/g));
}

const splitAtNul = (output?: string): string[] | undefined => output?.split("\0").filter(Boolean);

/** The paths that a git command prints under `-z`. */
export function gitPaths(root: string, args: string[]): string[] | undefined {
  return splitAtNul(git(root, args));
}

/** As {@link gitPaths}, while the caller goes on working. */
export function gitPathsLater(root: string, args: string[]): Promise<string[] | undefined> {
  const call = invocationOf("git", [...SETTINGS, ...args]);
  const child = spawn(call.file, call.args, {
    ...call.options,
    cwd: root,
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  return new Promise((resolve) => {
    child.on("error", () => resolve(undefined));
    child.on("close", (status) => resolve(status === 0 ? splitAtNul(Buffer.concat(chunks).toString()) : undefined));
  });
}

/** The path from the repository's root down to the project's, ending in a slash unless it is empty. */
export function gitPrefix(root: string): string | undefined {
  return git(root, ["rev-parse", "--show-prefix"])?.trim();
}

/** Whether git would download old contents when asked for them. */
export function isPartialClone(root: string): boolean {
  return !!git(root, ["config", "--get-regexp", "^remote\\..*\\.promisor$|^extensions\\.partialclone$"]);
}

export function gitUser(root: string): string | undefined {
  return git(root, ["config", "user.name"])?.trim() || undefined;
}

/** The commit that `ref` names, or a clear error. */
function resolveCommit(root: string, ref: string): string {
  const commit = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
  if (commit) return commit;
  throwIfRefused(root);
  const fix = "Name a branch, tag or commit that this clone has; a shallow clone may need `git fetch`.";
  throw new CmapError({ code: "unknown-ref", message: `git knows no commit called "${ref}".`, fix });
}

/** The commit at which HEAD left `ref`. */
export function forkPoint(root: string, ref: string): string {
  const commit = git(root, ["merge-base", resolveCommit(root, ref), "HEAD"])?.trim();
  if (commit) return commit;
  const message = `This clone has no commit that both "${ref}" and HEAD come from.`;
  throw new CmapError({ code: "no-merge-base", message, fix: "Fetch more history: git fetch --unshallow" });
}

/** Staged, unstaged and untracked files under the root, outside `.context/`; undefined without git. */
export function changedFiles(root: string): string[] | undefined {
  const prefix = gitPrefix(root);
  const entries = gitPaths(root, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", "."]);
  if (prefix === undefined || !entries) return undefined;
  const files = entries.map((entry) => entry.slice(3 + prefix.length).normalize("NFC"));
  return unique(files.filter((file) => !file.endsWith("/") && !isWithin(file, ".context"))).sort();
}

export interface Head {
  branch?: string;
  commit?: string;
}

/** The branch and commit checked out. Reads git's files where it can, since a process costs 5 ms. */
export function readHead(root: string): Head {
  const folder = gitFolder(root);
  const head = folder && readText(path.join(folder, "HEAD"))?.trim();
  if (!folder || !head) return {};
  if (!head.startsWith("ref: ")) return { commit: head };
  const ref = head.slice("ref: ".length);
  const common = path.resolve(folder, readText(path.join(folder, "commondir"))?.trim() ?? ".");
  const commit = readText(path.join(common, ref)) ?? git(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  // A reftable repository keeps this placeholder in HEAD.
  const branch = ref === "refs/heads/.invalid" ? git(root, ["branch", "--show-current"])?.trim() : ref;
  return { branch: branch?.replace(/^refs\/heads\//, "") || undefined, commit: commit?.trim() };
}

/** The branch that is checked out, or the commit where there is none. */
export function checkoutOf(root: string): string | undefined {
  const { branch, commit } = readHead(root);
  return branch ?? commit;
}
