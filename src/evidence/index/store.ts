// The index on disk: one line of JSON with a row for each file, then each file's parts, which are decoded on demand.
import type {
  CodeIndex,
  Declaration,
  Endpoint,
  FileTraits,
  Import,
  IndexedFile,
  ModuleFacts,
} from "../../languages/model.js";
import { readCacheBytes, writeCacheBytes } from "../../platform/cache.js";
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
  partSizes: [number, number, number],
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
  #declarations?: Declaration[];
  #module?: ModuleFacts;
  #identifiers?: string;
  #dependencies?: string[];

  constructor(
    readonly row: Row,
    private readonly paths: readonly string[],
    private readonly bytes: Buffer,
    private readonly start: number,
  ) {
    this.path = paths[row[0]] ?? "";
  }

  part(which: 0 | 1 | 2): Buffer {
    const sizes = this.row[6];
    const from = this.start + (which > 0 ? sizes[0] : 0) + (which > 1 ? sizes[1] : 0);
    return this.bytes.subarray(from, from + sizes[which]);
  }

  get stamp(): string {
    return this.row[1];
  }

  get hash(): string {
    return this.row[2];
  }

  get traits(): FileTraits {
    return this.row[3];
  }

  get dependencies(): string[] {
    return (this.#dependencies ??= this.row[4].map((at) => this.paths[at] ?? ""));
  }

  get typeDependencies(): string[] {
    return this.row[5].map((at) => this.paths[at] ?? "");
  }

  get declarations(): Declaration[] {
    return (this.#declarations ??= JSON.parse(this.part(0).toString()) as Declaration[]);
  }

  private get module(): ModuleFacts {
    return (this.#module ??= JSON.parse(this.part(1).toString()) as ModuleFacts);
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
    return (this.#identifiers ??= ` ${this.part(2).toString()} `).includes(` ${identifier} `);
  }

  mayDeclare(pattern: RegExp): boolean {
    return pattern.test(this.bytes.toString("utf8", this.start, this.start + this.row[6][0]));
  }
}

function open(root: string, { rows, ...header }: Header, bytes: Buffer, start: number): StoredIndex {
  const files = new Map<string, StoredFile>();
  for (const row of rows) {
    const file = new StoredFile(row, header.paths, bytes, start);
    files.set(file.path, file);
    start += row[6][0] + row[6][1] + row[6][2];
  }
  return { root, ...header, files };
}

/** Whether the list of files and the configs are as they were. A change to either can alter what any import means. */
export function hasSameContext({ root, configs, paths }: StoredIndex, now: readonly string[]): boolean {
  const isSameList = paths.length === now.length && paths.every((path, at) => path === now[at]);
  return isSameList && Object.entries(configs).every(([path, stamp]) => stampAt(root, path) === stamp);
}

export function readStored(root: string): StoredIndex | undefined {
  const bytes = readCacheBytes(root, CACHE_NAME);
  if (!bytes) return undefined;
  const headerEnd = bytes.indexOf("\n");
  return open(root, JSON.parse(bytes.toString("utf8", 0, headerEnd)) as Header, bytes, headerEnd + 1);
}

export function writeStored(root: string, header: Header, parts: Buffer[]): StoredIndex {
  const head = Buffer.from(`${JSON.stringify(header)}\n`);
  const bytes = Buffer.concat([head, ...parts]);
  writeCacheBytes(root, CACHE_NAME, bytes);
  return open(root, header, bytes, head.length);
}
