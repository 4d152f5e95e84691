// `cmap cp`: moves lines as they are, so that a long passage need not be retyped, and perhaps changed.
import { trustOf } from "../context/layout.js";
import type { Finding } from "../context/model.js";
import type { Draft } from "../context/writer/draft.js";
import { decodeVerbatim } from "../context/writer/encoding.js";
import type { WriteOptions } from "../context/writer/transact.js";
import { CmapError, noSuchFile } from "../platform/errors.js";
import { resolveInside } from "../platform/files.js";
import { LIMITS } from "../platform/limits.js";
import { projectPath, type Project } from "../platform/project.js";
import { plural } from "../platform/text.js";
import { newErrors } from "./checks.js";
import { reviewedChange, type Recorded } from "./reviewed-change.js";

export interface LineEdit extends WriteOptions {
  action: "copy" | "move" | "delete";
  /** `file:3-5`, or `file:3`. */
  source: string;
  /** `file:start`, `file:end`, or `file:N` for before line N. Not for `delete`. */
  destination?: string;
}

function split(project: Project, typed: string, pattern: RegExp, form: string): [file: string, ...parts: string[]] {
  const [, file, ...parts] = pattern.exec(typed) ?? [];
  if (file) return [projectPath(project, file), ...parts];
  throw new CmapError({ code: "bad-usage", message: `"${typed}" is not a place.`, fix: `Write ${form}.`, exitCode: 1 });
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** A file with no final newline stays so. */
function rewrite(draft: Draft, path: string, lines: string[]): void {
  const old = draft.read(path) ?? "";
  const end = lines.length > 0 && (old === "" || old.endsWith("\n")) ? "\n" : "";
  draft.writeVerbatim(path, lines.join("\n") + end);
}

function outOfRange(path: string, line: number, length: number): CmapError {
  const message = `Line ${line} is out of range: the file has ${plural(length, "line")}.`;
  return new CmapError({ code: "out-of-range", message, path, fix: "Count from 1, and give the first line first." });
}

/** Copies, moves or deletes a range of lines. `errors` are those that `verify` finds only after it. A person's act. */
export async function editLines(
  project: Project,
  edit: LineEdit,
): Promise<Recorded & { summary: string; errors: Finding[] }> {
  const { action, dryRun } = edit;
  const [from, first = "", last = first] = split(project, edit.source, /^(.+):(\d+)(?:-(\d+))?$/, "FILE:3-5");
  const [to, position] =
    action === "delete"
      ? []
      : split(project, edit.destination ?? "", /^(.+):(start|end|\d+)$/, "FILE:start, FILE:end or FILE:N");
  const [start, end] = [Number(first), Number(last)];
  return reviewedChange(project.root, { dryRun, action: `cp-${action}` }, async (draft) => {
    const text = draft.read(from, LIMITS.document, decodeVerbatim);
    if (text === undefined) throw noSuchFile(from);
    const lines = linesOf(text);
    if (start < 1 || end < start || end > lines.length)
      throw outOfRange(from, start < 1 || end < start ? start : end, lines.length);
    const block = lines.slice(start - 1, end);
    const rest = action === "copy" ? lines : lines.toSpliced(start - 1, block.length);
    const isOneFile = to !== undefined && resolveInside(draft.root, to) === resolveInside(draft.root, from);
    if (action !== "copy" && !isOneFile) rewrite(draft, from, rest);
    if (to !== undefined) {
      const target = linesOf(draft.read(to, LIMITS.document, decodeVerbatim) ?? "");
      let at = position === "start" ? 0 : position === "end" ? target.length : Number(position) - 1;
      if (at < 0 || at > target.length) throw outOfRange(to, at + 1, target.length);
      // The position counts the lines as they were before the block left.
      if (action === "move" && isOneFile && at >= start) at = Math.max(start - 1, at - block.length);
      const around = isOneFile ? rest : target;
      rewrite(draft, to, [...around.slice(0, at), ...block, ...around.slice(at)]);
    }
    const errors = [from, to].some((file) => file && trustOf(file)) ? await newErrors(draft) : [];
    const verb = { copy: "Copied", move: "Moved", delete: "Deleted" }[action];
    return { errors, summary: `${verb} ${from}:${start}-${end}${to === undefined ? "" : ` to ${to}:${position}`}.` };
  });
}
