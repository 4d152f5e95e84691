import { plural } from "../../platform/text.js";
import { buildGraph, checkGraph } from "../../verify/graph-files.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";

export const graphBuildCommand: Handler<"graph build"> = async (project, { check, dryRun }) => {
  if (check) {
    const result = await checkGraph(project);
    if (result.upToDate) return { data: result, text: "The graph is up to date." };
    return { data: result, text: `Out of date: ${result.stale.join(", ")}\n  fix: Run: cmap graph build`, exitCode: 1 };
  }
  const result = await buildGraph(project, { dryRun });
  const size = `${plural(result.modules, "module")} and ${plural(result.edges, "relation")}`;
  return writeOutcome(
    result,
    result.changed.length > 0 ? `Wrote .context/graph/ with ${size}.` : `The graph is up to date, with ${size}.`,
  );
};
