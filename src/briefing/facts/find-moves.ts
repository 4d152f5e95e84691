import { fixedPart } from "../../graph/ownership.js";
import { cached, writeCache } from "../../platform/cache.js";
import { statOf } from "../../platform/files.js";
import { readHead } from "../../platform/git.js";
import { unique } from "../../platform/order.js";
import { leavesRoot } from "../../platform/paths.js";
import { leftOutOf } from "../../platform/sparse.js";
import type { FactIndex } from "./fact-index.js";
import type { Move } from "./match-places.js";
import { knownMoves, MOVES } from "./moves.js";

/** Each costs a few calls of git. `verify --drift` names them all. */
const MOST_FOLLOWED = 30;

interface Lost {
  from: string;
  /** A revision that still has it. */
  before: string;
}

/** Of these paths, those that git once had. A scope may also name build output, or what a sparse checkout leaves out. */
function lostPaths(root: string, gone: string[], head: string): Promise<Lost[]> {
  return cached(root, "lost-scopes", [head, ...gone].join("\n"), async () => {
    const { removal } = await import("../../drift/explain.js");
    const leftOut = leftOutOf(root);
    const lost: Lost[] = [];
    for (const from of gone.filter((path) => !leftOut.has(path)).slice(0, MOST_FOLLOWED)) {
      const before = removal(root, from)?.before;
      if (before) lost.push({ from, before });
    }
    return lost;
  });
}

async function followAll(root: string, lost: Lost[]): Promise<Move[]> {
  const { Draft } = await import("../../context/writer/draft.js");
  const { openRepository } = await import("../../drift/repository.js");
  const { movedPath } = await import("../../drift/successors.js");
  const repo = await openRepository(new Draft(root));
  const moves: Move[] = [];
  for (const { from, before } of lost) {
    const to = await movedPath(repo, from, { before, recorded: new Map() });
    if (to !== undefined) moves.push({ from, to });
  }
  return moves;
}

/** Where the files and folders went that facts are scoped to and that are gone. The answer is kept for hooks. */
export async function findMoves(root: string, index: FactIndex): Promise<Move[]> {
  const scopes = unique([...index.table("paths").keys()].map(fixedPart));
  const gone = scopes.filter((path) => !leavesRoot(path) && !statOf(`${root}/${path}`));
  const head = gone.length > 0 ? readHead(root).commit : undefined;
  const lost = head ? await lostPaths(root, gone, head) : [];
  const moves = lost.length > 0 ? await followAll(root, lost) : [];
  if (moves.length > 0 || knownMoves(root).length > 0) writeCache(root, MOVES, moves);
  return moves;
}
