import { relative, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { memoize } from "../../../platform/memo.js";
import { foldersAbove, leavesRoot, normalisePath, parentOf } from "../../../platform/paths.js";
import { isRecord } from "../../../platform/record.js";
import type { ProjectTree } from "../../language.js";

export type Json = Record<string, unknown>;

const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".json"];
/** An import names the emitted file; these are its possible sources, in the compiler's order. */
const SOURCES: Record<string, string[]> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx", ".ts"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};

export function asObject(value: unknown): Json {
  return isRecord(value) ? value : {};
}

/** A string, or the strings of a list. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

export function joinPath(folder: string, path: string): string {
  return normalisePath(`${folder}/${path}`);
}

/** The entry of a table with `*` keys that fits best, as in tsconfig `paths` and package `exports`. */
export function matchStar(table: Json, name: string): { value: unknown; star: string; key: string } | undefined {
  if (Object.hasOwn(table, name)) return { value: table[name], star: "", key: name };
  const fitting = Object.keys(table).flatMap((key) => {
    const [head = "", tail] = key.split("*");
    const fits = tail !== undefined && name.length >= key.length - 1 && name.startsWith(head) && name.endsWith(tail);
    return fits ? [{ value: table[key], star: name.slice(head.length, name.length - tail.length), key }] : [];
  });
  return fitting.sort((a, b) => b.key.indexOf("*") - a.key.indexOf("*") || b.key.length - a.key.length)[0];
}

function parseLeniently(text: string | undefined): Json | undefined {
  try {
    return text === undefined ? undefined : asObject(parse(text, [], { allowTrailingComma: true }));
  } catch {
    // Nested too deep for the stack.
    return undefined;
  }
}

/** The project's files as a list: resolving asks no more of the disk than the text of configs. */
export class Tree {
  /** From composed Unicode to the spelling on disk. */
  private readonly spelled: Map<string, string>;
  /** A JSON file with comments, read as far as it makes sense; undefined if it cannot be read. */
  readonly json = memoize((path: string) => parseLeniently(this.project.readConfig(this.spelled.get(path) ?? path)));

  private folders?: Set<string>;

  constructor(readonly project: ProjectTree) {
    this.spelled = new Map(project.paths.map((path) => [path.normalize("NFC"), path]));
  }

  has(path: string): boolean {
    return this.spelled.has(path);
  }

  hasFolder(path: string): boolean {
    this.folders ??= new Set([...new Set([...this.spelled.keys()].map(parentOf))].flatMap(foldersAbove));
    return this.folders.has(path);
  }

  /** The file that a path means in an import: with an extension added or swapped, or as a folder. */
  find(named: string, folderOnly = false): string | undefined {
    // A config above a project in a subfolder names the project's files by way of the folders outside it.
    const { root } = this.project;
    const path = leavesRoot(named) ? normalisePath(relative(root, resolve(root, named))) : named;
    const file = folderOnly ? undefined : this.findFile(path);
    if (file) return file;
    const manifest = joinPath(path, "package.json");
    const { types, module, main } = (this.has(manifest) && this.json(manifest)) || {};
    const entries = [...asStrings([module, main, types]), "index"].map((entry) => joinPath(path, entry));
    for (const entry of entries) {
      const found = this.findFile(entry) ?? this.findFile(`${entry}/index`);
      if (found) return found;
    }
    return undefined;
  }

  findFirst(paths: string[]): string | undefined {
    let found: string | undefined;
    for (const path of paths) found ??= this.find(path);
    return found;
  }

  findFile(path: string): string | undefined {
    const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? "";
    const stem = path.slice(0, path.length - extension.length);
    const sources = (SOURCES[extension] ?? []).map((source) => stem + source);
    const typings = extension ? [`${stem}.d${extension.replace("js", "ts")}`] : [];
    let found: string | undefined;
    for (const name of [...sources, path, ...typings]) found ??= this.spelled.get(name);
    for (const added of EXTENSIONS) found ??= this.spelled.get(path + added);
    return found;
  }
}
