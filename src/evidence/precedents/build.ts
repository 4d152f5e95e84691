import { joinParts, writeParts, type Parts } from "../../platform/cache-parts.js";
import { append } from "../../platform/order.js";
import { readHistory } from "../history.js";
import { entriesOf, type Entry } from "./entries.js";
import { bucketOf, BUCKETS, CACHE, keyOf, type Header, type Tables } from "./store.js";
import { warningsOn } from "./warnings.js";
import { readWritten, type Written } from "./written.js";

type Filled = { [Name in keyof Tables]: Map<string, Tables[Name]> };

/** Stands for the size of an edit whose diff was not read. */
const USUAL_LINES = 5;

function tablesOf(entries: Entry[], written: Map<string, Written | null>): { tables: Filled; edits: number } {
  const tables: Filled = {
    edits: new Map(),
    warnings: new Map(),
    subjects: new Map(),
    bodies: new Map(),
    code: new Map(),
  };
  let edits = 0;
  entries.forEach(({ commit, paths, subjectTerms, bodyTerms }, at) => {
    for (const term of subjectTerms) append(tables.subjects, term, at);
    for (const term of bodyTerms) append(tables.bodies, term, at);
    const diff = written.get(commit.hash);
    const [files, namesThen] = [new Map(Object.entries(diff ?? {})), new Map(Object.entries(commit.namesThen ?? {}))];
    for (const path of paths) {
      const [lines, terms] = files.get(namesThen.get(path) ?? path) ?? [diff ? 0 : USUAL_LINES, ""];
      const edit = terms ? ++edits : 0;
      append(tables.edits, path, [at, lines, edit]);
      if (terms) for (const term of terms.split(" ")) append(tables.code, term, edit);
    }
  });
  const placeOf = new Map(entries.map((entry, at) => [entry, at]));
  const uses = (term: string): number => tables.subjects.get(term)?.length ?? 0;
  for (const [path, rows] of tables.edits)
    for (const warning of warningsOn(
      path,
      rows.map(([at]) => entries[at] as Entry),
      uses,
    ))
      append(
        tables.warnings,
        path,
        warning.map((entry) => placeOf.get(entry) as number),
      );
  return { tables, edits };
}

export function buildIndex(root: string): Parts<Header> {
  const { commits, version } = readHistory(root);
  const entries = entriesOf(commits);
  const { tables, edits } = tablesOf(
    entries,
    readWritten(
      root,
      entries.map(({ commit }) => commit),
    ),
  );
  const buckets = Array.from({ length: BUCKETS }, (): [string, unknown][] => []);
  for (const [table, rows] of Object.entries(tables))
    for (const [name, value] of rows) {
      const key = keyOf(table as keyof Tables, name);
      buckets[bucketOf(key)]?.push([key, value]);
    }
  const header = {
    version,
    edits,
    ages: entries.map(({ age }) => age),
    sorts: entries.map(({ sort }) => sort[0]).join(""),
  };
  const parts = [...buckets.map((rows) => Object.fromEntries(rows)), ...entries.map(({ stored }) => stored)];
  const bytes = parts.map((part) => Buffer.from(JSON.stringify(part)));
  return version.head ? writeParts(root, CACHE, header, bytes) : joinParts(header, bytes);
}
