// Fingerprints of the files as they are now. Each is cached by its file's stamp, so a warm run never loads the compiler.
import { readCache, writeCache } from "../../platform/cache.js";
import { systemCode } from "../../platform/errors.js";
import { readText, stampOf, statOf } from "../../platform/files.js";
import { sha256 } from "../../platform/hash.js";
import { LIMITS } from "../../platform/limits.js";
import { isIndexable } from "../index/model.js";
import type { NameUse, Outline, Surface } from "./fingerprint.js";
import { textOutline } from "./text-outline.js";

interface Entry {
  stamp: string;
  hash: string;
  surface?: Surface;
  uses: [name: string, use: NameUse][];
}

const CACHE = "fingerprints";
/** Characters of source whose syntax trees are kept, at about 30 bytes each. */
const MOST_HELD = 2_000_000;

/** Syntax nested too deep for the stack is read as text. */
export async function outlineOf(path: string, text: string): Promise<Outline> {
  if (!isIndexable(path)) return textOutline(text);
  const { scriptOutline } = await import("./script-outline.js");
  let syntax: Outline | undefined;
  function ask<T>(question: (outline: Outline) => T): T {
    try {
      return question((syntax ??= scriptOutline(path, text)));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return question(textOutline(text));
    }
  }
  return {
    surface: () => ask((outline) => outline.surface()),
    use: (name) => ask((outline) => outline.use(name)),
    symbols: () => ask((outline) => outline.symbols()),
  };
}

export class Prints {
  private readonly entries: Map<string, Entry>;
  private readonly checked = new Set<string>();
  private readonly outlines = new Map<string, Outline>();
  private held = 0;
  private dirty = false;

  constructor(private readonly root: string) {
    this.entries = new Map(readCache<[string, Entry][]>(root, CACHE));
  }

  /** Undefined for a file that is gone, unreadable or past the size limit. */
  text(path: string): string | undefined {
    const file = `${this.root}/${path}`;
    try {
      return (statOf(file)?.size ?? Infinity) > LIMITS.sourceFile ? undefined : readText(file, Infinity);
    } catch (error) {
      if (systemCode(error)) return undefined;
      throw error;
    }
  }

  private entry(path: string): Entry | undefined {
    const old = this.entries.get(path);
    if (this.checked.has(path)) return old;
    this.checked.add(path);
    const stat = statOf(`${this.root}/${path}`);
    const stamp = stat && stampOf(stat);
    if (stamp === old?.stamp) return old;
    const text = this.text(path);
    this.dirty ||= text !== undefined || old !== undefined;
    if (text === undefined || stamp === undefined) return void this.entries.delete(path);
    const hash = sha256(text, 16);
    const entry = old?.hash === hash ? { ...old, stamp } : { stamp, hash, uses: [] };
    this.entries.set(path, entry);
    return entry;
  }

  async outline(path: string): Promise<Outline> {
    const known = this.outlines.get(path);
    if (known) return known;
    const text = this.text(path) ?? "";
    if ((this.held += text.length) > MOST_HELD) {
      this.outlines.clear();
      this.held = text.length;
    }
    const outline = await outlineOf(path, text);
    this.outlines.set(path, outline);
    return outline;
  }

  async surface(path: string): Promise<Surface | undefined> {
    const entry = this.entry(path);
    if (!entry || entry.surface) return entry?.surface;
    this.dirty = true;
    return (entry.surface = (await this.outline(path)).surface());
  }

  async use(path: string, name: string): Promise<NameUse> {
    const entry = this.entry(path);
    if (!entry) return { declared: [], bound: 0 };
    let use = entry.uses.find(([known]) => known === name)?.[1];
    if (use) return use;
    use = this.text(path)?.includes(name) ? (await this.outline(path)).use(name) : { declared: [], bound: 0 };
    entry.uses.push([name, use]);
    this.dirty = true;
    return use;
  }

  save(): void {
    if (this.dirty) writeCache(this.root, CACHE, [...this.entries]);
    this.dirty = false;
  }
}
