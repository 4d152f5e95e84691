// The index on disk: a header with a row for each file, then three parts for each, which are decoded on demand.
import type {
  CodeIndex,
  Declaration,
  Endpoint,
  FileTraits,
  Import,
  IndexedFile,
  ModuleFacts,
} from "../../languages/model.js";
import { partAt, readParts, textOfPart, writeParts, type Parts } from "../../platform/cache-parts.js";
import { stampAt } from "../../platform/file-cache.js";

const CACHE_NAME = "code-index";

/** Numbers are positions in `paths`. A file's parts are its declarations, module facts and identifiers. */
export type Row = [
  path: number,
  stamp: string,
  hash: string,
  traits: FileTraits,
  dependencies: number[],
  typeDependencies: number[],
];

interface Header {
  fingerprint: string;
  /** The stamp of each config that resolving looked at, by path. One that git ignores, or that is absent, counts too. */
  configs: Record<string, string>;
  paths: string[];
  rows: Row[];
}

export interface StoredIndex extends Omit<CodeIndex, "roles"> {
  readonly configs: Header["configs"];
  readonly files: ReadonlyMap<string, StoredFile>;
}

export class StoredFile implements IndexedFile {
  readonly path: string;
  readonly stamp: string;
  readonly hash: string;
  readonly traits: FileTraits;
  #declarations?: Declaration[];
  #module?: ModuleFacts;
  #identifiers?: string;
  #dependencies?: string[];

  constructor(
    readonly row: Row,
    private readonly stored: Parts<Header>,
    private readonly at: number,
  ) {
    this.path = stored.header.paths[row[0]] ?? "";
    this.stamp = row[1];
    this.hash = row[2];
    this.traits = row[3];
  }

  part(which: 0 | 1 | 2): Buffer {
    return partAt(this.stored, 3 * this.at + which);
  }

  private text(which: 0 | 1 | 2): string {
    return textOfPart(this.stored, 3 * this.at + which);
  }

  get dependencies(): string[] {
    return (this.#dependencies ??= this.row[4].map((at) => this.stored.header.paths[at] ?? ""));
  }

  get typeDependencies(): string[] {
    return this.row[5].map((at) => this.stored.header.paths[at] ?? "");
  }

  get declarations(): Declaration[] {
    return (this.#declarations ??= JSON.parse(this.text(0)) as Declaration[]);
  }

  private get module(): ModuleFacts {
    return (this.#module ??= JSON.parse(this.text(1)) as ModuleFacts);
  }

  get imports(): Import[] {
    return this.module.imports;
  }

  get exports(): ModuleFacts["exports"] {
    return this.module.exports;
  }

  get endpoints(): Endpoint[] {
    return this.module.endpoints;
  }

  mentions(identifier: string): boolean {
    return (this.#identifiers ??= ` ${this.text(2)} `).includes(` ${identifier} `);
  }

  mayDeclare(pattern: RegExp): boolean {
    return pattern.test(this.text(0));
  }
}

function open(root: string, stored: Parts<Header>): StoredIndex {
  const { rows, ...header } = stored.header;
  const files = new Map<string, StoredFile>();
  rows.forEach((row, at) => files.set(header.paths[row[0]] ?? "", new StoredFile(row, stored, at)));
  return { root, ...header, files };
}

/** Whether the list of files and the configs are as they were. A change to either can alter what any import means. */
export function hasSameContext({ root, configs, paths }: StoredIndex, now: readonly string[]): boolean {
  const isSameList = paths.length === now.length && paths.every((path, at) => path === now[at]);
  return isSameList && Object.entries(configs).every(([path, stamp]) => stampAt(root, path) === stamp);
}

export function readStored(root: string): StoredIndex | undefined {
  const stored = readParts<Header>(root, CACHE_NAME);
  return stored && open(root, stored);
}

export function writeStored(root: string, header: Header, parts: Buffer[]): StoredIndex {
  return open(root, writeParts(root, CACHE_NAME, header, parts));
}
