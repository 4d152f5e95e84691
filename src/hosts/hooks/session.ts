import fs from "node:fs";
import path from "node:path";
import { listFolder, readText, statOf } from "../../platform/files.js";
import { shortHash } from "../../platform/hash.js";
import { unique } from "../../platform/order.js";
import { hasContext } from "../../platform/project.js";
import { scratchRoot, standInFor } from "../../platform/stand-in.js";
import { createOnce, generatedPath, replaceGenerated, isWritable, SESSIONS } from "./generated-files.js";

const KEPT_SESSIONS = 50;
const LARGEST_LIST = 64 * 1024;
const MOST_LINES = 30;

type Note = "task" | "compacted" | "failures" | "leads" | "reviewed";

/** A file name for any text: its readable start, and a hash. */
function fileNameFor(text: string): string {
  return `${text.slice(0, 40).replace(/[^\w-]+/g, "_")}-${shortHash(text)}`;
}

/**
 * What one agent of one session has been told, and has done. Hosts run hooks side by side, so each one only
 * appends to a list or creates a file, and none reads, changes and writes back.
 */
export class Session {
  private readonly shared: string;
  private readonly own: string;
  /** The project, or a stand-in for one that is read-only. */
  private readonly root: string;
  /** With nowhere to write, an agent is told things again, which beats not being told. */
  private readonly keepsNotes: boolean;
  readonly isReadOnly: boolean;

  constructor(project: string, id = "unnamed", agent = "main") {
    this.isReadOnly = hasContext(project) && !isWritable(project);
    const home = this.isReadOnly ? standInFor(project) : scratchRoot(project);
    this.root = home ?? project;
    this.keepsNotes = home !== undefined;
    this.shared = `${SESSIONS}/${fileNameFor(id)}`;
    this.own = `${this.shared}/${fileNameFor(agent)}`;
  }

  private read(file: string): string | undefined {
    return readText(path.join(this.root, file));
  }

  /** One line for each claim: who made it, and its keys. */
  private claims(): string[] {
    return (readText(path.join(this.root, this.own, "told.txt"), Infinity) ?? "").split("\n");
  }

  /** The keys of all that this agent has been told, and has not forgotten. */
  told(): Set<string> {
    return new Set(this.claims().join(" ").split(" "));
  }

  /** Notes keys, which hold no space, as told. Gives those that no other hook noted first. */
  claim(keys: string[]): Set<string> {
    if (keys.length === 0 || !this.keepsNotes) return new Set(keys);
    const line = [`${process.pid}-${Math.random()}`, ...keys].join(" ");
    fs.appendFileSync(generatedPath(this.root, `${this.own}/told.txt`), `${line}\n`);
    const claims = this.claims();
    const earlier = new Set(claims.slice(0, claims.lastIndexOf(line)).join(" ").split(" "));
    return new Set(keys.filter((key) => !earlier.has(key)));
  }

  /** True the first time that this agent asks about `text`, and again after it has forgotten. */
  isFirst(text: string): boolean {
    return !this.told().has(shortHash(text)) && this.claim([shortHash(text)]).size > 0;
  }

  /** As {@link isFirst}, for the whole session, whatever its agents forget. */
  isFirstEver(key: string): boolean {
    return !this.keepsNotes || createOnce(generatedPath(this.root, `${this.shared}/done/${fileNameFor(key)}`));
  }

  /** The agent's context was cleared or compacted. */
  forget(): void {
    if (this.keepsNotes) fs.rmSync(generatedPath(this.root, `${this.own}/told.txt`), { force: true });
  }

  note(name: Note): string | undefined {
    return this.read(`${this.own}/${name}.md`);
  }

  setNote(name: Note, text: string): void {
    if (this.keepsNotes) replaceGenerated(this.root, `${this.own}/${name}.md`, text);
  }

  lines(name: Note): string[] {
    return (this.note(name) ?? "").split("\n").filter(Boolean).slice(-MOST_LINES);
  }

  addLine(name: Note, line: string): void {
    const file = generatedPath(this.root, `${this.own}/${name}.md`);
    if ((statOf(file)?.size ?? 0) > LARGEST_LIST) this.setNote(name, `${this.lines(name).join("\n")}\n`);
    fs.appendFileSync(file, `${line}\n`);
  }

  /** The files that any agent of the session has edited or read, the latest first. */
  files(how: "edited" | "read"): string[] {
    return unique((this.read(`${this.shared}/${how}.txt`) ?? "").split("\n").filter(Boolean).reverse());
  }

  addFiles(how: "edited" | "read", files: string[]): void {
    if (files.length === 0) return;
    const list = `${this.shared}/${how}.txt`;
    const lines = (names: string[]): string => names.map((name) => `${name}\n`).join("");
    const target = generatedPath(this.root, list);
    if ((statOf(target)?.size ?? 0) > LARGEST_LIST) {
      replaceGenerated(this.root, list, lines(this.files(how).slice(0, 200).reverse()));
    }
    fs.appendFileSync(target, lines(files.slice(0, 200)));
  }

  discard(): void {
    if (statOf(path.join(this.root, this.shared)))
      fs.rmSync(generatedPath(this.root, this.shared), { recursive: true });
  }

  /** Removes all but the newest sessions. */
  pruneOthers(): void {
    const folder = path.dirname(generatedPath(this.root, this.shared));
    const others = listFolder(folder).filter((name) => name !== path.basename(this.shared));
    const byAge = others.map((name) => ({ name, time: statOf(path.join(folder, name))?.mtimeMs ?? 0 }));
    for (const { name } of byAge.sort((a, b) => b.time - a.time).slice(KEPT_SESSIONS)) {
      fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    }
  }
}
