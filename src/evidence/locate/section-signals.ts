// Words that meet in one function say more than the same words spread over a file.
import { add, columns, raise, rarity, type Column, type Columns, type Ground } from "./evidence.js";
import {
  IN_HOLDER_NAME,
  IN_SECTION_NAME,
  SECTION_COUNT,
  SECTION_LENGTH_SHIFT,
  SECTION_SHIFT,
  sectionKey,
} from "./file-index.js";
import { recordsWith } from "./term-index.js";

/** A number for each section of the product's source. */
export type SectionScores = Record<"text" | "name" | "holder", Column>;

const USUAL_WORDS = 80;
/** By a section's length as the index keeps it. */
const BULKS = Float64Array.from({ length: 64 }, (_, length) => 1.2 * (0.25 + (0.75 * 2 ** (length / 4)) / USUAL_WORDS));

export function scoreSections({ index, firstSections }: Ground, worths: Map<number, number>): SectionScores {
  const total = firstSections[index.size] as number;
  const scores = columns(total, ["text", "name", "holder"]);
  worths.forEach((worth, hash) => {
    const { records, values } = recordsWith(index, sectionKey(hash));
    const rare = worth * rarity(records.length, total);
    for (let at = 0; at < records.length; at++) {
      const value = values[at] as number;
      const section = (firstSections[records[at] as number] as number) + (value >> SECTION_SHIFT);
      const count = value & SECTION_COUNT;
      add(scores.text, section, (rare * count) / (count + (BULKS[(value >> SECTION_LENGTH_SHIFT) & 63] as number)));
      if (value & IN_SECTION_NAME) add(scores.name, section, rare);
      else if (value & IN_HOLDER_NAME) add(scores.holder, section, rare);
    }
  });
  return scores;
}

/** Each file's best sections. A file whose sections are not indexed is one, which matches as its `fileText` does. */
export function weighSections(
  { index, firstSections }: Ground,
  { text, name, holder }: SectionScores,
  fileText: Column,
): Columns<"section" | "sectionName"> {
  const signals = columns(index.size, ["section", "sectionName"]);
  for (let file = 0; file < index.size; file++) {
    if (firstSections[file] === firstSections[file + 1]) signals.section[file] = fileText[file] as number;
    for (let at = firstSections[file] as number; at < (firstSections[file + 1] as number); at++) {
      const named = (name[at] as number) + 0.5 * (holder[at] as number);
      const score = (text[at] as number) + 0.5 * named;
      raise(signals.section, file, score);
      raise(signals.sectionName, file, named);
    }
  }
  return signals;
}
