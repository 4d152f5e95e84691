// Everything outside a module's own doc that names the module. `to` is its new id, or undefined if it is gone.
import { posix } from "node:path";
import { mapList, renameKey, setField, type Source } from "../../context/edit/front-matter.js";
import { addTableRow, replaceLines } from "../../context/edit/markdown.js";
import { CONTEXT, PATHS } from "../../context/layout.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { parseDocument, partsNamed } from "../../context/syntax/document.js";
import { endLine, sourceOf, startLine } from "../../context/syntax/markdown.js";
import { columnsOf, tablesUnder } from "../../context/syntax/table.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { editDoc, replaceWhole } from "../../inbox/edits/doc.js";
import { removeRelation } from "../../inbox/edits/repairs.js";
import { normalisePath, parentOf } from "../../platform/paths.js";

type Predecessor = Pick<ModuleDoc, "id" | "docPath">;

export interface Successor {
  id: string;
  docPath: string;
  /** It is a module already, which the old one is merged into. */
  existed: boolean;
}

const ID_CHARACTERS = { within: "\\w/-" };

function repointRelations(draft: CanonicalDraft, context: Context, old: Predecessor, to?: Successor): void {
  for (const doc of context.modules.filter((module) => module !== old || to?.existed === false)) {
    const path = doc === old && to ? to.docPath : doc.docPath;
    for (const relation of doc.relations.filter(({ target }) => target === old.id)) {
      const { type } = relation;
      const isNeedless =
        !to || doc.id === to.id || doc.relations.some((one) => one.type === type && one.target === to.id);
      if (isNeedless) removeRelation(draft, path, relation);
      else {
        const rename = (id: string): string => (id.toLowerCase() === old.id.toLowerCase() ? to.id : id);
        editDoc(
          draft,
          path,
          (source) => mapList(source, ["relations", type], rename),
          (source) => renameKey(source, ["relation_explanations", type, old.id], to.id),
        );
      }
    }
  }
}

/** A decision about a removed module alone is withdrawn: with no module left it would hold for the whole project. */
function repointDecisions(draft: CanonicalDraft, context: Context, old: Predecessor, to?: Successor): void {
  for (const { path, modules, active, text, title, endLine: last } of context.decisions.toSorted(
    (a, b) => b.line - a.line,
  )) {
    if (!modules.includes(old.id)) continue;
    const next = to && !modules.includes(to.id) ? to.id : undefined;
    if (path === PATHS.decisionLog) {
      // Such a section bears on the modules that its words name, and a plain word is not ours to change.
      const isRenamed = `${title} ${text}`.includes(`\`${old.id}\``);
      if (next && !isRenamed)
        draft.update(path, (log) => replaceLines(log, last + 1, last, ["", `Modules: \`${next}\``]));
    } else if (!to && modules.length === 1) {
      if (active) editDoc(draft, path, (source) => setField(source, ["status"], "deprecated"));
    } else {
      const rename = (id: string): string | undefined => (id.toLowerCase() === old.id.toLowerCase() ? next : id);
      editDoc(draft, path, ...["modules", "module"].map((key) => (source: Source) => mapList(source, [key], rename)));
    }
  }
}

/** A table row's cells as Markdown, by column. */
function cellsAt({ text, path }: Source, heading: string, line: number): Record<string, string> {
  const doc = parseDocument(text, path);
  const entries = tablesUnder(doc, heading).flatMap((table) => {
    const cells = table.children.find((row) => startLine(row) === line)?.children ?? [];
    const markdown = cells.map((cell) => cell.children.map((node) => sourceOf(doc.body, node)).join(""));
    return markdown.map((cell, at) => [columnsOf(table)[at] ?? "", cell] as const);
  });
  return Object.fromEntries(entries);
}

function repointMap(draft: CanonicalDraft, context: Context, old: Predecessor, to?: Successor): void {
  const routes = context.routeRows.filter(({ modules }) => modules.includes(old.id));
  const rows = context.mapRows.filter(({ module }) => module === old.id);
  const renamed: Record<string, string>[] = [];
  const rename = (cell = ""): string => replaceWhole(cell, old.id, to?.id ?? "", ID_CHARACTERS);
  for (const row of [...routes, ...rows].sort((a, b) => b.line - a.line)) {
    editDoc(draft, PATHS.map, (source) => {
      const { line } = row;
      const cells = cellsAt(source, "modules" in row ? "Natural Language Route" : "Module Map", line);
      const others = "modules" in row ? row.modules.filter((id) => id !== old.id && id !== to?.id) : [];
      if (!("modules" in row) && to?.existed === false) renamed.push({ ...cells, module: rename(cells.module) });
      if (!("modules" in row) || (!to && others.length === 0)) return replaceLines(source.text, line, line, []);
      const cell =
        to && !row.modules.includes(to.id) ? rename(cells.module) : [...others, ...(to ? [to.id] : [])].join(", ");
      const parts = (source.text.split("\n")[line - 1] ?? "").split(/(?<!\\)\|/);
      const at = Object.keys(cells).indexOf("module") + Number(parts[0]?.trim() === "");
      return replaceLines(source.text, line, line, [parts.with(at, ` ${cell} `).join("|")]);
    });
  }
  for (const cells of renamed) {
    editDoc(draft, PATHS.map, (source) =>
      addTableRow(source, "Module Map", cells, { column: "Module", value: to?.id ?? "" }),
    );
  }
}

/** The items of "Depends On" and "Used By" that open with the id. */
function repointLists({ text, path }: Source, old: Predecessor, to?: Successor): string {
  const nodes = partsNamed(parseDocument(text, path), "Depends On", "Used By").flatMap((part) => part.nodes);
  return nodes
    .flatMap((node) => (node.type === "list" ? node.children : []))
    .reduceRight((edited, item) => {
      const [line, first = ""] = [startLine(item), edited.split("\n")[startLine(item) - 1]];
      if (/^\s*\S+\s+[`*[]*([\p{L}\p{N}_-]+)/u.exec(first)?.[1] !== old.id) return edited;
      if (!to || path === to.docPath) return replaceLines(edited, line, endLine(item), []);
      return replaceLines(edited, line, line, [first.replace(old.id, () => to.id)]);
    }, text);
}

/** Links to the old doc, and its path wherever it is spelled out. A link to a removed doc becomes its text. */
function repointDocPath({ text, path }: Source, old: Predecessor, to?: Successor): string {
  const relinked = text.replace(
    /\[([^\]\n]*)\]\(([^()#\s]+)(#[^()\s]*)?\)/g,
    (link, label: string, href: string, anchor?: string) => {
      if (normalisePath(`${parentOf(path)}/${href}`) !== old.docPath) return link;
      return to
        ? `[${label === old.id ? to.id : label}](${posix.relative(parentOf(path), to.docPath)}${anchor ?? ""})`
        : label;
    },
  );
  const [before, after] = [old.docPath, to?.docPath].map((file) => file?.slice(CONTEXT.length + 1));
  if (!before || !after) return relinked;
  return relinked.replace(/[^\s`([|]+\.md\b/g, (word) =>
    [before, `${CONTEXT}/${before}`].includes(word) ? word.replace(before, () => after) : word,
  );
}

/** Makes every canonical reference to `old` true again. Its own doc has been moved or removed already. */
export function repointDocs(draft: CanonicalDraft, context: Context, old: Predecessor, to?: Successor): void {
  repointMap(draft, context, old, to);
  repointDecisions(draft, context, old, to);
  repointRelations(draft, context, old, to);
  const folders = [PATHS.modules, PATHS.decisions].flatMap((folder) => draft.list(folder));
  const docs = [PATHS.brief, PATHS.map, PATHS.verify, PATHS.decisionLog, ...folders];
  const stem = posix.basename(old.docPath, ".md");
  for (const path of docs.filter((file) => file.endsWith(".md"))) {
    if (![old.id, stem].some((name) => draft.read(path)?.includes(name))) continue;
    editDoc(
      draft,
      path,
      (source) => repointLists(source, old, to),
      (source) => repointDocPath(source, old, to),
      ({ text }) => (to && path === PATHS.decisionLog ? text.replaceAll(`\`${old.id}\``, () => `\`${to.id}\``) : text),
    );
  }
}
