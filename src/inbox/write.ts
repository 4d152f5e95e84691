import { listItem } from "../context/syntax/escape.js";
import type { Draft } from "../context/writer/draft.js";
import { nameOf, parentOf } from "../platform/paths.js";
import type { Candidate } from "./change.js";
import { ARCHIVE, twinOf, isLead, LOCAL_ARCHIVE, REJECTED_PREFIX, CANDIDATES, RELATIONS } from "./files.js";
import { candidateText } from "./format.js";
import { describeChange } from "./kinds/index.js";

function twinText({ id, kind, module, change, summary, evidence }: Candidate): string {
  const lines = [
    `Proposed ${kind} of ${module ?? "the whole project"}: ${describeChange(change)}`,
    `Why: ${summary}`,
    ...evidence.map((line) => `Evidence: ${line}`),
  ];
  const note = `Not reviewed. cmap reads only the JSON file beside this one; see it with \`cmap inbox show ${id}\`.`;
  return [`# ${id}`, "", note, "", ...lines.map((line) => listItem(line)), ""].join("\n");
}

/** git takes a folder that one branch empties for a renamed one, and would archive what another branch files there. */
function keepFolderOf(draft: Draft, file: string): void {
  const folder = parentOf(file);
  if (folder === CANDIDATES || folder === RELATIONS) draft.write(`${folder}/.gitkeep`, "");
}

/** Writes a candidate's file. Those of `relate ingest` have a Markdown twin for people, as in cmap 0.2. */
export function writeCandidate(draft: Draft, candidate: Candidate): void {
  const { path, source } = candidate;
  draft.write(path, candidateText(candidate));
  if (source === "relate" && twinOf(path) !== path) draft.write(twinOf(path), twinText(candidate));
}

export interface Move {
  from: string;
  to: string;
}

/** Moves a candidate's file, and its Markdown twin if it has one. */
export function moveCandidate(draft: Draft, from: string, to: string): Move[] {
  const twin = twinOf(from) !== from && draft.exists(twinOf(from)) ? [{ from: twinOf(from), to: twinOf(to) }] : [];
  const moves = [{ from, to }, ...twin];
  for (const move of moves) draft.move(move.from, move.to);
  keepFolderOf(draft, from);
  return moves;
}

export function archiveFile(draft: Draft, file: string, { rejected = false, local = isLead(file) } = {}): Move[] {
  return moveCandidate(
    draft,
    file,
    `${local ? LOCAL_ARCHIVE : ARCHIVE}/${rejected ? REJECTED_PREFIX : ""}${nameOf(file)}`,
  );
}
