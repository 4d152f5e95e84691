// A record is the file of its last marking, and one more file for each fact that was accepted or confirmed since.
// Two branches that accept different facts thus write different files. They share a folder, because git takes a
// folder that one branch empties for a renamed one.
import { factId } from "../context/fact-id.js";

const FACT_SUFFIX = /@[0-9a-f]{8}\.json$/;

/** The file that holds what one statement of a record's doc watches. */
export function factFileOf(record: string, statement: string): string {
  return record.replace(/\.json$/, `@${/^[0-9a-f]{8}$/.test(statement) ? statement : factId(statement)}.json`);
}

/** The record that a file under `reviews/` is part of. */
export function recordOfFile(file: string): string {
  return file.replace(FACT_SUFFIX, ".json").normalize("NFC");
}

/** Those of `files` that hold single facts of a record. */
export function factFilesIn(files: string[], record: string): string[] {
  return files.filter((file) => FACT_SUFFIX.test(file) && recordOfFile(file) === record.normalize("NFC"));
}

/** A key of `names` is a word, or a statement's id and a word. */
export function splitKey(key: string): { statement?: string; word: string } {
  const [, statement, word = key] = /^([0-9a-f]{8}) (.+)$/s.exec(key) ?? [];
  return { statement, word };
}
