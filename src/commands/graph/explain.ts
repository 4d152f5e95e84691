import { explainModule } from "../../briefing/explain.js";
import { describeEdge } from "../../graph/edges.js";
import type { Handler } from "../handler.js";
import { listed, moduleNotFound } from "../outcome.js";

export const graphExplainCommand: Handler<"graph explain"> = (project, { module }) =>
  explainModule(project, module).then((about) => {
    const lines = [
      `${about.id} (${about.docPath})`,
      ...(about.purpose ? [about.purpose] : []),
      ...listed("Paths", [...about.paths, ...about.exclude.map((path) => `not ${path}`)]),
      ...listed("Aliases", about.aliases),
      ...listed("Relations", about.outgoing.map(describeEdge)),
      ...listed("Reached by", about.incoming.map(describeEdge)),
    ];
    return { data: { found: true, ...about }, text: lines.join("\n") };
  }, moduleNotFound);
