// The two ways in which a review record changes.
import { PATHS } from "../context/layout.js";
import { Draft } from "../context/writer/draft.js";
import { attempt, CmapError } from "../platform/errors.js";
import { unique } from "../platform/order.js";
import { factFilesIn, factFileOf, splitKey } from "./record-files.js";
import { type ReviewRecord, recordFileText, readRecords, readRecordFile, type Watch } from "./records.js";
import type { Scope } from "./scopes.js";

/** A fact keeps its own entries. In a merge, the other branch's review of the same word then says nothing of it. */
function withOwnKeys(draft: Draft, scope: Scope, record: ReviewRecord): ReviewRecord {
  const names = new Map(record.names);
  const ids = new Set(scope.statements.flatMap(({ id, kind }) => (kind === "decision" ? [] : id)));
  for (const key of readRecords(draft, [scope]).records.get(scope.record)?.names.keys() ?? []) {
    const { statement = "", word } = splitKey(key);
    const watch = names.get(key) ?? record.names.get(word);
    if (watch && ids.has(statement)) names.set(key, watch);
  }
  return { ...record, names };
}

/** A review of the whole doc, which stands for every earlier one. Undefined leaves no record. */
export function replaceRecord(draft: Draft, scope: Scope, given: ReviewRecord | undefined): void {
  const [path, record] = [scope.record, given && withOwnKeys(draft, scope, given)];
  for (const file of factFilesIn(draft.list(PATHS.reviews), path)) draft.remove(file);
  if (record) draft.write(path, recordFileText(record));
  else draft.remove(path);
}

/** Has one record watch what another does, where it does not watch the word itself. An unreadable one is passed over. */
export function copyWatches(draft: Draft, from: string, to: string): void {
  const [source, target] = [from, to].map((path) => attempt(() => readRecordFile(draft, path)));
  if (!source || source instanceof CmapError || target instanceof CmapError || source.names.size === 0) return;
  const names = new Map([...source.names, ...(target?.names ?? [])]);
  draft.write(to, recordFileText({ reviewer: source.reviewer, ...target, names }));
}

/** Stores how `record` differs from what `readRecords` gives. What one fact watches goes to that fact's own file. */
export function amendRecord(
  draft: Draft,
  scope: Scope,
  record: ReviewRecord,
  by?: Pick<ReviewRecord, "reviewer" | "evidence">,
): void {
  const stored = readRecords(draft, [scope]).records.get(scope.record);
  const edit = (path: string, change: (part: ReviewRecord) => void): void => {
    const part = readRecordFile(draft, path) ?? { reviewer: record.reviewer, names: new Map<string, Watch>() };
    const before = recordFileText(part);
    change(part);
    if (recordFileText(part) !== before) draft.write(path, recordFileText({ ...part, ...by }));
  };
  const fileOf = (key: string): string => {
    // A decision has a record to itself.
    const own = scope.statements.find(({ id, kind }) => kind !== "decision" && key.startsWith(`${id} `));
    return own ? factFileOf(scope.record, own.id) : scope.record;
  };
  for (const key of unique([...(stored?.names.keys() ?? []), ...record.names.keys()])) {
    const watch = record.names.get(key);
    if (JSON.stringify(watch) === JSON.stringify(stored?.names.get(key))) continue;
    if (watch) edit(fileOf(key), ({ names }) => names.set(key, watch));
    else for (const path of unique([fileOf(key), scope.record])) edit(path, ({ names }) => names.delete(key));
  }
  if (record.files) edit(scope.record, (part) => Object.assign(part, { ...record, names: part.names }));
}
