// What git remembers of a file. Every answer is optional: there may be no git, or only a shallow clone.
import { commitsOf, git, readBlobs } from "../platform/git.js";
import { fingerprintedText } from "./fingerprints.js";

const MOST_VERSIONS = 256;

/** Where a file stopped being what it was. */
export interface ChangePoint {
  /** Absent while the change is not committed. */
  commit?: string;
  /** A revision from just before it. */
  before: string;
}

export function textAt(root: string, revision: string, path: string): string | undefined {
  const [bytes] = readBlobs(root, [`${revision}:./${path}`]);
  return bytes && fingerprintedText(bytes);
}

/**
 * The change since which `holds` is true of a file's text (undefined: there is no such file).
 * It halves the list of versions, since each one costs a parse.
 */
export async function findChangePoint(
  root: string,
  path: string,
  holds: (text: string | undefined) => boolean | Promise<boolean>,
): Promise<ChangePoint | undefined> {
  const holdsAt = async (revision: string): Promise<boolean> => holds(textAt(root, revision, path));
  const head = textAt(root, "HEAD", path);
  if (head !== undefined && !(await holds(head))) return { before: "HEAD" };
  const commits = commitsOf(root, path, MOST_VERSIONS);
  if (head === undefined && !(await holds(undefined))) return { before: "HEAD" };
  let [newer, older] = [0, 1];
  while (older < commits.length && (await holdsAt(commits[older] ?? ""))) [newer, older] = [older, older * 2];
  older = Math.min(older, commits.length);
  while (older - newer > 1) {
    const middle = (newer + older) >> 1;
    if (await holdsAt(commits[middle] ?? "")) newer = middle;
    else older = middle;
  }
  const commit = commits[newer];
  const before = commits[older] ?? `${commit}^`;
  // The first commit of a shallow clone seems to bring everything.
  const hasParent = older < commits.length || git(root, ["rev-parse", "--verify", "--quiet", before]) !== undefined;
  return commit && hasParent && (older < commits.length || !(await holdsAt(before))) ? { commit, before } : undefined;
}
