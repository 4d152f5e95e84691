import { findManagedBlock } from "../../context/syntax/managed-block.js";
import { CmapError } from "../../platform/errors.js";
import { fillTemplate } from "../../platform/templates.js";
import { lineAt } from "../../platform/text.js";

/** Adds a paragraph at the end. A text without a final newline stays so, which {@link removeBlock} relies on. */
export function appendBlock(text: string, block: string): string {
  if (text === "") return `${block}\n`;
  return text.endsWith("\n") ? `${text}\n${block}\n` : `${text}\n\n${block}`;
}

/** The inverse of {@link appendBlock}, wherever the block now stands; undefined if nothing else is there. */
export function removeBlock(text: string, start: number, end: number): string | undefined {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (before === "") return after.replace(/^\n\n?/, "") || undefined;
  const closesUp = /^\n?$|^\n\n/.test(after) && before.endsWith("\n\n");
  return closesUp ? before.slice(0, -2) + after : before + after.replace(/^\n/, "");
}

/** The same in every host's file, markers included. */
export function rulesBlock(): string {
  return fillTemplate("hosts/rules.md").trim();
}

export function withRules(text: string, path: string): string {
  const block = findManagedBlock(text, path);
  if (block) return text.slice(0, block.start) + rulesBlock() + text.slice(block.end);
  const added = appendBlock(text, rulesBlock());
  if (findManagedBlock(added, path)) return added;
  throw new CmapError({
    code: "bad-rules-file",
    message: "This file ends inside a code fence or a comment, which would swallow cmap's block.",
    path,
    line: lineAt(text, text.trimEnd().length),
    fix: "Close it and run the command again.",
  });
}

export function withoutRules(text: string, path: string): string | undefined {
  const block = findManagedBlock(text, path);
  return block ? removeBlock(text, block.start, block.end) : text;
}
