// Where candidates live. Nothing here parses one, so a hook can count them cheaply.
import { PATHS } from "../context/layout.js";
import type { OtherMemory } from "../context/model.js";
import { nestedOf } from "../memories/names.js";
import { listTree } from "../platform/files.js";
import { isWithin, nameOf } from "../platform/paths.js";

export const CANDIDATES = `${PATHS.inbox}/candidates`;
/** Where cmap 0.2 keeps what `relate ingest` files. */
export const RELATIONS = `${PATHS.inbox}/relations`;
export const ARCHIVE = `${PATHS.inbox}/archive`;
/** What stays out of git: leads, verdicts on them, and accepted drafts that cmap can draft again. */
export const LOCAL_INBOX = `${PATHS.generated}/inbox`;
export const LOCAL_ARCHIVE = `${LOCAL_INBOX}/archive`;
export const LEADS = `${LOCAL_INBOX}/leads`;
export const REJECTED_PREFIX = "rejected-";

/** The Markdown copy that may stand beside a JSON candidate. */
export function twinOf(file: string): string {
  return file.replace(/\.json$/, ".md");
}

export function idOfFile(file: string): string {
  const stem = nameOf(file).replace(/\.(json|md)$/, "");
  return isRejected(file) ? stem.slice(REJECTED_PREFIX.length) : stem;
}

export function isRejected(file: string): boolean {
  return [ARCHIVE, LOCAL_ARCHIVE].some((folder) => file.startsWith(`${folder}/${REJECTED_PREFIX}`));
}

export function isArchived(file: string): boolean {
  return isWithin(file, ARCHIVE) || isWithin(file, LOCAL_ARCHIVE);
}

/** A lead holds what a person typed to an agent, or what a command printed. */
export function isLead(file: string): boolean {
  return isWithin(file, LOCAL_INBOX) && idOfFile(file).startsWith("lead-");
}

/** Where a candidate waits when it is filed or reopened. */
export function waitingPathOf(file: string): string {
  const name = `${idOfFile(file)}.${file.endsWith(".json") ? "json" : "md"}`;
  return `${isLead(file) ? LEADS : file.endsWith(".json") ? CANDIDATES : PATHS.inbox}/${name}`;
}

/** Those of the inbox's files that hold a candidate, one file for each. */
export function candidateFiles(files: string[]): string[] {
  const twins = new Set(files.filter((file) => file.endsWith(".json")).map(twinOf));
  return files.filter((file) => /\/(?!readme\.md$)[^./_][^/]*\.(json|md)$/i.test(file) && !twins.has(file));
}

/** The file of each candidate that waits for review. */
export function pendingFiles(root: string): string[] {
  return candidateFiles(listTree(root, PATHS.inbox, ARCHIVE));
}

/** As {@link pendingFiles}, with those of the nested memories. */
export function pendingAround(root: string, others?: OtherMemory[]): string[] {
  const theirs = nestedOf(others).map(({ folder }) =>
    pendingFiles(`${root}/${folder}`).map((file) => `${folder}/${file}`),
  );
  return pendingFiles(root).concat(...theirs);
}
