// Short text for the answers that are plain data. The command line and the MCP server both print it.
import { FORBIDDEN_RELATION } from "../context/model.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import { someOf } from "../platform/lists.js";
import { plural } from "../platform/text.js";
import { decisionItem, excerpt, factItem } from "./blocks.js";
import { markFor, markForAll } from "./marks.js";
import type { SearchResults } from "./search.js";
import type { Memory, Why } from "./why.js";

const PROJECT_DECISIONS = 3;

function memoryLines({ constraints, traps, decisions, verifyCommands }: Memory, doubts: Doubt[]): string[] {
  const groups = {
    Constraints: constraints.map((fact) => `${factItem(fact)} [${fact.id}]${markFor(doubts, fact)}`),
    Traps: traps.map((fact) => `${factItem(fact)} [${fact.id}]${markFor(doubts, fact)}`),
    Decisions: decisions.map(
      (decision) =>
        `${decisionItem(decision)}${decision.path.includes(decision.id) ? "" : ` [${decision.id}]`}${markFor(doubts, decision)}`,
    ),
    Verify: verifyCommands.map(({ id, path, command }) => `- ${command} [${id}]${markFor(doubts, { id, path })}`),
  };
  return Object.entries(groups).flatMap(([label, items]) => (items.length > 0 ? [`${label}:`, ...items] : []));
}

export function whyText({ files, modules, project, doubts }: Why): string {
  const owners = files.map(
    ({ path, owners: ids, exists }) =>
      `${path}${exists ? "" : " (no such file)"}: ${ids.join(" and ") || "no module owns it"}`,
  );
  const sections = modules.map((module) => [
    `## ${module.id} (${module.docPath})`,
    excerpt(module.purpose, 240) + markFor(doubts, { path: module.docPath, id: sectionId("Purpose") }),
    module.dependents.length > 0 ? `Used by: ${someOf(module.dependents)}` : "",
    module.mustNotDependOn.length > 0
      ? `Must not depend on: ${module.mustNotDependOn.join(", ")}${markForAll(doubts, module.docPath, FORBIDDEN_RELATION)}`
      : "",
    ...memoryLines(module, doubts),
  ]);
  const verifyCommands = modules.some((module) => module.verifyCommands.length > 0) ? [] : project.verifyCommands;
  const everywhere = memoryLines(
    {
      ...project,
      decisions: project.decisions.slice(0, PROJECT_DECISIONS),
      verifyCommands,
    },
    doubts,
  );
  const older = project.decisions.length - PROJECT_DECISIONS;
  if (older > 0) everywhere.push(`${plural(older, "older decision")} in .context/decisions/`);
  const parts = [owners, ...sections, everywhere.length > 0 ? ["## The whole project", ...everywhere] : []];
  return parts
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

export function searchText({ results, total }: SearchResults): string {
  if (total === 0) return "Nothing in .context/ matches.";
  const hits = results.flatMap(({ path, line, heading, trust, state, snippet, facts }) => [
    `[${trust}${state ? `, ${state}` : ""}] ${path}:${line}${heading && ` ${heading}`}`,
    ...facts.slice(0, 3).map(({ id, text }) => `  ${text} [${id}]`),
    ...(snippet && facts.every(({ text }) => text === heading) ? [`  ${snippet}`] : []),
  ]);
  return [...hits, ...(total > results.length ? [`${total - results.length} more; --limit 0 shows all.`] : [])].join(
    "\n",
  );
}
