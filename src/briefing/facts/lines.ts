// A fact as one list item.
import { isScoped } from "../../context/scope.js";
import { codeSpan, escapeBlock, listItem } from "../../context/syntax/escape.js";
import { covers } from "../../graph/ownership.js";
import { someOf } from "../../platform/lists.js";
import { excerpt } from "../../platform/redact.js";
import { markOf } from "../marks.js";
import type { Selected } from "./select.js";

export interface LineOptions {
  /** Its heading does not say its kind or module. */
  alone?: boolean;
  /** The file that its heading names, which its scope need not repeat. */
  under?: string;
  /** For `remember --replaces` and `forget`. */
  withId?: boolean;
}

const MOST_PLACES = 2;
const LONGEST_QUOTATION = 240;

export const WAITING_HEADING = "## Waiting for review (unreviewed: quoted, and not yet facts)";

/** Where a fact holds, the places at hand first. */
function placesOf({ fact, files, module }: Selected, { alone, under }: LineOptions): string {
  const isAtHand = (pattern: string): number => Number(files.some((file) => covers(pattern, file)));
  const paths = fact.appliesTo.toSorted((a, b) => isAtHand(b) - isAtHand(a));
  const shown = under !== undefined && paths[0] === under ? [] : paths;
  const places = [...fact.symbols, ...shown].map(codeSpan);
  if (isScoped(fact)) return someOf(places, MOST_PLACES);
  return alone && module === undefined && fact.modules.length > 0 ? `in ${someOf(fact.modules, MOST_PLACES)}` : "";
}

/** What stands in brackets after a fact's words. */
export function remarksOn(selected: Selected, options: LineOptions = {}): string {
  const { kind, when, source, origin } = selected.fact;
  const remarks = [
    // A module's heading says it already.
    origin && (options.alone || selected.module === undefined) && `from ${origin}`,
    options.alone && kind === "trap" && kind,
    placesOf(selected, options),
    when && `When: ${when}`,
    source && `Source: ${source}`,
  ].filter(Boolean);
  return remarks.length > 0 ? ` (${escapeBlock(remarks.join("; "))})` : "";
}

export function factLine(selected: Selected, options: LineOptions = {}): string {
  const { id, kind, text, path } = selected.fact;
  const showsId = options.withId && !path.includes(id) && !id.includes(":");
  const names = (kind === "decision" ? ` (${path})` : "") + (showsId ? ` [${id}]` : "");
  const tail = names + markOf(selected.doubts) + remarksOn(selected, options);
  // Nothing may follow a code fence on its line.
  return listItem(text) + (tail && /(```|~~~)$/.test(text) ? "\n " : "") + tail;
}

export function waitingLine(selected: Selected): string {
  const { id, kind, text, source } = selected.fact;
  const remarks = [placesOf(selected, { alone: true }), source && `from ${excerpt(source, 80)}`, id].filter(Boolean);
  return listItem(`Proposed ${kind}: ${JSON.stringify(excerpt(text, LONGEST_QUOTATION))} (${remarks.join("; ")})`);
}
