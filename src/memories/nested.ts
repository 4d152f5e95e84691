// Which folders below a root hold a memory of their own.
import { CONTEXT } from "../context/layout.js";
import type { Policy } from "../context/policy.js";
import { isTestOrExample, isVendored } from "../context/usual-roles.js";
import { covers, fixedPart } from "../graph/ownership.js";
import { readCache, writeCache } from "../platform/cache.js";
import { stampAt } from "../platform/file-cache.js";
import { ifReadable, listFolder, statOf } from "../platform/files.js";
import { gitFolder, isWorkTreeTop } from "../platform/git-folder.js";
import { shortHash } from "../platform/hash.js";
import { unique } from "../platform/order.js";
import { foldersAbove, isWithin, normalisePath, parentOf } from "../platform/paths.js";
import { holdsMemory } from "../platform/project.js";

type Watched = [folder: string, stamp: string, subfolders: string];

interface Survey {
  /** The commit and the policy that it was made under. */
  key: string;
  /** The outermost folders, whose stamps move when a `.context/` or a folder appears in them. */
  watched: Watched[];
  found: string[];
}

export interface NestedOptions {
  /** The files at hand. A memory above one of them is found, however old the last survey is. */
  files?: readonly string[];
  /** `stored` takes the last survey as it is, for a hook on files; `fresh` always walks the tree. */
  survey?: "stored" | "fresh";
}

const CACHE_NAME = "nested";
/** Half a millisecond of system calls. A memory made in a deeper folder shows at the next commit or `verify`. */
const MOST_WATCHED = 100;

/** Whether a memory in this folder would be part of the project: it is no link, test, fixture, example or vendored code. */
function mayNest(folder: string, { roles, links }: Policy): boolean {
  const states = (patterns: string[]): boolean => patterns.some((pattern) => covers(normalisePath(pattern), folder));
  if (/(^|\/)\./.test(folder) || Object.values(links).some((link) => normalisePath(link) === folder)) return false;
  if (roles.source.some((pattern) => isWithin(fixedPart(normalisePath(pattern)), folder)) || states(roles.source))
    return true;
  if (states(roles.test) || states(roles.example) || isVendored(`${folder}/`)) return false;
  return !isTestOrExample(folder);
}

/** Whether the memory at `folder`, if there is one, belongs to the project at `root`. */
export function isNestedAt(root: string, folder: string, policy: Policy): boolean {
  const isInside = (step: string): boolean =>
    step === "." || (mayNest(step, policy) && !isWorkTreeTop(`${root}/${step}`));
  return folder !== "." && holdsMemory(`${root}/${folder}`) && foldersAbove(folder).every(isInside);
}

/** Changes with each commit, pull and checkout. Asking for the commit itself may start git. */
function lastMoveOf(root: string): string {
  const folder = gitFolder(root);
  return folder ? stampAt(folder, "logs/HEAD") || stampAt(folder, "index") : "";
}

function subfoldersOf(root: string, folder: string): string {
  const names = ifReadable(() =>
    listFolder(`${root}/${folder}`).filter((name) => statOf(`${root}/${folder}/${name}`)?.isDirectory()),
  );
  return shortHash(names?.join("/") ?? "");
}

/** Saving a file moves its folder's stamp too, and is no reason to walk the tree. */
function isAsItWas(root: string, [folder, stamp, subfolders]: Watched): boolean {
  return stampAt(root, folder) === stamp || subfoldersOf(root, folder) === subfolders;
}

async function surveyTree(root: string, policy: Policy, key: string): Promise<Survey> {
  const { listProjectFolders } = await import("../platform/list-files.js");
  const folders = listProjectFolders(root, (folder) => mayNest(folder, policy));
  const survey: Survey = {
    key,
    watched: folders
      .slice(0, MOST_WATCHED)
      .map((folder) => [folder, stampAt(root, folder), subfoldersOf(root, folder)]),
    // One that holds only a cache so far can become a memory without its folder's stamp moving.
    found: folders.filter((folder) => folder !== "." && statOf(`${root}/${folder}/${CONTEXT}`)).sort(),
  };
  writeCache(root, CACHE_NAME, survey);
  return survey;
}

/** The folders of the memories nested in `root`, at any depth, sorted. */
export async function nestedIn(
  root: string,
  policy: Policy,
  { files = [], survey }: NestedOptions = {},
): Promise<string[]> {
  const stored = survey === "fresh" ? undefined : readCache<Survey>(root, CACHE_NAME);
  const key = (): string => JSON.stringify([lastMoveOf(root), policy.roles, policy.links]);
  const isNew = (folder: string): boolean => !stored?.found.includes(folder) && isNestedAt(root, folder, policy);
  const holds =
    stored &&
    (survey === "stored" || (stored.key === key() && stored.watched.every((one) => isAsItWas(root, one)))) &&
    !unique(files.flatMap((file) => foldersAbove(parentOf(file)))).some(isNew);
  const { found } = holds ? stored : await surveyTree(root, policy, key());
  return found.filter((folder) => holdsMemory(`${root}/${folder}`));
}
