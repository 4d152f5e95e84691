import { locateAcross } from "../../briefing/locate.js";
import { affectedTests } from "../../evidence/queries/affected.js";
import { callersOf } from "../../evidence/queries/callers.js";
import { callPath, callsFrom } from "../../evidence/queries/calls.js";
import { findSymbols } from "../../evidence/queries/find.js";
import { impactOf } from "../../evidence/queries/impact.js";
import { outlineOf } from "../../evidence/queries/outline.js";
import { codeMap } from "../../evidence/queries/ranking.js";
import { relatesTo } from "../../evidence/queries/relates.js";
import { routesOf } from "../../evidence/queries/routes.js";
import { searchCode } from "../../evidence/queries/search.js";
import { renderCallers, renderCalls, renderImpact, renderPath } from "../../evidence/render/calls.js";
import { renderAffected, renderRelates } from "../../evidence/render/files.js";
import { whatToRead } from "../../evidence/render/likely.js";
import { owner } from "../../evidence/render/lines.js";
import { renderOutline, renderRoutes, renderSearch } from "../../evidence/render/explore.js";
import { renderFind } from "../../evidence/render/symbols.js";
import type { Project } from "../../platform/project.js";
import type { Warned } from "../agent-tools.js";
import type { ToolAnswer } from "./tools.js";

interface CodeRequest {
  to?: string;
  in?: string;
  depth?: number;
  limit?: number;
}

type CodeQuery = (project: Project, target: string, request: CodeRequest) => Promise<ToolAnswer>;

async function answer<T extends Warned>(query: Promise<T>, render: (result: T) => string): Promise<ToolAnswer> {
  const result = await query;
  return { text: render(result), warnings: result.warnings };
}

async function likelyFiles(project: Project, task: string, { limit }: CodeRequest): Promise<ToolAnswer> {
  const { files, declarations, lowConfidence, notes } = await locateAcross(project, task, {
    limit: limit === 0 ? Infinity : limit,
  });
  const lines = files.map((file) =>
    [file.path + owner(file), whatToRead(file, declarations)].filter(Boolean).join(": "),
  );
  if (lines.length > 0 && lowConfidence) lines.push("Low confidence: the task's words say little about any file.");
  return { text: lines.join("\n") || "No file matches this task.", warnings: notes };
}

export const CODE_QUERIES = {
  locate: likelyFiles,
  find: (project, name, request) => answer(findSymbols(project, name, request), renderFind),
  search: (project, words, request) => answer(searchCode(project, words, request), renderSearch),
  outline: (project, file, request) => answer(outlineOf(project, file, request), renderOutline),
  relates: (project, file, request) => answer(relatesTo(project, file, request), renderRelates),
  callers: (project, symbol, request) => answer(callersOf(project, symbol, request), renderCallers),
  calls: (project, symbol, request) => answer(callsFrom(project, symbol, request), renderCalls),
  path: (project, from, { to = "" }) => answer(callPath(project, from, to), renderPath),
  impact: (project, target, request) => answer(impactOf(project, target, request), renderImpact),
  affected: (project, target, request) =>
    answer(affectedTests(project, target ? [target] : [], { ...request, changed: !target }), renderAffected),
  routes: (project, url, request) => answer(routesOf(project, url || undefined, request), renderRoutes),
  map: (project, file) =>
    answer(codeMap(project, { focus: file ? [file] : [] }), (map) => map.text || "No declarations to map."),
} satisfies Record<string, CodeQuery>;
