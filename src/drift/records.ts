// reviews/*.json: what the code was when a person last agreed with a doc.
import { PATHS } from "../context/layout.js";
import type { Finding } from "../context/model.js";
import type { Draft } from "../context/writer/draft.js";
import { isComparable } from "../languages/versions.js";
import { attempt, CmapError } from "../platform/errors.js";
import { parseJson } from "../platform/json.js";
import { sortedBy, groupBy } from "../platform/order.js";
import { leavesRoot, normalisePath } from "../platform/paths.js";
import { isRecord } from "../platform/record.js";
import { lineAt, refuseOpenConflict } from "../platform/text.js";
import type { ModuleDrift } from "./model.js";
import { splitKey, recordOfFile, factFilesIn } from "./record-files.js";
import type { Scope } from "./scopes.js";

const SCHEMA = "cmap.review.v1";
const LARGEST_RECORD = 64 * 1024 * 1024;

export interface WatchedSymbol {
  path: string;
  symbol: string;
  line: number;
  print: string;
  /** Its parameters' types, where the fact names one overload. */
  overload?: string;
  /** The fingerprints of the constants of its file that it reads, by symbol. */
  uses?: Record<string, string>;
}

/** A file whose code holds a word that it does not declare: a key, a flag, a variable of the environment. */
export interface WatchedHolder extends Pick<WatchedSymbol, "path" | "line" | "uses"> {
  /** The code there has it as a name or a whole string, and not only in a message or a settings file. */
  used?: true;
  /** The fingerprints of the values that it is given there. */
  values?: string[];
}

/** What a backticked word meant at review. With none of `symbols`, `holders` and `file`, it meant nothing. */
export interface Watch {
  symbols?: WatchedSymbol[];
  holders?: WatchedHolder[];
  /** Under `FACT (exports)`: the change of the module's exports against which that fact was confirmed. */
  seen?: string;
  /** A file or folder; for a package script, its package.json. */
  file?: string;
  /** What the script ran. */
  command?: string;
  /** How many others had the name. One more of them means that it moved; the same number, that it is gone. */
  namesakes?: number;
  /** The other files that declared the very same symbol, which is not where this one went. */
  twins?: string[];
}

export interface WatchedImport {
  from: string;
  line: number;
  specifier: string;
  /** The imported file, which still tells its module after that is renamed. */
  to: string;
}

export interface ReviewRecord {
  reviewer?: string;
  reviewedAt?: string;
  evidence?: string;
  /** By word. `FACT word` is for one fact alone, and goes before the bare word. */
  names: Map<string, Watch>;
  /** By imported module, one import of it. */
  imports?: Map<string, WatchedImport>;
  /** By `path#name`. This and `files` are there once the module is marked reviewed. */
  exports?: Map<string, string>;
  files?: Map<string, string>;
}

export type Records = Map<string, ReviewRecord>;

const isText = (value: unknown): value is string => typeof value === "string";
const isPath = (value: unknown): boolean => isText(value) && !value.includes("\0") && !leavesRoot(normalisePath(value));

const isPrints = (value: unknown = {}): boolean => isRecord(value) && Object.values(value).every(isText);

function isHolder(one: unknown): boolean {
  if (!isRecord(one)) return false;
  const { path, line, uses, values = [] } = one;
  return isPath(path) && Number.isInteger(line) && isPrints(uses) && Array.isArray(values) && values.every(isText);
}

function isWatch(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { symbols = [], holders = [], twins = [], file = ".", command = "", namesakes = 0 } = value;
  const isSymbol = (one: unknown): boolean =>
    isRecord(one) &&
    isPath(one.path) &&
    isText(one.symbol) &&
    isText(one.print) &&
    Number.isInteger(one.line) &&
    isPrints(one.uses);
  return (
    Array.isArray(symbols) &&
    symbols.every(isSymbol) &&
    Array.isArray(holders) &&
    holders.every(isHolder) &&
    Array.isArray(twins) &&
    isPath(file) &&
    isText(command) &&
    Number.isInteger(namesakes)
  );
}

function isImport(one: unknown): boolean {
  return isRecord(one) && isPath(one.from) && isPath(one.to) && isText(one.specifier) && Number.isInteger(one.line);
}

export function parseRecord(text: string | undefined, path: string): ReviewRecord | undefined {
  if (text === undefined) return undefined;
  const wrong = (field: string, problem: string): CmapError => {
    const line = lineAt(text, text.indexOf(JSON.stringify(field)));
    return new CmapError({ code: "bad-review-record", message: `"${field}" ${problem}.`, line });
  };
  refuseOpenConflict(text, path);
  const fields = parseJson(text, { path });
  if (!isRecord(fields) || !isText(fields.schema) || !fields.schema.startsWith("cmap.review."))
    throw wrong("schema", `must be "${SCHEMA}"`);
  const label = (key: string): string | undefined => {
    if (fields[key] === undefined || isText(fields[key])) return fields[key];
    throw wrong(key, "must be text");
  };
  const table = <T>(key: string, fits: (value: unknown, name: string) => boolean): Map<string, T> | undefined => {
    const value = fields[key];
    if (value === undefined) return undefined;
    if (!isRecord(value)) throw wrong(key, "must be an object");
    const bad = Object.entries(value).find(([name, entry]) => !fits(entry, name));
    if (bad) throw wrong(bad[0], `under "${key}" is not as cmap writes it`);
    return new Map(Object.entries(value as Record<string, T>));
  };
  const isFingerprintByPath = (value: unknown, name: string): boolean => isText(value) && isPath(name);
  return {
    reviewer: label("reviewer"),
    reviewedAt: label("reviewedAt"),
    evidence: label("evidence"),
    names: table("names", isWatch) ?? new Map<string, Watch>(),
    exports: table("exports", isFingerprintByPath),
    imports: table("imports", isImport),
    files: table("files", isFingerprintByPath),
  };
}

/** One file of a record: sorted, with one entry on each line, so that git can merge two of them. */
export function recordFileText({
  reviewer,
  reviewedAt,
  evidence,
  names,
  exports,
  imports,
  files,
}: ReviewRecord): string {
  const pair = (key: string, value: string): string => `${JSON.stringify(key)}: ${value}`;
  const block = (table: Map<string, unknown>): string => {
    const lines = sortedBy(table, ([key]) => key).map(([key, value]) => `    ${pair(key, JSON.stringify(value))}`);
    return lines.length > 0 ? `{\n${lines.join(",\n")}\n  }` : "{}";
  };
  const fields = { evidence, exports, files, imports, names, reviewedAt, reviewer, schema: SCHEMA };
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `  ${pair(key, isText(value) ? JSON.stringify(value) : block(value))}`,
  );
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** The command with which a person says that a scope is still right. */
export function markCommand({ modules: [module] }: Pick<Scope, "modules">): string {
  return `cmap freshness mark-reviewed ${module === undefined ? "--project" : `--module ${module}`}`;
}

export function readRecordFile(draft: Draft, path: string): ReviewRecord | undefined {
  return parseRecord(draft.read(path, LARGEST_RECORD), path);
}

/** One record from its files, that of the marking first. */
function joinParts([first, ...rest]: [ReviewRecord, ...ReviewRecord[]]): ReviewRecord {
  const names = new Map([first, ...rest].flatMap((part) => [...part.names]));
  // A fact that is reworded by hand has another id, and stays watched through the bare word.
  for (const [key, watch] of [...names]) {
    const { word } = splitKey(key);
    if (!names.has(word) && Object.keys(watch).some((field) => field !== "seen")) names.set(word, watch);
  }
  return { ...first, names };
}

function unreadable(scope: Scope, path: string, error: CmapError): Finding {
  const message = `This review record cannot be read. ${error.message}`;
  const fix =
    error.code === "merge-conflict"
      ? error.fix
      : `Restore it from git, or read ${scope.path} and run: ${markCommand(scope)}`;
  return {
    level: "error",
    code: "bad-review-record",
    message,
    path,
    line: error.line ?? 1,
    module: scope.module?.id,
    fix,
  };
}

/** The records of `scopes`, by path. A file that cannot be read is a problem, and hides no other. */
export function readRecords(draft: Draft, scopes: Scope[]): { records: Records; problems: Finding[] } {
  const records: Records = new Map();
  const problems: Finding[] = [];
  const files = groupBy(draft.list(PATHS.reviews), recordOfFile);
  for (const scope of scopes) {
    const paths = [scope.record, ...factFilesIn(files.get(recordOfFile(scope.record)) ?? [], scope.record)];
    const [first, ...rest] = paths.flatMap((path) => {
      const read = attempt(() => readRecordFile(draft, path));
      if (read instanceof CmapError) problems.push(unreadable(scope, path, read));
      return read instanceof CmapError ? [] : (read ?? []);
    });
    if (first) records.set(scope.record, joinParts([first, ...rest]));
  }
  return { records, problems };
}

/** How much of a module its record watches. Fingerprints of another method still tell which names existed. */
export function watchedBy(record: ReviewRecord | undefined): ModuleDrift["watched"] {
  if (record?.files) return [...record.files.values()].every(isComparable) ? "all" : "names";
  return record?.names.size ? "names" : "nothing";
}
