// Which exported file holds a fact, and in what words. Hooks use this too, to see what a host has loaded.
import type { ListedFact } from "../../briefing/facts/model.js";
import { slugOf } from "../../context/layout.js";
import { scopeWords } from "../../context/scope.js";
import { listItem, codeSpan } from "../../context/syntax/escape.js";
import { listFolder, readSource } from "../../platform/files.js";
import { shortHash } from "../../platform/hash.js";
import { memoize } from "../../platform/memo.js";
import { nameOf } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import type { ScopedRules } from "../adapter.js";

export const PREFIX = "cmap-";

/** What one exported file is for: some paths, or else a module, or else the project. */
export interface Target {
  name: string;
  appliesTo: string[];
  module?: string;
}

export function targetsOf({ appliesTo, modules, topic }: ListedFact): Target[] {
  if (appliesTo.length > 0) {
    const sorted = appliesTo.toSorted();
    const words = slugOf(nameOf(sorted[0] ?? ""), 30) || "files";
    return [{ name: `for-${words}-${shortHash(sorted.join("\n"))}`, appliesTo: sorted }];
  }
  if (modules.length === 0) return topic ? [] : [{ name: "project", appliesTo }];
  return modules.map((module) => {
    const slug = slugOf(module);
    return { name: `module-${slug === module ? slug : `${slug}-${shortHash(module)}`}`, appliesTo, module };
  });
}

export function pathOf({ folder, extension }: ScopedRules, { name }: Target): string {
  return `${folder}/${PREFIX}${name}${extension}`;
}

export function exportedItem({ kind, text, symbols, when }: ListedFact): string {
  const label = kind === "constraint" ? "" : kind === "trap" ? "Trap: " : "Decided: ";
  const conditions = scopeWords({ symbols, when });
  // Claude Code reads `@word` outside code as a file to import.
  const item = listItem(redact(`${label}${text}${/(```|~~~)$/.test(text) && conditions ? "\n" : ""}${conditions}`));
  return item.replace(/`[^`]*`|(?<=\s)@\S*[^\s.,;:)]/g, (found) => (found.startsWith("@") ? codeSpan(found) : found));
}

/** Whether a host's exported files say a fact as it is now. Undefined where there are none. */
export function exportedFor(root: string, rules?: ScopedRules): ((fact: ListedFact) => boolean) | undefined {
  if (!rules || !listFolder(`${root}/${rules.folder}`).some((name) => name.startsWith(PREFIX))) return undefined;
  const read = memoize((path: string) => readSource(root, path) ?? "");
  return (fact) => {
    const targets = targetsOf(fact);
    return (
      targets.length > 0 && targets.every((target) => read(pathOf(rules, target)).includes(`\n${exportedItem(fact)}\n`))
    );
  };
}
