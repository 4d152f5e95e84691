import type { Source } from "../../context/edit/front-matter.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { CmapError } from "../../platform/errors.js";
import { escapeRegExp } from "../../platform/text.js";

/** Passes a doc through each edit in turn. */
export function editDoc(draft: CanonicalDraft, path: string, ...edits: ((source: Source) => string)[]): void {
  const before = draft.read(path) ?? "";
  const after = edits.reduce((text, edit) => edit({ path, text }), before);
  if (after !== before) draft.write(path, after);
}

/** The error for a candidate whose target has changed since it was filed. */
export function noLongerFits(message: string, place: { path?: string; line?: number } = {}): CmapError {
  const fix = "Archive the candidate, and file it again if it still holds.";
  return new CmapError({ code: "no-longer-fits", message, ...place, fix, exitCode: 1 });
}

/** Replaces `from` where it stands whole, so that `auth` is not found in `author`. Code spans go first. */
export function replaceWhole(line: string, from: string, to: string, { within = "\\w$" } = {}): string {
  const edge = new RegExp(`[${within}]`);
  const before = edge.test(from.charAt(0)) ? `(?<![${within}])` : "";
  const after = edge.test(from.slice(-1)) ? `(?![${within}])` : "";
  const pattern = new RegExp(before + escapeRegExp(from) + after, "g");
  const replace = (text: string): string => text.replace(pattern, () => to);
  const inCode = line.replace(/`[^`]+`/g, replace);
  return inCode === line ? replace(line) : inCode;
}
