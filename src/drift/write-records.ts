// The two ways in which a review record changes.
import { PATHS } from "../context/layout.js";
import { Draft } from "../context/writer/draft.js";
import { unique } from "../platform/order.js";
import { factFilesIn, factFileOf } from "./record-files.js";
import { type ReviewRecord, recordFileText, readRecords, readRecordFile, type Watch } from "./records.js";
import type { Scope } from "./scopes.js";

/** A review of the whole doc, which stands for every earlier one. Undefined leaves no record. */
export function replaceRecord(draft: Draft, { record: path }: Scope, record: ReviewRecord | undefined): void {
  for (const file of factFilesIn(draft.list(PATHS.reviews), path)) draft.remove(file);
  if (record) draft.write(path, recordFileText(record));
  else draft.remove(path);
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
