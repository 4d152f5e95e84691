// Puts cmap's entries into people's files so that they can be taken out again, byte for byte.
import os from "node:os";
import path from "node:path";
import { fileTime, PATHS } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import { encodeLike } from "../../context/writer/encoding.js";
import { diffOf, transact, type Receipt, type WriteOptions } from "../../context/writer/transact.js";
import { CmapError, unlessRefused } from "../../platform/errors.js";
import { realPath, resolveInside } from "../../platform/files.js";
import { sha256 } from "../../platform/hash.js";
import { isWithin, normalisePath } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { tryJson } from "../../platform/record.js";
import { decodeText } from "../../platform/text.js";

/** A text without cmap's entries: the same text if it has none, undefined if it has nothing else. */
export type Strip = (text: string, path: string) => string | undefined;

/**
 * Taking the entries out gives the old file back, except where it was empty, had an empty list or was overwritten.
 * Only then is the old file noted. The note holds for as long as the rest of the file stays as it was.
 */
interface Original {
  /** The hash of what stripping leaves. */
  stripped?: string;
  base64?: string;
}

/** The path that a name leads to, so that a symlink stays one and two names of a file are one. */
export function realName(root: string, file: string): string {
  return normalisePath(path.relative(realPath(root), resolveInside(root, file)));
}

export class HostFile {
  readonly path: string;
  private readonly note: string;

  constructor(
    private readonly draft: Draft,
    name: string,
    private readonly strip: Strip,
  ) {
    this.path = realName(draft.root, name);
    this.note = `${PATHS.generated}/installed/${sha256(this.path, 16)}.json`;
  }

  private stripped(): Buffer | undefined {
    const [bytes, text] = [this.draft.readBytes(this.path), this.draft.read(this.path)];
    const rest = text?.includes("cmap") ? this.strip(text, this.path) : text;
    return rest === text ? bytes : rest === undefined ? undefined : encodeLike(bytes, rest, this.path);
  }

  get hasEntries(): boolean {
    const text = this.draft.read(this.path) ?? "";
    return text.includes("cmap") && this.strip(text, this.path) !== text;
  }

  /** The file as it would be if cmap had never touched it. */
  private original(): Buffer | undefined {
    const rest = this.stripped();
    const note = this.hasEntries && (tryJson(unlessRefused(() => this.draft.read(this.note, Infinity))) as Original);
    if (!note || note.stripped !== (rest && sha256(rest))) return rest;
    return note.base64 === undefined ? undefined : Buffer.from(note.base64, "base64");
  }

  /** Rewrites the text; a missing file is given as "". */
  put(change: (text: string) => string): void {
    const before = this.draft.readBytes(this.path);
    const text = change(before ? decodeText(before) : "");
    if (before && text === decodeText(before)) return;
    const original = this.original();
    this.draft.write(this.path, text);
    const rest = this.stripped();
    if (rest && original ? rest.equals(original) : rest === original) return this.draft.remove(this.note);
    const note: Original = { stripped: rest && sha256(rest), base64: original?.toString("base64") };
    this.draft.write(this.note, `${JSON.stringify(note)}\n`);
  }

  takeOut(): void {
    if (!this.hasEntries) return;
    this.draft.writeBytes(this.path, this.original());
    this.draft.remove(this.note);
  }
}

export function notOurs(path: string): CmapError {
  const message = "cmap did not write this file, so it will not replace it.";
  return new CmapError({ code: "not-ours", message, path, fix: "Move it away and run the command again." });
}

/** Undefined where a symlink leads out of the project: cmap never wrote there. */
export function ifInside<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof CmapError && error.code === "outside-project") return undefined;
    throw error;
  }
}

/** A transaction on hosts' files. With `backup` or `force`, each file that it changes is first copied to a folder. */
export async function changeHostFiles<T extends object>(
  { root }: Project,
  { dryRun, backup, force }: WriteOptions & { backup?: boolean; force?: boolean },
  plan: (draft: Draft) => T | Promise<T>,
): Promise<T & Receipt & { backup?: string }> {
  if (realPath(root) === realPath(os.homedir())) {
    const message = "This is your home folder, where hosts keep their global settings; cmap writes only a project's.";
    throw new CmapError({ code: "home-folder", message, fix: "Run the command in a project, or name one with -C." });
  }
  const { result } = await transact(root, { dryRun }, async (draft) => {
    const planned = await plan(draft);
    const edits = draft.edits().filter((edit) => !isWithin(edit.path, PATHS.generated));
    const replaced = backup || force ? edits.filter(({ before }) => before) : [];
    const folder = replaced.length > 0 ? `${PATHS.backups}/install-${fileTime()}` : undefined;
    for (const edit of replaced) draft.writeBytes(`${folder}/${edit.path}`, edit.before);
    const receipt = {
      dryRun: dryRun ?? false,
      changed: edits.map((edit) => edit.path),
      diff: dryRun ? diffOf(edits) : undefined,
    };
    return { result: { ...planned, ...receipt, backup: folder } };
  });
  return result;
}
