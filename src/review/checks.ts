import { trustOf } from "../context/layout.js";
import type { Finding } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { CmapError, describe } from "../platform/errors.js";
import { writeGraph } from "../verify/graph-files.js";
import { checkStructure } from "../verify/verify.js";

/** Brings `graph/` up to date, if the draft changes a canonical file. */
export async function refreshGraph(draft: Draft): Promise<void> {
  if (!draft.edits().some(({ path }) => trustOf(path) === "canonical")) return;
  writeGraph(draft, (await draft.store()).context);
}

async function errorsOf(draft: Draft): Promise<Finding[]> {
  return (await checkStructure(draft)).filter(({ level }) => level === "error");
}

/** The errors that `verify` would find after the draft and does not find now. `asBefore` undoes a renaming. */
export async function newErrors(draft: Draft, asBefore = (text: string): string => text): Promise<Finding[]> {
  const after = await errorsOf(draft);
  if (after.length === 0) return [];
  // Lines move, so they are no part of what makes two errors the same.
  const keyOf = ({ code, path, message }: Finding): string => `${code} ${path} ${message}`;
  const before = new Set((await errorsOf(new Draft(draft.root))).map(keyOf));
  return after.filter((error) => !before.has(keyOf(error)) && !before.has(asBefore(keyOf(error))));
}

export function refuseErrors([first, ...rest]: Finding[]): void {
  if (!first) return;
  const more = rest.slice(0, 9).map((error) => `\n${describe({ ...error, fix: undefined })}`);
  const message = `Nothing was changed, because \`verify\` would then fail: ${first.message}${more.join("")}`;
  throw new CmapError({ ...first, code: "would-break", message, exitCode: 1 });
}
