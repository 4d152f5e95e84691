// The reviewed graph as text for other tools to draw.
import { findModule, requireModule } from "../context/lookup.js";
import { FORBIDDEN_RELATION, RELATION_TYPES } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { edgesOf, type Edge } from "../graph/edges.js";
import { splitId } from "../memories/names.js";
import { dotText, draw, type Drawing } from "../platform/drawing.js";
import { CmapError, docWarnings } from "../platform/errors.js";
import { unique, uniqueBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { unknownName } from "../platform/suggest.js";
import { endsOf } from "./arrows.js";
import { typedPath } from "./destination.js";
import { groupsOf, type Member } from "./layout/groups.js";
import { redactedContext } from "./redacted-context.js";

export interface DiagramOptions {
  /** Default `mermaid`. */
  format?: "mermaid" | "dot";
  /** Only these modules, with what they relate to directly. */
  modules?: string[];
  /** Only relations of these types. */
  relations?: string[];
}

export interface Diagram {
  format: "mermaid" | "dot";
  modules: string[];
  /** From the user to the used: a `used_by` is given as the other module's `depends_on`. */
  edges: Edge[];
  text: string;
  warnings: string[];
}

/** The prefix keeps an id such as `end` from being read as a keyword. */
function mermaidKey(id: string): string {
  return `m_${id.replace(/[^a-z\d-]/giu, (sign) => `_${sign.codePointAt(0)}_`).replaceAll("-", "__")}`;
}

function write(format: Diagram["format"], modules: Member[], edges: Edge[]): string {
  const isDot = format === "dot";
  const key = isDot ? dotText : mermaidKey;
  const groups = [...groupsOf(modules)];
  const grouped = new Set(groups.flatMap(([, members]) => members));
  const rest = [undefined, modules.filter((module) => !grouped.has(module))] as const;
  const boxes = [...groups, rest].map(([label, members], at) => {
    const nodes = members.map(({ id }) => ({ id: key(id), label: isDot ? undefined : id }));
    return { id: isDot ? `${at}` : `g${at}`, label, nodes };
  });
  const arrows = edges.map(({ from, to, type }): Drawing["arrows"][number] => {
    const label = type === "depends_on" ? undefined : type.replaceAll("_", " ");
    return { from: key(from), to: key(to), label, style: type === FORBIDDEN_RELATION ? "forbidden" : "plain" };
  });
  return draw(format, { name: "cmap", nodeStyle: 'shape=box, style=rounded, fontname="Helvetica"', boxes, arrows });
}

function checkRelations(wanted: string[], edges: Edge[]): void {
  const types = unique([...RELATION_TYPES, ...edges.map(({ type }) => type)]);
  const unknown = wanted.find((type) => !types.includes(type));
  if (unknown !== undefined) throw unknownName("unknown-relation", "No relation is called", unknown, types);
}

/** Refuses a file that holds anything but a diagram: `--out README.md` is an easy mistake. */
export function requireDiagramFile(project: Project, out: string): void {
  const path = typedPath(project, out, "Give --out a file.");
  const existing = new Draft(project.root).read(path, Infinity)?.trim();
  if (!existing || /^(flowchart|digraph) /.test(existing)) return;
  const [message, fix] = ["This file is not a diagram.", "Name another file with --out, or paste the diagram into it."];
  throw new CmapError({ code: "not-our-file", message, path, fix });
}

/** The modules and their reviewed relations in Mermaid or DOT. An arrow with no label is `depends_on`. */
export async function exportGraph({ root }: Project, options: DiagramOptions = {}): Promise<Diagram> {
  const { format = "mermaid", relations } = options;
  const context = await redactedContext(root);
  const stated = edgesOf(context);
  checkRelations(relations ?? [], stated);
  const chosen = options.modules?.map((id) => requireModule(context, id).id);
  // Another memory's module is drawn by the name that this one's docs give it, so none of its text is.
  const far = unique(stated.flatMap(({ to }) => (splitId(to) && !findModule(context, to) ? to : [])));
  const all: Member[] = [...context.modules, ...far.map((id) => ({ id, paths: [] }))];
  const known = new Set(all.map(({ id }) => id));
  const asDrawn = (type: string): string => (type === "used_by" ? "depends_on" : type);
  const edges = uniqueBy(
    stated.map((edge) => ({ ...edge, ...endsOf(edge), type: asDrawn(edge.type) })),
    ({ from, to, type }) => `${from}\0${type}\0${to}`,
  )
    .filter(({ from, to }) => known.has(from) && known.has(to))
    .filter(({ type }) => relations?.map(asDrawn).includes(type) ?? true)
    .filter(({ from, to }) => !chosen || chosen.includes(from) || chosen.includes(to));
  const shown = chosen ? new Set([...chosen, ...edges.flatMap(({ from, to }) => [from, to])]) : known;
  const modules = all.filter(({ id }) => shown.has(id));
  return {
    format,
    modules: modules.map(({ id }) => id),
    edges,
    text: write(format, modules, edges),
    warnings: docWarnings(context),
  };
}
