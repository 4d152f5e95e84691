import { someOf } from "../platform/lists.js";
import { groupBy } from "../platform/order.js";
import { clip, plural } from "../platform/text.js";
import type { Change } from "./change.js";

function quoted(text: string): string {
  return `"${clip(text, 70)}"`;
}

/** A change in words, without its kind or module. */
export function describeChange(change: Change): string {
  switch (change.kind) {
    case "module":
    case "path":
      return someOf(change.paths, 4) || change.module;
    case "alias":
      return change.aliases.join(", ");
    case "keyword": {
      const words = change.keywords.map(({ word }) => word);
      return `${plural(words.length, "word")}: ${someOf(words, 8)}`;
    }
    case "relation":
      return [...groupBy(change.relations, ({ type }) => type)]
        .map(([type, relations]) => `${type} ${relations.map(({ target }) => target).join(", ")}`)
        .join("; ");
    case "decision":
      return change.title ?? change.text;
    case "verify":
      return change.command;
    case "status":
      return change.goal ?? change.leftOff ?? change.next ?? change.done ?? "Update the status";
    case "checkpoint":
      return `${change.task} (next: ${change.next})`;
    case "close-checkpoint":
      return `Verified: ${change.verified}`;
    case "description": {
      const { purpose, responsibilities, constraints, traps, notes } = change;
      return [purpose, responsibilities, constraints, traps, notes].flat().filter(Boolean).join("; ");
    }
    case "section":
      return `${change.heading}: ${change.text || "(emptied)"}`;
    case "replace-path":
      return `${change.path} → ${change.replacement}`;
    case "remove-path":
      return change.path;
    case "remove-relation":
      return `${change.type} ${change.target}`;
    case "replace-fact":
      return `${quoted(change.was ?? change.fact)} → ${quoted(change.text)}`;
    case "remove-fact":
      return quoted(change.was ?? change.fact);
    case "replace-text":
      return `${change.doc}:${change.line}: ${change.from} → ${change.to}`;
    default:
      return change.text;
  }
}
