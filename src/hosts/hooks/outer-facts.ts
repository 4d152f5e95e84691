// An agent that works in a nested memory also opens files outside it.
import path from "node:path";
import { trustOf } from "../../context/layout.js";
import { readJoined } from "../../memories/read.js";
import { pathFrom } from "../../platform/files.js";
import { leavesRoot } from "../../platform/paths.js";
import type { HookRun } from "./assist.js";
import { fileFacts } from "./file-facts.js";

/** The facts on files beyond the root, as the outermost memory gives them. */
export async function outerFacts(run: HookRun, outside: string[]): Promise<string | undefined> {
  const { root, cwd } = run.project;
  const outer = (await readJoined(root, { survey: "stored" })).others.find(({ kind }) => kind === "outer");
  if (!outer) return undefined;
  const files = outside
    .map((file) => pathFrom(outer.root, path.resolve(root, file)))
    .filter((file) => file !== "." && !leavesRoot(file) && !trustOf(file));
  if (files.length === 0) return undefined;
  const there = {
    project: { root: outer.root, cwd },
    isLoaded: undefined,
    refreshIndex: () => run.refreshIndex(outer.root),
  };
  return fileFacts({ ...run, ...there }, files, outer.folder);
}
