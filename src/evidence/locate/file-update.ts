import type { Roles } from "../../languages/roles.js";
import { refreshEntries, type Stamped } from "../../platform/file-cache.js";
import { readSource } from "../../platform/files.js";
import { readManifest } from "../../platform/manifest.js";
import { nameOf } from "../../platform/paths.js";
import type { OnProgress } from "../../platform/notices.js";
import { FILE_CACHE, type FileHeader, type FileIndex } from "./file-index.js";
import { termsOfFile, type FileTerms } from "./file-terms.js";
import { kindOf, KINDS } from "./kinds.js";
import { scanFile } from "./scan.js";
import { makeTermIndex, noteAt, type Bag } from "./term-index.js";

interface Entry extends Stamped, Omit<FileTerms, "bag"> {
  /** Its terms, or its place in the stored index. */
  bag: Bag | number;
  kind: number;
}

const FILES_IN_STEP = 100;

function namesOf(root: string): string[] {
  const goModule = /^module (\S+?)(?:\/v\d+)?\s*$/m.exec(readSource(root, "go.mod") ?? "")?.[1];
  return [readManifest(root).name, goModule].flatMap((name) => (name ? [nameOf(name)] : []));
}

function entriesOf(stored: FileIndex): Entry[] {
  const { paths, stamps, kinds, lengths, nameLengths, sections } = stored.header;
  return paths.map((path, at) => ({
    path,
    stamp: stamps[at] ?? "",
    bag: at,
    note: noteAt(stored, at),
    kind: kinds[at] ?? 0,
    length: lengths[at] ?? 0,
    nameLength: nameLengths[at] ?? 0,
    sections: sections[at] ?? 0,
  }));
}

/** Reads the files whose stamps changed, and keeps the records of the rest. */
export async function updateFileIndex(
  root: string,
  roles: Roles,
  files: Stamped[],
  stored?: FileIndex,
  onProgress?: OnProgress,
): Promise<FileIndex> {
  let read = 0;
  const entries = await refreshEntries(stored ? entriesOf(stored) : [], files, (file): Entry => {
    const { path, stamp } = file;
    if (read++ % FILES_IN_STEP === 0) onProgress?.(`Indexing ${files.length} files`, files.indexOf(file), files.length);
    const scan = scanFile(root, path);
    const kind = kindOf(roles.roleOf(path), path, scan.text);
    return { path, stamp, kind: KINDS.indexOf(kind), ...termsOfFile(path, scan, kind) };
  });
  const header: FileHeader = {
    roles: roles.key,
    names: namesOf(root),
    paths: files.map((file) => file.path),
    stamps: files.map((file) => file.stamp),
    kinds: entries.map((entry) => entry.kind),
    lengths: entries.map((entry) => entry.length),
    nameLengths: entries.map((entry) => entry.nameLength),
    sections: entries.map((entry) => entry.sections),
  };
  const [records, notes] = [entries.map(({ bag }) => bag), entries.map(({ note }) => note)];
  return { ...makeTermIndex({ header, records, notes, stored }, { root, name: FILE_CACHE }), size: files.length };
}
