// The files, folders, links and module paths that a doc names.
import { CONTEXT } from "../context/layout.js";
import { covers, isGlob, fixedPart } from "../graph/ownership.js";
import { listFolder } from "../platform/files.js";
import { indexEntries } from "../platform/git-entries.js";
import { commitsOf, git } from "../platform/git.js";
import { memoizeWeakly } from "../platform/memo.js";
import { append, unique } from "../platform/order.js";
import { foldersAbove, isWithin, leavesRoot, nameOf, normalisePath, parentOf } from "../platform/paths.js";
import type { Mention } from "./mentions.js";
import type { Loss, Suspicion } from "./model.js";
import type { ReviewRecord, Watch } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

/** Every name in every fact is looked up, so no lookup may read all the paths. */
const pathsBySegment = memoizeWeakly((paths: readonly string[]) => {
  const found = new Map<string, string[]>();
  for (const path of paths) for (const segment of path.normalize("NFC").split("/")) append(found, segment, path);
  return found;
});

/** The project's files, or folders, whose path ends as the word does. An ignored file is none of them. */
export function pathsEndingIn(repo: Pick<Repository, "paths">, word: string): string[] {
  const tail = `/${normalisePath(word)}`;
  const mayBeFolder = /[\\/]/.test(word);
  const found = (pathsBySegment(repo.paths()).get(nameOf(tail)) ?? []).flatMap((onDisk) => {
    const path = `/${onDisk.normalize("NFC")}`;
    if (path.endsWith(tail)) return onDisk;
    const at = mayBeFolder ? path.indexOf(`${tail}/`) : -1;
    return at < 0 ? [] : path.slice(1, at + tail.length);
  });
  return unique(found);
}

export function watchFile(repo: Repository, scope: Scope, word: string): Watch | undefined {
  const all = pathsEndingIn(repo, word);
  const exact = all.find((path) => path.normalize("NFC") === normalisePath(word));
  // `/users` is far likelier a URL than the end of a path.
  if (word.startsWith("/") && !exact) return undefined;
  const own = all.filter((path) => scope.modules.includes(repo.ownerOf(path) ?? ""));
  const [file, another] = exact && (word.includes("/") || own.length !== 1) ? [exact] : own.length > 0 ? own : all;
  return file === undefined || another ? undefined : { file, namesakes: all.length - 1 || undefined };
}

function gone(code: string, reason: string, path: string, loss: Loss): Omit<Suspicion, "scope" | "statement" | "line"> {
  return { grade: "broken", code, reason, source: { path }, shownBy: (text) => text === undefined, loss };
}

export function checkFile(repo: Repository, scope: Scope, mention: Mention, watch: Watch): Suspicion[] {
  const { file = ".", namesakes = 0 } = watch;
  if (repo.exists(file)) return [];
  const { word, line, statement } = mention;
  // A short name such as `url.ts` stays true when the file moves.
  if (!word.includes("/") || normalisePath(word) !== file.normalize("NFC")) {
    repo.consultAll();
    if (pathsEndingIn(repo, word).length > namesakes) return [];
  }
  return [{ scope, statement, line, ...gone("file-gone", `\`${word}\` is gone`, file, { kind: "file", word }) }];
}

/** Where a link may lead: from its doc, as Markdown has it, or from the root, as people often mean it. */
export function linkTargets(doc: string, url: string): string[] {
  let path = url;
  try {
    path = decodeURIComponent(url);
  } catch {
    // A lone % is part of the name.
  }
  path = path.replace(/:\d+$/, "");
  const forms = path.startsWith("/") ? [path] : [`${parentOf(doc)}/${path}`, path];
  return forms.map(normalisePath).filter((form) => !leavesRoot(form) && !form.includes("\0"));
}

/** Whether a clone may simply lack the path: git ignores it and never had it, or it is in a submodule not checked out. */
export function isLeftOut(repo: Pick<Repository, "root" | "exists">, path: string): boolean {
  const { root } = repo;
  const folder = foldersAbove(parentOf(path)).find((above) => repo.exists(above)) ?? ".";
  const isEmpty = listFolder(`${root}/${folder}`).length === 0;
  if (isEmpty && indexEntries(root, folder)[0]?.kind === "submodule") return true;
  const isIgnored = git(root, ["check-ignore", "--", `./${path}`, `./${path}/`]) !== undefined;
  return isIgnored && commitsOf(root, path, 1).length === 0;
}

export function checkLink(repo: Repository, scope: Scope, { word, line, statement }: Mention): Suspicion[] {
  const targets = linkTargets(scope.path, word);
  if (targets.length === 0 || targets.some((path) => repo.exists(path))) return [];
  const [fromDoc = "", fromRoot = fromDoc] = targets;
  const isFromRoot = isWithin(fromDoc, CONTEXT) && word.includes("/") && !word.startsWith(".");
  const path = isFromRoot ? fromRoot : fromDoc;
  const lost = gone("link-gone", `the link to ${word} leads nowhere`, path, { kind: "link", word });
  return isLeftOut(repo, path) ? [] : [{ scope, statement, line, ...lost }];
}

/** Whether a file or folder is there, or a glob has a file. */
function isPresent(repo: Repository, pattern: string): boolean {
  if (repo.exists(pattern)) return true;
  if (!isGlob(pattern)) return false;
  const match = repo.paths().find((path) => covers(pattern, path.normalize("NFC")));
  if (match !== undefined && repo.exists(match)) return true;
  repo.consultAll();
  return false;
}

/** A scope that a person reviewed with no file in it is meant so, and an empty watch keeps it quiet. */
export function watchScope(repo: Repository, pattern: string): Watch {
  return isPresent(repo, pattern) && !isLeftOut(repo, fixedPart(pattern)) ? { file: pattern } : {};
}

/** With no record, a scope is lost if git once had it. */
export function checkScope(
  repo: Repository,
  scope: Scope,
  { word, line, statement }: Mention,
  watch?: Watch,
): Suspicion[] {
  if (isPresent(repo, word)) return [];
  const path = fixedPart(word);
  const wasThere = watch ? watch.file !== undefined : !repo.exists(path) && commitsOf(repo.root, path, 1).length > 0;
  const lost = gone("scope-gone", `\`${word}\`, which it applies to, is gone`, path, { kind: "scope", word });
  return wasThere ? [{ scope, statement, line, ...lost }] : [];
}

export function checkModulePaths(repo: Repository, scope: Scope, record: ReviewRecord | undefined): Suspicion[] {
  const { paths = [], pathLines = [] } = scope.module ?? {};
  return paths.flatMap((word, at): Suspicion[] => {
    if (isPresent(repo, word)) return [];
    // A pattern may wait for its first file; one that had files has lost them.
    if (/[*?{]/.test(word) && ![...(record?.files?.keys() ?? [])].some((path) => covers(word, path))) return [];
    const found = { scope, statement: { id: `path:${word}`, text: word }, line: pathLines[at] ?? 1 };
    return [{ ...found, ...gone("missing-path", `the path \`${word}\` is gone`, word, { kind: "path", word }) }];
  });
}
