// A lock is a folder that holds one file, named after its owner. Renaming a prepared folder into place takes
// it, and removing a dead owner's file by name frees it, so two waiters can never both break one lock.
// Lock libraries go by age, which makes a killed writer block the next and a slow one lose its lock.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CmapError, systemCode } from "./errors.js";
import { listFolder, statOf } from "./files.js";
import { tellNow } from "./notices.js";
import { isHeldOpen, removeAll, whenReleased } from "./replace-file.js";

/** How long one owner may hold the lock while another waits. */
const PATIENCE_MS = 120_000;
/** A process on another machine cannot be asked whether it lives. */
const FOREIGN_LIFETIME_MS = 60_000;
/** Most writers are done by then, so their start time need not be asked for. */
const SUSPICION_MS = 1000;
/** A wait for a process that is known to live needs no word until then. */
const QUIET_MS = 5000;
/** Ages come in whole seconds, and a disk's clock may be coarse or be another machine's. */
const CLOCK_SLACK_MS = 10_000;

/** The start time on Linux, which tells a reused pid from its earlier owner; "dead" for a zombie. */
function birthOf(pid: number): string {
  try {
    const fields = fs
      .readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? "dead" : (fields[19] ?? "");
  } catch {
    return "";
  }
}

function machine(): string {
  // WSL has the name of its Windows host, but processes of its own.
  return os.hostname().replace(/[^\w.-]/g, "_") + (process.platform === "win32" ? "-windows" : "");
}

/** How long ago a process started, in seconds. This starts a program, and is NaN if that fails. */
async function ageOf(pid: number): Promise<number> {
  const { runWithInput } = await import("./run-with-input.js");
  const script = `[int]([DateTime]::UtcNow - (Get-Process -Id ${pid}).StartTime.ToUniversalTime()).TotalSeconds`;
  const [program = "", ...args] =
    process.platform === "win32"
      ? ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]
      : ["ps", "-o", "etime=", "-p", String(pid)];
  const { status, stdout } = runWithInput(program, args, undefined, { timeout: 10_000 });
  // [[days-]hours:]minutes:seconds
  const parts = status === 0 && stdout.toString().match(/\d+/g);
  return parts ? [1, 60, 3600, 86_400].reduce((sum, unit) => sum + unit * Number(parts.pop() ?? 0), 0) : NaN;
}

/** Without a birth on record: whether the owner's pid now belongs to a process that is younger than the lock. */
async function isPidReused(owner: string, file: string): Promise<boolean> {
  const [, pid, birth, host] = owner.split("+");
  const taken = statOf(file)?.mtimeMs;
  if (birth || host !== machine() || taken === undefined) return false;
  const asked = Date.now();
  return asked - (await ageOf(Number(pid))) * 1000 > taken + CLOCK_SLACK_MS;
}

/** How long a lock from another machine still counts. That machine's clock may be ahead of this one. */
function lifeLeft(file: string, firstSeen: number): number {
  return Math.min(statOf(file)?.mtimeMs ?? 0, firstSeen) + FOREIGN_LIFETIME_MS - Date.now();
}

function isGone(owner: string, file: string, firstSeen: number): boolean {
  const [, pid, birth, host] = owner.split("+");
  if (!Number(pid)) return true;
  if (host !== machine()) return lifeLeft(file, firstSeen) < 0;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (systemCode(error) === "ESRCH") return true;
  }
  return birth !== "" && ![birth, ""].includes(birthOf(Number(pid)));
}

/** Why the wait goes on, once it has lasted long enough to say so. */
function reasonToWait(lock: string, owner: string, firstSeen: number): string | undefined {
  const [, pid, , host] = owner.split("+");
  const waited = Date.now() - firstSeen;
  if (host === machine()) return waited > QUIET_MS ? `Waiting for another cmap (process ${pid}) to finish.` : undefined;
  if (waited <= SUSPICION_MS) return undefined;
  const seconds = Math.ceil(lifeLeft(path.join(lock, owner), firstSeen) / 1000);
  const holder = `cmap on another machine, ${host} (process ${pid})`;
  return `Waiting up to ${seconds} s for the lock of ${holder}. If that has stopped, delete ${lock} to go on now.`;
}

function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Someone else has it by now.
  }
}

function tryTake(lock: string, me: string): boolean {
  const prepared = `${lock}-${me}`;
  try {
    fs.mkdirSync(prepared, { recursive: true });
    fs.writeFileSync(path.join(prepared, me), "");
    fs.renameSync(prepared, lock);
    return true;
  } catch (error) {
    const isTaken = ["ENOTEMPTY", "EEXIST", "EPERM"].includes(systemCode(error) ?? "") || isHeldOpen(error);
    const refused = isTaken && fs.existsSync(path.join(prepared, me));
    removeAll(prepared);
    if (refused) return false;
    throw error;
  }
}

/** Runs `work` while no other process, and no other call in this one, holds the lock at `lock`. */
export async function withLock<T>(lock: string, work: () => T | Promise<T>): Promise<T> {
  const me = [Math.random().toString(36).slice(2), process.pid, birthOf(process.pid), machine()].join("+");
  let holder = { owner: "", since: Date.now(), isAsked: false, isTold: false };
  while (!tryTake(lock, me)) {
    // On Windows a folder cannot be listed while it is being removed.
    const [owner = ""] = whenReleased(() => listFolder(lock));
    if (owner !== holder.owner) holder = { owner, since: Date.now(), isAsked: false, isTold: false };
    const file = path.join(lock, owner);
    const asks = !holder.isAsked && Date.now() - holder.since > SUSPICION_MS;
    holder.isAsked ||= asks;
    if (owner && (isGone(owner, file, holder.since) || (asks && (await isPidReused(owner, file))))) removeAll(file);
    else if (owner && !holder.isTold) {
      const reason = reasonToWait(lock, owner, holder.since);
      if (reason) tellNow(reason);
      holder.isTold = reason !== undefined;
    }
    removeIfEmpty(lock);
    if (Date.now() - holder.since > PATIENCE_MS) {
      const message = `Another cmap (process ${owner.split("+")[1]}) has been writing for over two minutes.`;
      throw new CmapError({ code: "locked", message, fix: "Wait for it or stop it, then try again.", exitCode: 3 });
    }
    await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 30));
  }
  try {
    return await work();
  } finally {
    removeAll(path.join(lock, me));
    removeIfEmpty(lock);
  }
}
