import { findModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import { dependenciesAcross } from "../../graph/edges.js";
import { buildOwnership } from "../../graph/ownership.js";
import { namedFiles } from "../../graph/rank-owners.js";
import { completePaths, pathsIn } from "../../graph/rank-paths.js";
import { isCodePath } from "../../languages/registry.js";
import { readSource } from "../../platform/files.js";
import { memoize } from "../../platform/memo.js";
import { unique } from "../../platform/order.js";
import type { FactIndex } from "./fact-index.js";
import type { FileAtHand } from "./match-places.js";
import type { Focus } from "./select.js";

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

/** The files that a task spells out. A bare name counts if just one path of any fact's scope ends in it. */
export function filesNamedIn(context: Context, index: FactIndex, task: string): string[] {
  const typed = pathsIn(task);
  const scoped = typed.length > 0 ? [...index.table("paths").keys()] : [];
  return unique([...namedFiles(context, task).map(({ path }) => path), ...completePaths(typed, scoped)]);
}

/** What these files and modules bring to hand in other memories. Of guessed files, only the likeliest counts. */
export function beyond(context: Context, files: FileAtHand[], modules: string[]): Pick<Focus, "across" | "places"> {
  if (!context.others) return {};
  const sure = files.filter(({ likelihood }, at) => likelihood === undefined || at === 0).map(({ path }) => path);
  const homes = modules.flatMap((id) => findModule(context, id)?.within ?? []);
  return { across: dependenciesAcross(context, modules), places: [...sure, ...homes] };
}
