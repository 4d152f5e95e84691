// The guard knows only the writes that it can read from a tool call. This notices all the others, afterwards.
import { PATHS } from "../../context/layout.js";
import type { Member } from "../../memories/members.js";
import { nestedMemories } from "../../memories/read.js";
import { stampFiles } from "../../platform/file-cache.js";
import { listTree, readSource } from "../../platform/files.js";
import { shortHash } from "../../platform/hash.js";
import { someOf } from "../../platform/lists.js";
import { tryJson } from "../../platform/record.js";
import type { Session } from "./session.js";

/** By path. A file is hashed only when its stamp has changed, so that putting it back as it was counts as no change. */
type States = Record<string, [stamp: string, hash: string]>;

const MOST_FILES = 8;
const { brief, map, decisionLog, verify, policy, modules, decisions, reviews } = PATHS;

function reviewedFiles(root: string): string[] {
  return [
    brief,
    map,
    decisionLog,
    verify,
    policy,
    ...[modules, decisions, reviews].flatMap((folder) => listTree(root, folder)),
  ];
}

function statesNow(root: string, nested: Member[], known: States): States {
  const theirs = nested.flatMap((member) => reviewedFiles(member.root).map((path) => `${member.folder}/${path}`));
  const paths = [...reviewedFiles(root), ...theirs];
  return Object.fromEntries(
    stampFiles(root, paths).map(({ path, stamp }) => [
      path,
      known[path]?.[0] === stamp ? known[path] : [stamp, shortHash(readSource(root, path) ?? stamp)],
    ]),
  );
}

/** Notes how the reviewed files stand, and gives those that have changed since the last note. */
export async function noteReviewedFiles(root: string, session: Session): Promise<string[]> {
  const noted = session.note("reviewed");
  const before = tryJson(noted) as States | undefined;
  const now = statesNow(root, await nestedMemories(root, { survey: "stored" }), before ?? {});
  if (JSON.stringify(now) !== noted) session.setNote("reviewed", JSON.stringify(now));
  return before ? Object.keys({ ...before, ...now }).filter((path) => before[path]?.[1] !== now[path]?.[1]) : [];
}

/** For the user; empty if there are none. */
export function reviewedChangesText(paths: string[]): string {
  const files = someOf(paths, MOST_FILES);
  return (
    files &&
    `cmap: reviewed memory changed during the agent's work: ${files}. If that was not you, see: git diff -- .context`
  );
}
