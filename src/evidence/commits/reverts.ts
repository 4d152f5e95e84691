// Which commits undo which.
import { parseSubject, type Commit } from "../history.js";

export interface Revert {
  revert: Commit;
  /** Absent where the message names none, or one that is older than the history that was read. */
  undone?: Commit;
  /** The later commit that brought the change back, so that the revert no longer stands. */
  restored?: Commit;
}

const UNDOING = /^(?:revert(?:s|ed)?|roll(?:ed)? ?back|back(?:ed)? ?out)\b[\s,:]*/i;
const REDOING = /^(?:re-?appl(?:y|ied)|re-?land|restore)\b[\s,:]*/i;
const NOTICE = /^This reverts commit ([\da-f]{7,64})/im;

/** By its subject, or by the notice that opens its body. One further down is a step of a squashed branch. */
export function isRevert({ subject, body }: Pick<Commit, "subject" | "body">): boolean {
  const { type, text } = parseSubject(subject);
  return type === "revert" || UNDOING.test(text) || NOTICE.exec(body)?.index === 0;
}

/** A subject without what reverting or restoring puts around it. */
function titleOf(subject: string): string {
  const { text } = parseSubject(subject.trim());
  const inner = text
    .replace(UNDOING, "")
    .replace(REDOING, "")
    .replace(/^["'](.*)["']$/, "$1");
  return inner === subject ? inner.toLowerCase() : titleOf(inner);
}

function shareFile(a: Commit, b: Commit): boolean {
  const files = new Set(a.files);
  return b.files.some((file) => files.has(file));
}

/** By hash; or, since a squash or a rebase changes that, by title or by the number of its pull request. */
function findUndone(revert: Commit, older: Commit[], title: (commit: Commit) => string): Commit | undefined {
  const hash = NOTICE.exec(revert.body)?.[1] ?? /\b[\da-f]{7,64}\b/.exec(revert.subject)?.[0];
  // The number that ends the subject is the revert's own.
  const named = `${revert.subject.replace(/\(#\d+\)$/, "")} ${/^reverts .*/im.exec(revert.body)?.[0] ?? ""}`;
  const number = /#\d+/.exec(named)?.[0];
  const matches = (commit: Commit): boolean =>
    title(commit) === title(revert) || (number !== undefined && commit.subject.endsWith(`(${number})`));
  const byHash = hash === undefined ? undefined : older.find((commit) => commit.hash.startsWith(hash));
  return byHash ?? older.find((commit) => matches(commit) && shareFile(commit, revert));
}

/** The reverts among commits, both newest first. A revert of a revert is listed only as what `restored` the first. */
export function findReverts(commits: Commit[]): Revert[] {
  const titles = new Map(commits.map((commit) => [commit, titleOf(commit.subject)]));
  const title = (commit: Commit): string => titles.get(commit) ?? "";
  const reverts = new Map<Commit, Revert>();
  for (let at = commits.length - 1; at >= 0; at--) {
    const commit = commits[at] as Commit;
    if (isRevert(commit)) {
      const undone = findUndone(commit, commits.slice(at + 1), title);
      const first = undone && reverts.get(undone);
      if (first) first.restored = commit;
      else reverts.set(commit, { revert: commit, undone });
      continue;
    }
    for (const each of reverts.values())
      if (title(each.undone ?? each.revert) === title(commit) && shareFile(each.revert, commit))
        each.restored ??= commit;
  }
  return [...reverts.values()].reverse();
}
