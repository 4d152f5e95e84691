// The project as it was where a branch left its base, in a temporary folder. Nothing in the repository is written.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CONTEXT, PATHS } from "../context/layout.js";
import { isSearchable } from "../drift/repository.js";
import { CmapError } from "../platform/errors.js";
import { ifReadable, listFolder, realPath, statOf } from "../platform/files.js";
import { treeEntries } from "../platform/git-entries.js";
import { readBlobs, forkPoint } from "../platform/git.js";
import { removeAll } from "../platform/replace-file.js";

const PREFIX = "cmap-base-";
/** No run takes this long, so an older folder is that of one which was killed. */
const ABANDONED_MS = 60 * 60 * 1000;
/** What resolvers and checks read, apart from code and settings. */
const MANIFEST = /\.(json|toml)$|(^|\/)go\.mod$|^[A-Z]+\.md$|lock|workspace/;

/** Any other file only has to exist. */
function isRead(file: string): boolean {
  return isSearchable(file) || `/${file}`.includes(`/${CONTEXT}/`) || MANIFEST.test(file);
}

function writeTree(root: string, commit: string, folder: string): void {
  const entries = treeEntries(root, commit).flatMap(({ id, path: file, kind }) =>
    file.split("/").includes("..") ? [] : [{ id, file, wanted: kind === "file" && isRead(file) }],
  );
  const wanted = entries.flatMap((entry) => (entry.wanted ? entry.id : []));
  const contents = new Map(readBlobs(root, wanted).map((bytes, at) => [wanted[at], bytes]));
  const lost = wanted.find((id) => !contents.get(id));
  if (lost)
    throw new CmapError({
      code: "missing-object",
      message: `git cannot read ${lost}.`,
      fix: "Run: git fetch",
      exitCode: 3,
    });
  for (const { id, file, wanted: isWanted } of entries) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), (isWanted && contents.get(id)) || "");
  }
}

/** The caches know files by content too, so only what the branch changed is parsed again. */
function lendCaches(root: string, folder: string): void {
  fs.mkdirSync(path.join(folder, PATHS.cache), { recursive: true });
  for (const name of listFolder(path.join(root, PATHS.cache)).filter((one) =>
    /^(code-index|fingerprints|doc-spans)$/.test(one),
  )) {
    fs.copyFileSync(path.join(root, PATHS.cache, name), path.join(folder, PATHS.cache, name));
  }
}

function removeAbandoned(temporary: string): void {
  for (const name of ifReadable(() => listFolder(temporary))?.filter((one) => one.startsWith(PREFIX)) ?? []) {
    const folder = path.join(temporary, name);
    // Another user's is not ours to remove.
    ifReadable(() => Date.now() - (statOf(folder)?.mtimeMs ?? Infinity) > ABANDONED_MS && removeAll(folder));
  }
}

export async function withBaseTree<T>(root: string, ref: string, look: (baseRoot: string) => Promise<T>): Promise<T> {
  const commit = forkPoint(root, ref);
  removeAbandoned(os.tmpdir());
  const folder = realPath(fs.mkdtempSync(path.join(os.tmpdir(), PREFIX)));
  try {
    writeTree(root, commit, folder);
    lendCaches(root, folder);
    return await look(folder);
  } finally {
    removeAll(folder);
  }
}
