// A decision's file is named by its day and title, so two branches can each write another under one name.
import { removeField } from "../../context/edit/front-matter.js";
import { normaliseFact } from "../../context/fact-id.js";
import type { Decision } from "../../context/model.js";
import { parseDecision } from "../../context/parse/decision.js";
import { isScoped } from "../../context/scope.js";
import { parseDocument } from "../../context/syntax/document.js";
import { clip } from "../../platform/text.js";
import { mergeDocText } from "./doc.js";
import { withMarkers } from "./markers.js";
import { each, type Remarks, type Three } from "./three-way.js";

/** No scope is the widest one. Where one branch took it away, what the other added to it must not be all that is left. */
function withWidestScope(texts: Three<string>, path: string): Three<string> {
  const { base, ours, theirs } = each(texts, (text) => parseDecision(parseDocument(text, path)));
  const isLifted = (isLimited: (one: Decision) => boolean): boolean =>
    isLimited(base) && ![ours, theirs].every(isLimited);
  const keys = [
    ...(isLifted(isScoped) ? ["applies_to", "symbols"] : []),
    ...(isLifted(({ wholeProject }) => !wholeProject) ? ["modules", "module"] : []),
  ];
  return each(texts, (given) => keys.reduce((text, key) => removeField({ path, text }, [key]), given));
}

/** Joined, two such decisions would be one that nobody accepted, or one would be narrowed to the other's files. */
export function mergeDecisionText(texts: Three<string>, path: string, remarks: Remarks): string {
  if (texts.base !== "") return mergeDocText(withWidestScope(texts, path), path, remarks);
  const ours = parseDecision(parseDocument(texts.ours, path));
  const theirs = parseDecision(parseDocument(texts.theirs, path));
  if (normaliseFact(ours.text) === normaliseFact(theirs.text) && isScoped(ours) === isScoped(theirs))
    return mergeDocText(texts, path, remarks);
  remarks.conflicts.push(
    `Two decisions are called "${clip(ours.title, 120)}". If both hold, move one to a file of its own.`,
  );
  return `${withMarkers(texts.ours.trimEnd(), texts.theirs.trimEnd())}\n`;
}
