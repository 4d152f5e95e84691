// A lock is a folder that holds one file, named after its owner. Renaming a prepared folder into place takes
// it, and removing a dead owner's file by name frees it, so two waiters can never both break one lock.
// Lock libraries go by age, which makes a killed writer block the next and a slow one lose its lock.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CmapError, systemCode } from "./errors.js";
import { listFolder, statOf } from "./files.js";

/** How long one owner may hold the lock while another waits. */
const PATIENCE_MS = 120_000;
/** A process on another machine cannot be asked whether it lives. */
const FOREIGN_LIFETIME_MS = 60_000;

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
  return os.hostname().replace(/[^\w.-]/g, "_");
}

function isGone(owner: string, file: string): boolean {
  const [, pid, birth, host] = owner.split("+");
  if (!Number(pid)) return true;
  if (host !== machine()) return Date.now() - (statOf(file)?.mtimeMs ?? 0) > FOREIGN_LIFETIME_MS;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (systemCode(error) === "ESRCH") return true;
  }
  return ![birth, ""].includes(birthOf(Number(pid)));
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
    const refused =
      fs.existsSync(path.join(prepared, me)) && ["ENOTEMPTY", "EEXIST", "EPERM"].includes(systemCode(error) ?? "");
    fs.rmSync(prepared, { recursive: true, force: true });
    if (refused) return false;
    throw error;
  }
}

/** Runs `work` while no other process, and no other call in this one, holds the lock at `lock`. */
export async function withLock<T>(lock: string, work: () => T | Promise<T>): Promise<T> {
  const me = [Math.random().toString(36).slice(2), process.pid, birthOf(process.pid), machine()].join("+");
  let holder = { owner: "", since: Date.now() };
  while (!tryTake(lock, me)) {
    const [owner = ""] = listFolder(lock);
    if (owner !== holder.owner) holder = { owner, since: Date.now() };
    if (owner && isGone(owner, path.join(lock, owner)))
      fs.rmSync(path.join(lock, owner), { recursive: true, force: true });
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
    fs.rmSync(path.join(lock, me), { force: true });
    removeIfEmpty(lock);
  }
}
