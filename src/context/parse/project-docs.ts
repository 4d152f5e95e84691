import { normalisePath } from "../../platform/paths.js";
import { CONTEXT } from "../layout.js";
import type { Context } from "../model.js";
import { isPlaceholder, textUnder, type Document } from "../syntax/document.js";
import { splitList } from "../syntax/fields.js";
import { rowsUnder } from "../syntax/table.js";
import { commandsUnder, verifyCommand } from "./facts.js";

export function parseBrief(doc: Document): Pick<Context, "name" | "oneLiner"> {
  return { name: doc.front.label("project"), oneLiner: textUnder(doc, "One-liner") };
}

function filled(cell: string): string {
  return isPlaceholder(cell) || /^[-–—]$/.test(cell) ? "" : cell;
}

/** A cell may hold a link, and may give a module doc from `.context/` or from the root. */
function docPath(cell: string): string {
  const path = normalisePath(/\]\(([^()#]+)(?:#[^()]*)?\)$/.exec(cell)?.[1] ?? cell);
  return /^(modules|decisions)\/|^(BRIEF|MAP|STATUS|CHECKPOINT|DECISIONS|VERIFY)\.md$/.test(path)
    ? `${CONTEXT}/${path}`
    : path;
}

function moduleName(cell: string): string {
  return (/^\[([^\]]+)\]\(/.exec(cell)?.[1] ?? cell).replace(/^\*+|\*{1,3}$/g, "");
}

export function parseMap(doc: Document): Pick<Context, "mapRows" | "routeRows"> {
  const mapRows = rowsUnder(doc, "Module Map").map((row) => ({
    module: moduleName(filled(row.cell("Module"))),
    purpose: filled(row.cell("Purpose")),
    doc: filled(row.cell("Doc")) && docPath(row.cell("Doc")),
    aliases: splitList(filled(row.cell("Aliases"))),
    line: row.line,
  }));
  const routeRows = rowsUnder(doc, "Natural Language Route").map((row) => ({
    words: splitList(filled(row.cell("User Words")).replace(/ \/ |[;；]/g, ",")).map((words) =>
      words.replace(/^["“]|["”]$/g, ""),
    ),
    modules: splitList(filled(row.cell("Module"))).map(moduleName),
    readFirst: splitList(filled(row.cell("Read First"))).map(docPath),
    line: row.line,
  }));
  return { mapRows: mapRows.filter((row) => row.module), routeRows: routeRows.filter((row) => row.modules.length > 0) };
}

export function parseVerify(doc: Document): Pick<Context, "requiredCommands"> {
  const rows = rowsUnder(doc, "Required Commands").flatMap((row) => {
    const command = filled(row.code("Command") ?? row.cell("Command"));
    return command ? [verifyCommand(command, { path: doc.path, line: row.line, endLine: row.line })] : [];
  });
  return { requiredCommands: [...rows, ...commandsUnder(doc, ["Required Commands"])].sort((a, b) => a.line - b.line) };
}
