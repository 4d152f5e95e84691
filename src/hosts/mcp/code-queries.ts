import { locate } from "../../evidence/locate.js";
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
import { owner } from "../../evidence/render/lines.js";
import { renderOutline, renderRoutes, renderSearch } from "../../evidence/render/survey.js";
import { renderFind } from "../../evidence/render/symbols.js";
import type { Project } from "../../platform/project.js";

interface CodeRequest {
  to?: string;
  in?: string;
  depth?: number;
  limit?: number;
}

type CodeQuery = (project: Project, target: string, request: CodeRequest) => Promise<string>;

async function locateText(project: Project, task: string, { limit }: CodeRequest): Promise<string> {
  const { files, lowConfidence } = await locate(project, task, { limit: limit === 0 ? Infinity : limit });
  const lines = files.map((file) => [file.path + owner(file), file.symbols.join(", ")].filter(Boolean).join(": "));
  if (lines.length === 0) return "No file matches this task.";
  return [...lines, ...(lowConfidence ? ["Low confidence: the task's words say little about any file."] : [])].join(
    "\n",
  );
}

export const CODE_QUERIES = {
  locate: locateText,
  find: async (project, name, request) => renderFind(await findSymbols(project, name, request)),
  search: async (project, words, request) => renderSearch(await searchCode(project, words, request)),
  outline: async (project, file, request) => renderOutline(await outlineOf(project, file, request)),
  relates: async (project, file, request) => renderRelates(await relatesTo(project, file, request)),
  callers: async (project, symbol, request) => renderCallers(await callersOf(project, symbol, request)),
  calls: async (project, symbol, request) => renderCalls(await callsFrom(project, symbol, request)),
  path: async (project, from, { to = "" }) => renderPath(await callPath(project, from, to)),
  impact: async (project, target, request) => renderImpact(await impactOf(project, target, request)),
  affected: async (project, target, request) =>
    renderAffected(await affectedTests(project, target ? [target] : [], { ...request, changed: !target })),
  routes: async (project, url, request) => renderRoutes(await routesOf(project, url || undefined, request)),
  map: async (project, file) =>
    (await codeMap(project, { focus: file ? [file] : [] })).text || "No declarations to map.",
} satisfies Record<string, CodeQuery>;
