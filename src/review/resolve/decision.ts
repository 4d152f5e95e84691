// A decision's file is named by its day and title, so two branches can each write another under one name.
import { normaliseFact } from "../../context/fact-id.js";
import { parseDecision } from "../../context/parse/decision.js";
import { isScoped } from "../../context/scope.js";
import { parseDocument } from "../../context/syntax/document.js";
import { clip } from "../../platform/text.js";
import { mergeDocText } from "./doc.js";
import { withMarkers } from "./markers.js";
import type { Remarks, Three } from "./three-way.js";

/** Joined, two such decisions would be one that nobody accepted, or one would be narrowed to the other's files. */
export function mergeDecisionText(texts: Three<string>, path: string, remarks: Remarks): string {
  if (texts.base !== "") return mergeDocText(texts, path, remarks);
  const ours = parseDecision(parseDocument(texts.ours, path));
  const theirs = parseDecision(parseDocument(texts.theirs, path));
  if (normaliseFact(ours.text) === normaliseFact(theirs.text) && isScoped(ours) === isScoped(theirs))
    return mergeDocText(texts, path, remarks);
  remarks.conflicts.push(
    `Two decisions are called "${clip(ours.title, 120)}". If both hold, move one to a file of its own.`,
  );
  return `${withMarkers(texts.ours.trimEnd(), texts.theirs.trimEnd())}\n`;
}
