// Merges one file of a review record, entry by entry.
import { splitKey } from "../../drift/record-files.js";
import { parseRecord, recordFileText, type ReviewRecord } from "../../drift/records.js";
import { unique } from "../../platform/order.js";
import { each, pick, swapped, type Three } from "./three-way.js";

/** A line's number moves with any edit above it, and says nothing of what was reviewed. */
const substanceOf = (entry: unknown): string | undefined =>
  JSON.stringify(entry, (key, value: unknown) => (key === "line" ? undefined : value));

function mergeTable<T>(
  tables: Three<Map<string, T> | undefined>,
  mustStay: (key: string) => boolean = () => false,
): Map<string, T> {
  const keys = unique([...(tables.ours?.keys() ?? []), ...(tables.theirs?.keys() ?? [])]);
  return new Map(
    keys.flatMap((key): [string, T][] => {
      const entries = each(tables, (table) => table?.get(key));
      const { ours, theirs } = entries;
      const substances = each(entries, substanceOf);
      const chosen = pick(entries, () =>
        pick(substances, () => substances.ours ?? substances.theirs) === substances.ours ? ours : theirs,
      );
      const entry = chosen ?? (mustStay(key) ? (ours ?? theirs) : undefined);
      return entry === undefined ? [] : [[key, entry]];
    }),
  );
}

/** Where the branches recorded one thing differently, the later review counts. If the code is otherwise, `drift` says so. */
export function mergeRecordText(texts: Three<string>, path: string): string {
  const given = each(texts, (text): ReviewRecord => parseRecord(text || undefined, path) ?? { names: new Map() });
  const records = (given.theirs.reviewedAt ?? "") > (given.ours.reviewedAt ?? "") ? swapped(given) : given;
  const { ours, theirs } = records;
  return recordFileText({
    ...ours,
    // One branch's doc no longer has the word, and a fact that the other added may.
    names: mergeTable(
      each(records, ({ names }) => names),
      (key) => !splitKey(key).statement,
    ),
    exports: (ours.exports ?? theirs.exports) && mergeTable(each(records, ({ exports }) => exports)),
    imports: (ours.imports ?? theirs.imports) && mergeTable(each(records, ({ imports }) => imports)),
    files: (ours.files ?? theirs.files) && mergeTable(each(records, ({ files }) => files)),
  });
}
