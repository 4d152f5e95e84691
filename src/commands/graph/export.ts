import { exportGraph, requireDiagramFile } from "../../export/diagram.js";
import type { Handler } from "../handler.js";
import { sendToFile } from "../outcome.js";

/** Mermaid's own default limit, which GitHub keeps. */
const MOST_MERMAID_EDGES = 500;

export const graphExportCommand: Handler<"graph export"> = async (project, flags) => {
  const format = flags.format === "dot" ? "dot" : "mermaid";
  if (flags.out !== undefined) requireDiagramFile(project, flags.out);
  const diagram = await exportGraph(project, { format, modules: flags.module, relations: flags.relation });
  const tooMany = `Mermaid draws at most ${MOST_MERMAID_EDGES} arrows. Narrow this with --module, or use --format dot.`;
  const warnings = format === "mermaid" && diagram.edges.length > MOST_MERMAID_EDGES ? [tooMany] : [];
  return sendToFile(project, { data: diagram, text: diagram.text, warnings }, flags.out);
};
