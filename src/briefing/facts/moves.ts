// A fact follows its file to a new place at once, before a person has corrected its scope.
import { codeSpan } from "../../context/syntax/escape.js";
import type { Doubt } from "../../drift/model.js";
import { readCache } from "../../platform/cache.js";
import { statOf } from "../../platform/files.js";
import type { Move } from "./match-places.js";

export const MOVES = "moves";

/** The moves as they were last found, for a hook, which cannot wait for git. */
export function knownMoves(root: string): Move[] {
  return (readCache<Move[]>(root, MOVES) ?? []).filter(({ from }) => !statOf(`${root}/${from}`));
}

/** A doubt about a path that is gone, with where it went. */
export function withNewPlace(doubt: Doubt, moves: Move[]): Doubt {
  const move = moves.find(({ from }) => from === doubt.source.path);
  return move ? { ...doubt, reason: `${doubt.reason}: it moved to ${codeSpan(move.to)}` } : doubt;
}
