import type { Context } from "../../context/model.js";
import { buildOwnership } from "../../graph/ownership.js";
import { isCodePath } from "../../languages/registry.js";
import { readSource } from "../../platform/files.js";
import { memoize } from "../../platform/memo.js";
import type { FileAtHand } from "./match-places.js";

/** With more names than this, looking for each takes longer than reading the whole file. */
const MOST_SOUGHT = 100;

function linesHolding(text: string, names: string[]): string {
  if (names.length > MOST_SOUGHT) return text;
  const present = names.filter((name) => text.includes(name));
  const lines = present.length > 0 ? text.split("\n") : [];
  return lines.filter((line) => present.some((name) => line.includes(name))).join("\n");
}

/** Files with their owners. With `root`, also with what they declare, which is read as text so that no compiler loads. */
export async function filesAtHand(
  context: Context,
  files: Pick<FileAtHand, "path" | "likelihood">[],
  root?: string,
): Promise<FileAtHand[]> {
  const ownership = buildOwnership(context.modules);
  const parser =
    root !== undefined && files.length > 0 ? (await import("../../languages/text/parser.js")).textParser : undefined;
  return files.map((file) => {
    const text = root !== undefined && isCodePath(file.path) ? readSource(root, file.path) : undefined;
    const namesIn = memoize(
      (code: string) => parser?.extract(file.path, code).declarations.map(({ name }) => name) ?? [],
    );
    const declares = (wanted: string[]): string[] => (text ? namesIn(linesHolding(text, wanted)) : []);
    return { ...file, owners: ownership.ownersOf(file.path), text, declares };
  });
}
