// Finds facts by path, symbol, word and module. It is cached in parts, and a fact is decoded only when it is
// shown, so a hook takes about as long with ten thousand facts as with ten. The review page runs this too.
import { memoize } from "../../platform/memo.js";
import type { ListedFact } from "./model.js";

/** Facts are numbered by their place in the index. */
type Postings = [key: string, facts: number[]][];

export interface Tables {
  /** By each path and glob of their scope. */
  paths: Postings;
  /** By each module that they are filed under, or by the two keys below; those with a scope are apart. */
  general: Postings;
  scoped: Postings;
  /** By each symbol of their scope. */
  symbols: Postings;
  /** Those with no scope, by each file and backticked name in their text. */
  mentions: Postings;
  terms: Postings;
  /** By the words of their trigger or topic. */
  triggers: Postings;
  /** By each text file among their sources. */
  sources: Postings;
}

/** No module id holds a slash. */
export const PROJECT = "/facts";
export const PROJECT_DECISIONS = "/decisions";

/** The key of the general facts, or decisions, that hold only in one folder: a nested memory's, or its links'. */
export function homeIn(home: string, folder = ""): string {
  return folder ? `${home}/${folder}` : home;
}

export const TABLES: (keyof Tables)[] = [
  "paths",
  "general",
  "scoped",
  "symbols",
  "mentions",
  "terms",
  "triggers",
  "sources",
];

/** One value for each fact. */
export interface Columns {
  /** The length of its vector of term weights. */
  norms: number[];
  /** Its doc and id, as a doubt names it. */
  places: string[];
}

export const COLUMNS: (keyof Columns)[] = ["norms", "places"];

export const DIGEST_LENGTH = 8;

export interface FactHeader {
  /** What it was built from. */
  key: string;
  size: number;
  /** A hash of each fact as it is shown, joined. */
  digests: string;
  globs: string[];
  /** The folders that some facts are confined to. */
  folders: string[];
  /** A link's fact stands once for each folder that links it. For each later copy, the first. */
  copies: Record<number, number>;
}

/** An index as plain data. Its parts are the tables, the columns and then each fact. */
export interface IndexedFacts {
  header: FactHeader;
  parts: unknown[];
}

export class FactIndex {
  readonly table = memoize((name: keyof Tables) => new Map(this.part(TABLES.indexOf(name)) as Postings));
  readonly fact = memoize((at: number) => this.part(TABLES.length + COLUMNS.length + at) as ListedFact);
  private readonly columns = memoize((name: keyof Columns) => this.part(TABLES.length + COLUMNS.indexOf(name)));

  constructor(
    readonly header: FactHeader,
    private readonly part: (at: number) => unknown,
  ) {}

  column<Name extends keyof Columns>(name: Name): Columns[Name] {
    return this.columns(name) as Columns[Name];
  }

  find(name: keyof Tables, key: string): number[] {
    return this.table(name).get(key) ?? [];
  }

  /** The same for all copies of a fact. */
  original(at: number): number {
    return this.header.copies[at] ?? at;
  }

  /** The folders that a general fact and its copies hold in. */
  foldersOf(at: number): string[] {
    const first = this.original(at);
    const copies = Object.keys(this.header.copies).map(Number);
    return [first, ...copies.filter((copy) => this.original(copy) === first)].map(
      (one) => this.fact(one).within ?? ".",
    );
  }

  digest(at: number): string {
    return this.header.digests.slice(at * DIGEST_LENGTH, (at + 1) * DIGEST_LENGTH);
  }
}

/** A rare term says more. */
export function termWeight(holders: number, size: number): number {
  return Math.log(1 + size / Math.max(holders, 1));
}
