import { sha256 } from "../platform/hash.js";
import { oneLine } from "../platform/text.js";

/** What two wordings of one fact share: case, spacing, wrapping and a closing full stop do not count. */
export function normaliseFact(text: string): string {
  return oneLine(text.normalize("NFKC").toLowerCase()).replace(/[.。]$/, "");
}

/** Ids come from the text, so docs carry no markers and branches share no counter. */
export function factId(text: string): string {
  return sha256(normaliseFact(text), 8);
}
