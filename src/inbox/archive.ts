import type { Backup } from "../context/writer/backups.js";
import type { Draft } from "../context/writer/draft.js";
import { nameOf } from "../platform/paths.js";
import { ARCHIVE, twinOf } from "./files.js";

export type Move = NonNullable<Backup["moves"]>[number];

/** Moves a candidate's file, and its Markdown twin if it has one. */
export function moveCandidate(draft: Draft, from: string, to: string): Move[] {
  const twin = twinOf(from) !== from && draft.exists(twinOf(from)) ? [{ from: twinOf(from), to: twinOf(to) }] : [];
  const moves = [{ from, to }, ...twin];
  for (const move of moves) draft.move(move.from, move.to);
  return moves;
}

export function archiveFile(draft: Draft, file: string, prefix = ""): Move[] {
  return moveCandidate(draft, file, `${ARCHIVE}/${prefix}${nameOf(file)}`);
}
