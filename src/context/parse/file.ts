import { CmapError } from "../../platform/errors.js";
import { isWithin } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import type { ParsedFile } from "../assemble.js";
import { PATHS } from "../layout.js";
import { parseDocument, type Document } from "../syntax/document.js";
import { parseDecision, parseDecisionLog } from "./decision.js";
import { factsOf } from "./facts.js";
import { lintDocument } from "./lint.js";
import { parseModule } from "./module.js";
import { parsePolicy } from "./policy.js";
import { parseBrief, parseMap, parseVerify } from "./project-docs.js";

function contentOf(doc: Document): Omit<ParsedFile, "findings"> {
  if (isWithin(doc.path, PATHS.modules)) {
    return { module: parseModule(doc), idLine: doc.front.lineOf(doc.front.fields.has("id") ? "id" : "module") };
  }
  if (isWithin(doc.path, PATHS.decisions)) return { decisions: [parseDecision(doc)] };
  if (doc.path === PATHS.decisionLog) return { decisions: parseDecisionLog(doc) };
  if (doc.path === PATHS.brief) return { project: parseBrief(doc), facts: factsOf(doc) };
  if (doc.path === PATHS.map) return { project: parseMap(doc) };
  return doc.path === PATHS.verify ? { project: parseVerify(doc) } : {};
}

/** Reads one file of the store. One that cannot be trusted gives its `problem` and nothing else. */
export function parseFile(path: string, read: () => string): ParsedFile {
  try {
    if (path === PATHS.policy) return parsePolicy(read());
    const doc = parseDocument(read(), path);
    return { ...contentOf(doc), findings: lintDocument(doc) };
  } catch (error) {
    if (!(error instanceof CmapError)) throw error;
    // The message may quote the doc, and goes out as a warning beside briefs and hook replies.
    const message = redact(error.message);
    const problem = { level: "error" as const, ...error.toJSON(), message, path, line: error.line ?? 1 };
    return path === PATHS.policy ? { findings: [problem] } : { problem, findings: [] };
  }
}
