import { explainModule } from "../briefing/explain.js";
import { loadRouter } from "../briefing/router.js";
import type { Edge } from "../graph/edges.js";
import type { Route } from "../graph/route.js";
import { CmapError, describe } from "../platform/errors.js";
import type { Project } from "../platform/project.js";
import type { Outcome } from "./command.js";
import { listed, warned } from "./outcome.js";
import { textFrom } from "./text-input.js";

interface RouteFlags {
  task: string[];
  maxContext: number;
  graph?: boolean;
  recordUsage?: boolean;
  writeAliasCandidate?: boolean;
}

function edgeLine({ from, type, to, why }: Edge): string {
  return `${from} ${type} ${to}${why ? `: ${why}` : ""}`;
}

function renderRoute(route: Route): string {
  if (route.modules.length === 0) return "No module matches this task (low confidence).";
  const width = Math.max(...[...route.modules, ...route.contextModules].map(({ id }) => id.length));
  const direct = route.modules.map(
    ({ id, score, evidence }) => `${id.padEnd(width)}  ${score.toFixed(1).padStart(5)}  ${evidence.join("; ")}`,
  );
  const related = route.contextModules.flatMap(({ id, relation }) =>
    relation ? [`${id.padEnd(width)}  ${edgeLine(relation)}`] : [],
  );
  return [
    ...listed(route.lowConfidence ? "Modules (low confidence)" : "Modules", direct),
    ...listed("Related", related),
    ...listed("Graph", route.edges?.map(edgeLine) ?? []),
    ...listed("Read first", route.readFirst),
    ...listed("Verify", route.verifyCommands),
  ].join("\n");
}

export async function routeCommand(project: Project, flags: RouteFlags): Promise<Outcome> {
  const router = await loadRouter(project);
  const route = router.route(textFrom(flags.task), flags);
  const notes = warned(route.warnings);
  if (router.context.modules.length === 0)
    notes.push("This project has no modules yet. `cmap adopt` drafts them from the code.");
  else if (route.modules.length === 0) notes.push("`cmap code locate` ranks files from the code and its history.");
  if (flags.recordUsage && !(await (await import("../briefing/usage.js")).recordRouteUsage(project, route))) {
    notes.push("Usage was not recorded: policy.yml turns stats.update off.");
  }
  if (!flags.writeAliasCandidate || !route.lowConfidence) return { data: route, text: renderRoute(route), notes };
  const aliasRequest = await (await import("../inbox/alias-request.js")).fileAliasRequest(project, route.task);
  notes.push(aliasRequest.filed.length > 0 ? "Asked in the inbox for an alias." : "An alias was already asked for.");
  return { data: { ...route, aliasRequest }, text: renderRoute(route), notes };
}

export async function graphExplainCommand(project: Project, { module }: { module: string }): Promise<Outcome> {
  try {
    const about = await explainModule(project, module);
    const lines = [
      `${about.id} (${about.docPath})`,
      ...(about.purpose ? [about.purpose] : []),
      ...listed("Paths", [...about.paths, ...about.exclude.map((path) => `not ${path}`)]),
      ...listed("Aliases", about.aliases),
      ...listed("Relations", about.outgoing.map(edgeLine)),
      ...listed("Reached by", about.incoming.map(edgeLine)),
    ];
    return { data: { found: true, ...about }, text: lines.join("\n") };
  } catch (error) {
    if (!(error instanceof CmapError) || error.code !== "unknown-module") throw error;
    // cmap 0.2 exits 0 here, and says so.
    return { data: { found: false, error }, text: describe(error) };
  }
}
