// A fact whose scope holds no file reaches no file's hook, and its author would never know.
import type { Decision, Fact, Finding } from "../../context/model.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { covers, isGlob } from "../../graph/ownership.js";
import { memoize } from "../../platform/memo.js";
import { warning, type Check, type Subject } from "./check.js";
import { whereIs } from "./references.js";

export const EMPTY_SCOPE = "empty-scope";
/** Each costs a few calls of git. */
const MOST_LISTED = 20;

function emptyScope({ appliesTo, path, line }: Fact | Decision, files: string[]): Finding {
  const [first = ""] = appliesTo;
  const below = files.filter((file) => covers(`**/${first}`, file));
  const meant = below.length === 1 && !isGlob(first) ? below[0] : `**/${first}`;
  const message = `No file is at ${appliesTo.map(codeSpan).join(" or ")}, so the fact that applies there is given for no file.`;
  const fix =
    below.length > 0
      ? `Paths start at the project's root. Did you mean ${codeSpan(meant ?? "")}?`
      : 'Correct the path; `cmap propose fixes` follows a file that moved. If it is no path, write "When:" for "Applies to:".';
  return warning(EMPTY_SCOPE, { message, path, line, fix });
}

export async function scopesHoldFiles({ context, draft, files, leftOut }: Subject): Promise<Check> {
  const exists = (path: string): boolean => whereIs(draft, path) === "present";
  const holdsFile = memoize(
    (path: string) => exists(path) || leftOut.has(path) || (isGlob(path) && files().some((file) => covers(path, file))),
  );
  const facts = [context, ...context.modules].flatMap(({ constraints, traps }) => [...constraints, ...traps]);
  const empty = [...facts, ...context.decisions.filter(({ active }) => active)].filter(
    ({ appliesTo }) => appliesTo.length > 0 && !appliesTo.some((path) => holdsFile(path)),
  );
  const findings: Finding[] = [];
  if (empty.length > 0) {
    const { isLeftOut } = await import("../../drift/files.js");
    const mayBeLacking = memoize((path: string) => isLeftOut({ root: draft.root, exists }, path));
    for (const fact of empty)
      if (findings.length < MOST_LISTED && !fact.appliesTo.some((path) => mayBeLacking(path)))
        findings.push(emptyScope(fact, files()));
  }
  return { ok: "Every fact's scope holds a file", run: () => findings };
}
