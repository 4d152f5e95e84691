import { movedPath } from "../../drift/successors.js";
import type { ChangePoint } from "../../evidence/file-history.js";
import { memoize, memoizeWeakly } from "../../platform/memo.js";
import { nameOf } from "../../platform/paths.js";
import type { Evidence, Gone } from "./model.js";

/** Follows the renames that git sees, and else looks among what the removing commit added, and among namesakes. */
async function placeNow(evidence: Evidence, was: string, point: ChangePoint): Promise<string | undefined> {
  const { files, past, today } = evidence;
  const changes = point.commit ? past.changesIn(point.commit) : undefined;
  const renamed = changes?.find(({ from }) => from === was)?.to;
  if (renamed && today.has(renamed)) return renamed;
  const next = renamed && past.removalOf(renamed);
  if (renamed && next && next.commit !== point.commit && !past.listingAt(point.before).has(renamed))
    return placeNow(evidence, renamed, next);
  const added = new Set(changes?.map(({ to }) => to));
  const candidates = files.paths().filter((file) => !changes || added.has(file) || nameOf(file) === nameOf(was));
  const earlier = { before: point.before, recorded: new Map<string, string>() };
  const moved = await movedPath({ ...files, paths: () => candidates }, was, earlier);
  // A file that grew is often split into a folder of its name.
  const folder = was.replace(/\.\w+$/, "");
  const isSplit =
    !past.listingAt(point.before).has(folder) && (!point.commit || past.listingAt(point.commit).has(folder));
  return moved ?? (isSplit && today.has(folder) ? `${folder}/` : undefined);
}

/** When a file or folder went, and where to. */
export const lostIn = memoizeWeakly((evidence: Evidence) =>
  memoize(async (was: string): Promise<Gone> => {
    const point = evidence.past.removalOf(was);
    const now = point && (await placeNow(evidence, was, point));
    return { was, point, now, source: now === undefined ? undefined : { path: now } };
  }),
);
