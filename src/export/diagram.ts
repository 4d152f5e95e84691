// The reviewed graph as text for other tools to draw.
import { requireModule } from "../context/lookup.js";
import { FORBIDDEN_RELATION, RELATION_TYPES } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { edgesOf, type Edge } from "../graph/edges.js";
import { CmapError, skippedWarnings } from "../platform/errors.js";
import { unique, uniqueBy } from "../platform/order.js";
import { projectPath, type Project } from "../platform/project.js";
import { didYouMean } from "../platform/suggest.js";
import { endsOf } from "./arrows.js";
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

interface Syntax {
  open: string[];
  close: string[];
  node(id: string): string;
  group(label: string, at: number, nodes: string[]): string[];
  edge(edge: Edge, label?: string): string;
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function mermaid(): Syntax {
  const coded = (text: string, signs: RegExp, code: (point?: number) => string): string =>
    text.replace(signs, (sign) => code(sign.codePointAt(0)));
  // The prefix keeps an id such as `end` from being read as a keyword.
  const key = (id: string): string => `m_${coded(id, /[^a-z\d-]/giu, (point) => `_${point}_`).replaceAll("-", "__")}`;
  const quoted = (text: string): string => `"${coded(text, /[^\p{L}\p{N} ./_-]/gu, (point) => `#${point};`)}"`;
  return {
    open: ["flowchart LR"],
    close: [],
    node: (id) => `${key(id)}[${quoted(id)}]`,
    group: (label, at, nodes) => [`subgraph g${at}[${quoted(label)}]`, ...indented(nodes), "end"],
    edge: ({ from, to, type }, label) =>
      `${key(from)} ${type === FORBIDDEN_RELATION ? "--x" : "-->"}${label ? `|${quoted(label)}|` : ""} ${key(to)}`,
  };
}

function dot(): Syntax {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  return {
    open: ["digraph cmap {", "  rankdir=LR;", '  node [shape=box, style=rounded, fontname="Helvetica"];'],
    close: ["}"],
    node: (id) => `${quoted(id)};`,
    group: (label, at, nodes) => [`subgraph cluster_${at} {`, ...indented([`label=${quoted(label)};`, ...nodes]), "}"],
    edge({ from, to, type }, label) {
      const forbidden = type === FORBIDDEN_RELATION ? ", color=red, arrowhead=tee" : "";
      return `${quoted(from)} -> ${quoted(to)}${label ? ` [label=${quoted(label)}${forbidden}]` : ""};`;
    },
  };
}

function write(syntax: Syntax, modules: Member[], edges: Edge[]): string {
  const groups = [...groupsOf(modules)];
  const grouped = new Set(groups.flatMap(([, members]) => members));
  const nodes = (members: Member[]): string[] => members.map(({ id }) => syntax.node(id));
  const body = [
    ...groups.flatMap(([label, members], at) => syntax.group(label, at, nodes(members))),
    ...nodes(modules.filter((module) => !grouped.has(module))),
    ...edges.map((edge) => syntax.edge(edge, edge.type === "depends_on" ? undefined : edge.type.replaceAll("_", " "))),
  ];
  return [...syntax.open, ...indented(body), ...syntax.close].join("\n");
}

function checkRelations(wanted: string[], edges: Edge[]): void {
  const types = unique([...RELATION_TYPES, ...edges.map(({ type }) => type)]);
  const unknown = wanted.find((type) => !types.includes(type));
  if (unknown === undefined) return;
  const message = `No relation is called "${unknown}".${didYouMean(unknown, types)}`;
  throw new CmapError({ code: "unknown-relation", message, fix: `Use one of: ${types.join(", ")}` });
}

/** Refuses a file that holds anything but a diagram: `--out README.md` is an easy mistake. */
export function requireDiagramFile(project: Project, out: string): void {
  const path = projectPath(project, out);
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
  const known = new Set(context.modules.map(({ id }) => id));
  const asDrawn = (type: string): string => (type === "used_by" ? "depends_on" : type);
  const edges = uniqueBy(
    stated.map((edge) => ({ ...edge, ...endsOf(edge), type: asDrawn(edge.type) })),
    ({ from, to, type }) => `${from}\0${type}\0${to}`,
  )
    .filter(({ from, to }) => known.has(from) && known.has(to))
    .filter(({ type }) => relations?.map(asDrawn).includes(type) ?? true)
    .filter(({ from, to }) => !chosen || chosen.includes(from) || chosen.includes(to));
  const shown = chosen ? new Set([...chosen, ...edges.flatMap(({ from, to }) => [from, to])]) : known;
  const modules = context.modules.filter(({ id }) => shown.has(id));
  return {
    format,
    modules: modules.map(({ id }) => id),
    edges,
    text: write(format === "dot" ? dot() : mermaid(), modules, edges),
    warnings: skippedWarnings(context.problems),
  };
}
