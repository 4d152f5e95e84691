// How much a word means to a project, by where its source and its commits use it.
import type { Token } from "../../platform/terms.js";
import { IN_FOLDER, IN_NAME, SYMBOL_SHIFT, type FileIndex } from "./file-index.js";
import type { PastIndex } from "./past-index.js";
import { hashTerm, recordsWith } from "./term-index.js";

/**
 * `name`: of a source file or folder, or an identifier spelled out. `symbol`: part of a declared name. `used`: in both
 * the source and the subjects of commits. `seen`: in one of the two.
 */
export type Standing = "name" | "symbol" | "used" | "seen" | "unknown";

/** How many files speak for the project: its source, or all of them where it has none. */
export function voiceOf({ header: { kinds }, size }: FileIndex): number {
  return kinds.filter((kind) => kind === 0).length || size;
}

export function standingOf(index: FileIndex, past: PastIndex, { term, compound }: Token): Standing {
  const { kinds } = index.header;
  const hash = hashTerm(term);
  const { records, values } = recordsWith(index, hash);
  const inSource = kinds.includes(0) ? values.filter((_, at) => kinds[records[at] as number] === 0) : values;
  if (inSource.some((value) => compound || value & (IN_NAME | IN_FOLDER))) return "name";
  if (inSource.some((value) => value & (255 << SYMBOL_SHIFT))) return "symbol";
  const places = Number(inSource.length > 0) + Number(recordsWith(past, hash).records.length > 0);
  return places === 2 ? "used" : places === 1 ? "seen" : "unknown";
}
