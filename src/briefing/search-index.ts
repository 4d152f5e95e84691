import { CONTEXT, PATHS, trustOf } from "../context/layout.js";
import { loadStore } from "../context/store.js";
import type { Member } from "../memories/members.js";
import { readCache, writeCache } from "../platform/cache.js";
import { CmapError, type Diagnostic } from "../platform/errors.js";
import { isUnchanged, refreshEntries, stampFiles, type Stamped } from "../platform/file-cache.js";
import { listTree, readText, resolveInside, treeReader } from "../platform/files.js";
import { LIMITS } from "../platform/limits.js";
import type { OnProgress } from "../platform/notices.js";
import { isWithin, nameOf } from "../platform/paths.js";
import { termsOf } from "../platform/terms.js";
import type { Passage } from "./search-passages.js";

export interface IndexedFile {
  path: string;
  stamp: string;
  /** `terms` has a space on each side of every term. */
  passages: (Passage & { terms: string })[];
  skipped?: Diagnostic;
}

/** Copies of what is searched anyway, and the tool's own bookkeeping. */
const SKIPPED = [
  PATHS.cache,
  PATHS.backups,
  PATHS.graph,
  PATHS.out,
  `${PATHS.generated}/writer`,
  `${PATHS.generated}/stats`,
  // These hold what people typed to agents.
  `${PATHS.generated}/logs`,
  `${PATHS.generated}/sessions`,
];
/** Fewer are indexed before a progress bar could be read. */
const MANY_FILES = 200;

function searchable(root: string): string[] {
  const files = listTree(root, CONTEXT).filter((file) => !SKIPPED.some((folder) => isWithin(file, folder)));
  const records = new Set(files.filter((file) => file.endsWith(".json") && isWithin(file, PATHS.inbox)));
  // A candidate's Markdown twin says nothing that its JSON does not.
  return files.filter(
    (file) => records.has(file) || (/\.(md|jsonl|yml)$/i.test(file) && !records.has(file.replace(/md$/, "json"))),
  );
}

function indexFile({ path: file, stamp }: Stamped, passagesIn: (file: string) => Passage[]): IndexedFile {
  try {
    const title = isWithin(file, PATHS.modules) ? nameOf(file).replace(/\.md$/, "") : "";
    const passages = passagesIn(file);
    const termsIn = ({ heading, text }: Passage): string =>
      ` ${termsOf(`${title} ${heading} ${heading} ${text}`).join("  ")} `;
    return { path: file, stamp, passages: passages.map((passage) => ({ ...passage, terms: termsIn(passage) })) };
  } catch (error) {
    if (error instanceof CmapError)
      return { path: file, stamp, passages: [], skipped: { ...error.toJSON(), path: file } };
    throw error;
  }
}

/** Of a memory that is only read from here, only what has been reviewed. */
export async function loadIndex({ root, kind }: Member, onProgress?: OnProgress): Promise<IndexedFile[]> {
  const known = readCache<IndexedFile[]>(root, "search") ?? [];
  const now = stampFiles(
    root,
    searchable(root).filter((file) => kind === "nested" || trustOf(file) === "canonical"),
  );
  if (isUnchanged(known, now)) return known;
  const stamps = new Map(known.map(({ path, stamp }) => [path, stamp]));
  const total = now.filter(({ path, stamp }) => stamps.get(path) !== stamp).length;
  // A link's `.context` that leads out of it skips its files, and does not end the search.
  const read =
    kind === "link"
      ? (file: string) => readText(resolveInside(root, file), LIMITS.document, file)
      : treeReader(root, CONTEXT, LIMITS.document);
  let done = 0;
  const { passagesOf } = await import("./search-passages.js");
  // Read after the stamps were taken, so that an edit in between is indexed next time.
  const modules = new Map((await loadStore(root)).context.modules.map((module) => [module.docPath, module]));
  const files = await refreshEntries(known, now, (file) => {
    if (total >= MANY_FILES) onProgress?.(`Indexing ${total} files`, done++, total);
    return indexFile(file, (path) => passagesOf(read(path) ?? "", path, modules.get(path)));
  });
  writeCache(root, "search", files);
  return files;
}
