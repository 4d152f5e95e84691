// Paths and globs of one memory, as another root would write them.
import { covers } from "../graph/ownership.js";
import { pathFrom } from "../platform/files.js";
import { unique } from "../platform/order.js";
import { leavesRoot } from "../platform/paths.js";
import { pathThrough } from "./names.js";

function below([part, ...parts]: string[], folder: string[]): string[][] {
  const [step, ...steps] = folder;
  if (part === undefined) return [];
  if (step === undefined) return [[part, ...parts]];
  if (part === "**") return [...below([part, ...parts], steps), ...below(parts, folder)];
  return covers(part, step) ? below(parts, steps) : [];
}

/** What a pattern covers inside `folder`, written from there: `.` if all of it, and nothing if none. */
export function patternsInside(pattern: string, folder: string): string[] {
  // A pattern that ends in a star names files, and any other may name a folder.
  if (!pattern.endsWith("*") && covers(pattern, folder)) return ["."];
  const rests = below(pattern.split("/"), folder.split("/")).map((parts) => parts.join("/"));
  return rests.includes("**") ? ["."] : unique(rests);
}

/** Rewrites the patterns that start at the folder `from` for `root`, which is that folder, above it or below it. */
export function rebaser(root: string, from: string): (pattern: string) => string[] {
  const way = pathFrom(root, from);
  const inner = pathFrom(from, root);
  return (pattern) => (leavesRoot(way) ? patternsInside(pattern, inner) : [pathThrough(way, pattern)]);
}
