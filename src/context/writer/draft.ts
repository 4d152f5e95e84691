import path from "node:path";
import { CmapError } from "../../platform/errors.js";
import { listTree, readBytes, resolveInside, statOf } from "../../platform/files.js";
import { LIMITS, tooLarge } from "../../platform/limits.js";
import { uniqueBy } from "../../platform/order.js";
import { isWithin, normalisePath } from "../../platform/paths.js";
import { redactData } from "../../platform/redact.js";
import { decodeText, requireText, type Decode } from "../../platform/text.js";
import { trustOf } from "../layout.js";
import { readStore, type Store } from "../read.js";
import { mayWriteCanonical } from "./canonical.js";
import { encodeLike, encodeVerbatim } from "./encoding.js";
import { masksNewText, withoutNewSecrets } from "./new-secrets.js";

/** One file's change. No `before`: it is new. No `after`: it is removed. */
export interface Edit {
  path: string;
  before?: Buffer;
  after?: Buffer;
}

export interface Savepoint {
  /** What has been written since. */
  edits(): Edit[];
  restore(): void;
}

const LARGEST_FILE = 256 * 1024 * 1024;

function isChange({ before, after }: Edit): boolean {
  return before !== after && !(before && after?.equals(before));
}

/**
 * The project as it would be after a change. Reads see earlier writes; nothing reaches the disk until the
 * transaction commits. Paths are root-relative, and one that leaves the root is refused.
 */
export class Draft {
  /** By real path, so that two names of one file, such as CLAUDE.md linked to AGENTS.md, share an edit. */
  private readonly files = new Map<string, Edit>();
  private readonly realPaths = new Map<string, string>();
  /** Each write since the first savepoint, with what the file held until then. */
  private readonly history: [entry: Edit, held: Buffer | undefined][] = [];
  private hasSavepoint = false;
  /** Whether a secret was kept out of a file. */
  hasMasked = false;

  constructor(readonly root: string) {}

  private realPathOf(file: string): string {
    const real = this.realPaths.get(file) ?? resolveInside(this.root, file);
    this.realPaths.set(file, real);
    return real;
  }

  private entry(file: string): Edit {
    const real = this.realPathOf(file);
    let entry = this.files.get(real);
    if (!entry) {
      const before = readBytes(real, LARGEST_FILE, file);
      this.files.set(
        real,
        (entry = { path: file.replaceAll("\\", "/").replace(/^(\.\/)+/, ""), before, after: before }),
      );
    }
    return entry;
  }

  readBytes(file: string): Buffer | undefined {
    return this.entry(file).after;
  }

  /** The text with `\n` line ends and no BOM, or undefined if there is no such file. */
  read(file: string, limit: number = LIMITS.document, decode: Decode = decodeText): string | undefined {
    const bytes = this.readBytes(file);
    if (bytes && bytes.length > limit) throw tooLarge("This file", limit, file);
    return bytes && decode(bytes, file);
  }

  /** As {@link read}, for text that will be stored elsewhere: refuses a file that is not valid text. */
  readWhole(file: string): string | undefined {
    return this.read(file, LIMITS.document, requireText);
  }

  exists(file: string): boolean {
    const real = this.realPathOf(file);
    const entry = this.files.get(real);
    return entry?.before || entry?.after ? entry.after !== undefined : statOf(real) !== undefined;
  }

  /** The files at any depth below `folder`, sorted. */
  list(folder: string): string[] {
    const names = new Set(listTree(this.root, folder));
    for (const { path: file, before, after } of this.edits()) {
      if (before && !after) names.delete(file);
      else if (isWithin(file, folder)) names.add(file);
    }
    return [...names].sort();
  }

  /** Sets a file's exact bytes; undefined removes it. */
  writeBytes(file: string, bytes: Buffer | undefined): void {
    const real = normalisePath(path.relative(this.realPathOf("."), this.realPathOf(file)));
    const isCanonical = [normalisePath(file), real].some((name) => trustOf(name) === "canonical");
    if (/(^|\/)\.git(\/|$)/i.test(real) || (isCanonical && !mayWriteCanonical(this))) {
      const fix = isCanonical
        ? "Propose the change with `cmap remember`, or write to another file."
        : "Write to another file.";
      throw new CmapError({
        code: "protected-file",
        message: "This command may not change this file.",
        path: file,
        fix,
      });
    }
    if (isCanonical && bytes && bytes.length > LIMITS.document)
      throw tooLarge("With this change, the file", LIMITS.document, file);
    const entry = this.entry(file);
    if (this.hasSavepoint) this.history.push([entry, entry.after]);
    entry.after = bytes;
  }

  /** Marks a state to go back to if a step fails. */
  savepoint(): Savepoint {
    this.hasSavepoint = true;
    const mark = this.history.length;
    const edits = (): Edit[] =>
      uniqueBy(this.history.slice(mark), ([entry]) => entry.path).map(([entry, before]) => ({ ...entry, before }));
    const restore = (): void => {
      for (const [entry, held] of this.history.splice(mark).reverse()) entry.after = held;
    };
    return { edits: () => edits().filter(isChange), restore };
  }

  /**
   * Sets a file's text, given with `\n` line ends. An existing file keeps its BOM, encoding and line ends. In a
   * committed file of the memory, a secret in a new line is masked.
   */
  write(file: string, text: string): void {
    const { path: name, before, after } = this.entry(file);
    // Reshaping moves a person's lines from one doc to another.
    const otherDocs = (): string[] =>
      [...this.files.values()].flatMap((doc) =>
        doc.before && [name, doc.path].every((one) => trustOf(one) === "canonical") ? decodeText(doc.before) : [],
      );
    const safe = masksNewText(name) ? withoutNewSecrets(name, text, after ? decodeText(after) : "", otherDocs) : text;
    this.hasMasked ||= safe !== text;
    this.writeBytes(file, encodeLike(before ?? after, safe, file));
  }

  /** As {@link write}, for lines from `decodeVerbatim` that are carried unread: nothing is masked. */
  writeVerbatim(file: string, text: string): void {
    const { before, after } = this.entry(file);
    this.writeBytes(file, encodeVerbatim(before ?? after, text, file));
  }

  /** Masks ahead of {@link write} what is first cut, quoted, hashed or made into a file's name. */
  mask<T>(data: T): T {
    if (data === undefined) return data;
    const safe = redactData(data);
    if (JSON.stringify(safe) === JSON.stringify(data)) return data;
    this.hasMasked = true;
    return safe;
  }

  /** Rewrites a file's text; a missing file is given as "". */
  update(file: string, change: (text: string) => string): void {
    this.write(file, change(this.read(file) ?? ""));
  }

  /** Adds lines at the end of a file of any size. */
  append(file: string, lines: string): void {
    const text = this.read(file, LARGEST_FILE) ?? "";
    this.write(file, `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${lines}\n`);
  }

  remove(file: string): void {
    this.writeBytes(file, undefined);
  }

  move(from: string, to: string): void {
    this.writeBytes(to, this.readBytes(from));
    if (this.realPathOf(from) !== this.realPathOf(to)) this.remove(from);
  }

  /** What differs from the disk, in the order first touched. */
  edits(): Edit[] {
    return [...this.files.values()].filter(isChange).map((edit) => ({ ...edit }));
  }

  /** The canonical files as they would be. Parses each edited one, so call it once after a batch of edits. */
  async store(): Promise<Store> {
    const edits = this.edits().filter((edit) => trustOf(edit.path) === "canonical");
    return readStore(this.root, new Map(edits.map(({ path: file, after }) => [file, after && decodeText(after)])));
  }
}
