import { loadRouter } from "../../briefing/router.js";
import { describeEdge } from "../../graph/edges.js";
import type { Route } from "../../graph/route.js";
import { checkoutsIn } from "../../platform/checkouts.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";
import { textFrom } from "../text-input.js";

function renderRoute(route: Route): string {
  if (route.modules.length === 0) return "No module matches this task (low confidence).";
  const width = Math.max(...[...route.modules, ...route.contextModules].map(({ id }) => id.length));
  const direct = route.modules.map(
    ({ id, score, evidence }) => `${id.padEnd(width)}  ${score.toFixed(1).padStart(5)}  ${evidence.join("; ")}`,
  );
  const related = route.contextModules.flatMap(({ id, relation }) =>
    relation ? [`${id.padEnd(width)}  ${describeEdge(relation)}`] : [],
  );
  return [
    ...listed(route.lowConfidence ? "Modules (low confidence)" : "Modules", direct),
    ...listed("Related", related),
    ...listed("Graph", route.edges?.map(describeEdge) ?? []),
    ...listed("Read first", route.readFirst),
    ...listed("Verify", route.verifyCommands),
  ].join("\n");
}

export const routeCommand: Handler<"route"> = async (project, flags) => {
  const router = await loadRouter(project);
  const route = router.route(textFrom(flags.task), flags);
  const [warnings, hints]: [string[], string[]] = [[], []];
  if (router.context.modules.length === 0)
    hints.push("This project has no modules yet. `cmap adopt` drafts them from the code.");
  else if (route.modules.length === 0) hints.push("`cmap code locate` ranks files from the code and its history.");
  if (flags.recordUsage && checkoutsIn(project.root).length > 0)
    warnings.push("Usage was not recorded: nothing is written in a folder of checkouts.");
  else if (flags.recordUsage && !(await (await import("../../briefing/usage.js")).recordRouteUsage(project, route))) {
    warnings.push("Usage was not recorded: policy.yml turns stats.update off.");
  }
  const outcome = { data: route, text: renderRoute(route), warnings, hints };
  if (!flags.writeAliasCandidate || !route.lowConfidence) return outcome;
  const aliasRequest = await (await import("../../inbox/remember.js")).fileAliasRequest(project, route.task);
  hints.push(aliasRequest.filed.length > 0 ? "Asked in the inbox for an alias." : "An alias was already asked for.");
  return { ...outcome, data: { ...route, aliasRequest } };
};
