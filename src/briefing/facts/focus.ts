// What to ask the selector. The review page runs this too, so it reads no file.
import { findModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import { dependenciesAcross } from "../../graph/edges.js";
import { namedFiles } from "../../graph/rank-owners.js";
import { completePaths, pathsIn } from "../../graph/rank-paths.js";
import { unique } from "../../platform/order.js";
import type { FactIndex } from "./fact-index.js";
import type { FileAtHand } from "./match-places.js";
import type { Focus } from "./select.js";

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

/** All that bears on these files: their own facts, their owners' and the project's. */
export function focusOnFiles(context: Context, files: FileAtHand[]): Focus {
  const modules = unique(files.flatMap(({ owners }) => owners));
  return { files, modules, ...beyond(context, files, modules), projectFacts: true, projectDecisions: true };
}
