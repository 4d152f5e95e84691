// Merges three versions of any one file under `.context/`, by what kind of file it is.
import { PATHS, trustOf } from "../../context/layout.js";
import { graphFileText } from "../../graph/projection.js";
import type { Checkpoint } from "../../handoff/model.js";
import { parseCheckpoint } from "../../handoff/parse.js";
import { CmapError } from "../../platform/errors.js";
import { jsonText, parseJson } from "../../platform/json.js";
import { isWithin, nameOf } from "../../platform/paths.js";
import { isRecord } from "../../platform/record.js";
import { clip } from "../../platform/text.js";
import { mergeDecisionText } from "./decision.js";
import { mergeDocText } from "./doc.js";
import { mergeRecordText } from "./record.js";
import { mergeSettings } from "./settings.js";
import { each, mergeJson, mergeSets, pick, swapped, type Remarks, type Three } from "./three-way.js";

export interface MergedFile extends Remarks {
  text: string;
  /** The other branch's checkpoint, where both were open. */
  setAside?: { text: string; branch?: string };
}

function cannotMerge(path: string, message: string): CmapError {
  return new CmapError({ code: "merge-conflict", message, path });
}

/** A checkpoint is one person's place in one task, so two do not mix: an open one goes first, then the later. */
function mergeCheckpoints(texts: Three<string>, path: string): MergedFile {
  const rank = ({ open, updatedAt = "" }: Checkpoint): string => `${Number(open)} ${updatedAt}`;
  const isTheirs = rank(parseCheckpoint(texts.theirs, path)) > rank(parseCheckpoint(texts.ours, path));
  const { ours: text, theirs: other } = isTheirs ? swapped(texts) : texts;
  const { open, task, branch } = parseCheckpoint(other, path);
  if (!open) return { text, conflicts: [], notes: [] };
  const note = `Kept the later checkpoint. The other was: "${clip(task, 120)}".`;
  return { text, conflicts: [], notes: [note], setAside: { text: other, branch } };
}

function mergeCandidates(texts: Three<string>, path: string): string {
  const values = each(texts, (text) => (text ? parseJson(text, { path }) : undefined));
  const ids = each(values, (value) => (isRecord(value) ? value.id : undefined));
  // git pairs files by their likeness, and all candidates look alike.
  if (ids.ours !== ids.theirs) throw cannotMerge(path, "git has taken one candidate for another.");
  return jsonText(mergeJson(values), 2);
}

/** As far as the graph's own files tell. Only a rebuild from the merged docs is sure to be right. */
function mergeGraphFile(texts: Three<string>, path: string): string {
  const values = each(texts, (text) => (text ? parseJson(text, { path }) : undefined));
  const merged = mergeJson(values);
  if (isRecord(merged))
    for (const key of Object.keys(merged).filter((name) => typeof merged[name] === "number")) {
      const { base, ours, theirs } = each(values, (value) => (isRecord(value) ? Number(value[key]) : 0));
      merged[key] = ours + theirs - base;
    }
  return graphFileText(merged as object);
}

/** For files in which each line stands alone. */
function mergeLines(texts: Three<string>): string {
  return `${mergeSets(each(texts, (text) => (text ? text.trimEnd().split("\n") : []))).join("\n")}\n`;
}

function mergedText(texts: Three<string>, path: string, remarks: Remarks): string {
  const isJson = path.endsWith(".json");
  if (isJson && isWithin(path, PATHS.reviews)) return mergeRecordText(texts, path);
  if (isJson && isWithin(path, PATHS.graph)) return mergeGraphFile(texts, path);
  if (isJson && trustOf(path) === "candidate") return mergeCandidates(texts, path);
  if (isJson) return jsonText(mergeJson(each(texts, (text) => (text ? parseJson(text, { path }) : undefined))));
  if (/\.ya?ml$/i.test(path)) return `${mergeSettings(texts, path, remarks)}\n`;
  if (/\.md$/i.test(path))
    return (isWithin(path, PATHS.decisions) ? mergeDecisionText : mergeDocText)(texts, path, remarks);
  if (/^\.git|\.jsonl$/.test(nameOf(path))) return mergeLines(texts);
  throw cannotMerge(path, "cmap does not know this kind of file.");
}

/** The base is empty where both branches added the file. Throws if a version cannot be read. */
export function mergeFile(texts: Three<string>, path: string): MergedFile {
  const remarks: Remarks = { conflicts: [], notes: [] };
  const agreed = pick(texts, () => undefined);
  if (agreed !== undefined) return { text: agreed, ...remarks };
  if (path === PATHS.checkpoint || isWithin(path, PATHS.checkpoints)) return mergeCheckpoints(texts, path);
  return { text: mergedText(texts, path, remarks), ...remarks };
}
