import { lookUp } from "../../evidence/queries/any.js";
import { codeGraph } from "../../evidence/queries/export.js";
import { outlineOf } from "../../evidence/queries/outline.js";
import { codeMap, hubsOf, topSymbols } from "../../evidence/queries/ranking.js";
import { featuresOf, routesOf } from "../../evidence/queries/routes.js";
import { searchCode } from "../../evidence/queries/search.js";
import { renderGraph } from "../../evidence/render/graph.js";
import * as text from "../../evidence/render/explore.js";
import type { Handler } from "../handler.js";
import { queryOutcome } from "./outcome.js";

/** More files than this make a diagram unreadable. */
const DIAGRAM_FILES = 40;

export const searchCommand: Handler<"code search"> = async (project, input) =>
  queryOutcome(await searchCode(project, input.words.join(" "), input), text.renderSearch);

export const anyCommand: Handler<"code any"> = async (project, input) => {
  const result = await lookUp(project, input.query.join(" "), input);
  return queryOutcome(result, text.renderAny, result.layer === "file" || result.total > 0);
};

export const outlineCommand: Handler<"code outline"> = async (project, input) =>
  queryOutcome(await outlineOf(project, input.file, input), text.renderOutline);

export const hubsCommand: Handler<"code hubs"> = async (project, input) =>
  queryOutcome(await hubsOf(project, input), text.renderHubs);

export const symbolsCommand: Handler<"code symbols"> = async (project, input) =>
  queryOutcome(await topSymbols(project, input), text.renderSymbols);

export const mapCommand: Handler<"code map"> = async (project, input) =>
  queryOutcome(await codeMap(project, input), (map) => map.text || "No declarations to map.");

export const routesCommand: Handler<"code routes"> = async (project, input) =>
  queryOutcome(await routesOf(project, input.url, input), text.renderRoutes);

export const featuresCommand: Handler<"code features"> = async (project, input) =>
  queryOutcome(await featuresOf(project, input.name, input), text.renderFeatures);

export const exportCommand: Handler<"code export"> = async (project, { format, focus, limit }) => {
  const graph = await codeGraph(project, { focus, limit: limit ?? (format === "json" ? 0 : DIAGRAM_FILES) });
  const cut = graph.truncated ? [`${graph.nodes.length} of ${graph.total} files shown; --limit 0 shows all.`] : [];
  return { ...queryOutcome(graph, () => renderGraph(graph, format === "dot" ? "dot" : "mermaid")), hints: cut };
};
