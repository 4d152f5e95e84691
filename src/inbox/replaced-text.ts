import { PATHS } from "../context/layout.js";
import { findModule } from "../context/lookup.js";
import type { Context } from "../context/model.js";
import { parseDocument, textUnder } from "../context/syntax/document.js";
import type { Draft } from "../context/writer/draft.js";
import { CHECKPOINT_HEADINGS, STATUS_HEADINGS } from "../handoff/model.js";
import { CmapError } from "../platform/errors.js";
import { oneLine } from "../platform/text.js";
import { keywordText, type Change } from "./change.js";

/**
 * What a change would overwrite as things stand; undefined if it only adds, or names what it replaces itself.
 * It is stored with the candidate, so that accepting never overwrites what someone wrote after the filing.
 */
export function replacedText(draft: Draft, context: Context, change: Change): string | undefined {
  const under = (path: string, headings: string[]): string | undefined => {
    try {
      return oneLine(textUnder(parseDocument(draft.read(path) ?? "", path), ...headings));
    } catch (error) {
      // Accepting reports a doc that cannot be read; filing need not wait for it.
      if (error instanceof CmapError) return undefined;
      throw error;
    }
  };
  if (change.kind === "checkpoint") return under(PATHS.checkpoint, Object.values(CHECKPOINT_HEADINGS));
  if (change.kind === "status") {
    const given = Object.entries(STATUS_HEADINGS).filter(([field]) => change[field as "goal"] !== undefined);
    return under(
      PATHS.status,
      given.map(([, heading]) => heading),
    );
  }
  if (change.kind !== "keyword" && change.kind !== "description" && change.kind !== "section") return undefined;
  const doc = findModule(context, change.module);
  if (!doc || change.kind === "keyword") return doc?.keywords.map(keywordText).join(", ");
  if (change.kind === "section") return change.was === undefined ? under(doc.docPath, [change.heading]) : undefined;
  return change.purpose ? under(doc.docPath, ["Purpose"]) : undefined;
}
