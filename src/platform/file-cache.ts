// What is worked out from a file is kept until that file changes.
import type { Decode } from "./text.js";
import { readCache, writeCache } from "./cache.js";
import { readSource, stampOf, statOf } from "./files.js";
import { sha256 } from "./hash.js";

export interface Stamped {
  path: string;
  stamp: string;
}

/** The stamp of a file or folder; empty if there is none. */
export function stampAt(root: string, path: string): string {
  const stat = statOf(`${root}/${path}`);
  return stat ? stampOf(stat) : "";
}

/** Those of `paths` that are files. */
export function stampFiles(root: string, paths: string[]): Stamped[] {
  return paths.flatMap((path) => {
    const stat = statOf(`${root}/${path}`);
    return stat?.isFile() ? [{ path, stamp: stampOf(stat) }] : [];
  });
}

export function isUnchanged(before: readonly Stamped[], now: readonly Stamped[]): boolean {
  return (
    before.length === now.length &&
    now.every(({ path, stamp }, at) => before[at]?.stamp === stamp && before[at].path === path)
  );
}

/** An entry for each file of `now`: its earlier one while the stamp is the same, else what `read` makes of it. */
export async function refreshEntries<File extends Stamped, Entry extends Stamped>(
  before: readonly Entry[],
  now: readonly File[],
  read: (file: File, outdated?: Entry) => Entry | Promise<Entry>,
): Promise<Entry[]> {
  const known = new Map(before.map((entry) => [entry.path, entry]));
  const entries: Entry[] = [];
  for (const file of now) {
    const old = known.get(file.path);
    entries.push(old?.stamp === file.stamp ? old : await read(file, old));
  }
  return entries;
}

interface Answers {
  stamp?: string;
  hash: string;
  byQuestion: Record<string, unknown>;
}

/** Answers about single files, worked out on demand. They go by content too, so a checkout or a copy keeps them. */
export class FileCache {
  private readonly files: Map<string, Answers>;
  private readonly checked = new Set<string>();
  private dirty = false;

  constructor(
    protected readonly root: string,
    private readonly name: string,
    private readonly decode?: Decode,
  ) {
    this.files = new Map(readCache<[string, Answers][]>(root, name));
  }

  /** About a file as it is on disk; undefined if {@link readSource} does not give it. */
  async ofFile<T>(path: string, question: string, compute: () => T | Promise<T>): Promise<T | undefined> {
    if (!this.checked.has(path)) {
      this.checked.add(path);
      const stamp = stampAt(this.root, path);
      if (stamp !== this.files.get(path)?.stamp) this.setText(path, readSource(this.root, path, this.decode), stamp);
    }
    return this.files.has(path) ? this.answer(path, question, compute) : undefined;
  }

  /** About a file whose text the caller has. */
  ofText<T>(path: string, text: string, compute: () => T | Promise<T>): Promise<T> {
    this.setText(path, text);
    return this.answer(path, "text", compute);
  }

  save(): void {
    if (this.dirty) writeCache(this.root, this.name, [...this.files]);
    this.dirty = false;
  }

  private setText(path: string, text: string | undefined, stamp?: string): void {
    const old = this.files.get(path);
    if (text === undefined) return void (this.dirty = this.files.delete(path) || this.dirty);
    const hash = sha256(text, 16);
    this.dirty ||= stamp !== old?.stamp;
    this.files.set(path, { stamp, hash, byQuestion: old?.hash === hash ? old.byQuestion : {} });
  }

  private async answer<T>(path: string, question: string, compute: () => T | Promise<T>): Promise<T> {
    const { byQuestion = {} } = this.files.get(path) ?? {};
    if (!Object.hasOwn(byQuestion, question)) {
      byQuestion[question] = await compute();
      this.dirty = true;
    }
    return byQuestion[question] as T;
  }
}
