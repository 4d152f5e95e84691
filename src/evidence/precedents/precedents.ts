import { loadPrecedents } from "./load.js";
import { rankPrecedents, type Precedent, type Question } from "./rank.js";

export interface Found {
  precedents: Precedent[];
  /** What is missing, as a sentence for the reader. */
  note?: string;
}

const SHALLOW = "This clone is shallow. `git fetch --unshallow` would add older precedents.";

/** It needs no docs, and changes only the cache. Without git there are none. */
export async function findPrecedents(root: string, question: Question): Promise<Found> {
  if (question.files.length === 0) return { precedents: [] };
  const index = await loadPrecedents(root);
  return { precedents: rankPrecedents(index, question), note: index.header.version.shallow && SHALLOW };
}
