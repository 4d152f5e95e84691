// Where the code that a task spells out leads: to declarations, files and string literals.
import { unique } from "../../platform/order.js";
import { termsOf } from "../../platform/terms.js";
import { add, columns, mapped, raise, rarity, type Columns, type Ground } from "./evidence.js";
import { DECLARES, nameKey, phraseKeys } from "./file-index.js";
import type { Mentions } from "./mentions.js";
import { filesNamed } from "./named.js";
import type { Report } from "./report.js";
import { hashTerm, recordsWith } from "./term-index.js";

const MOST_PHRASES = 500;
const WORTHS: Record<keyof Report, number> = { title: 1, prose: 0.6, code: 0.3 };

export function weighDeclared({ index, judged }: Ground, { names }: Mentions): Columns<"declared" | "classDeclared"> {
  const signals = columns(index.size, ["declared", "classDeclared"]);
  function declaring(name: string): { file: number; as: number }[] {
    const { records, values } = recordsWith(index, nameKey(name));
    return records.flatMap((file, at) => (judged[file] ? [{ file, as: values[at] as number }] : []));
  }
  for (const part of ["title", "prose", "code"] as const) {
    names[part].forEach((sure, name) => {
      const found = declaring(name);
      if (found.length === 0) return;
      // A name that every test and doc uses, as the project's own is, points nowhere.
      const users = recordsWith(index, hashTerm(termsOf(name).at(-1) ?? "")).records.length;
      const worth = (WORTHS[part] * sure * Math.sqrt(rarity(users, index.size))) / found.length ** 0.75;
      for (const { file, as } of found) {
        raise(signals.declared, file, as === DECLARES.variable ? worth / 2 : worth);
        if (as & DECLARES.class) add(signals.classDeclared, file, worth);
      }
    });
  }
  return signals;
}

export function weighPaths(
  { index }: Ground,
  task: string,
  { title, prose }: Report,
): Columns<"named" | "namedEarly" | "namedInProse"> {
  const signals = columns(index.size, ["named", "namedEarly", "namedInProse"]);
  const said = `${title}\n${prose}`;
  const groups = filesNamed(index, task).filter((files) => files.length > 0);
  let depth = 0;
  for (const files of groups) {
    for (const file of files) {
      raise(signals.named, file, 1 / files.length);
      raise(signals.namedEarly, file, 1 / files.length / (1 + depth));
      if (said.includes(index.header.paths[file]?.split("/").at(-1) ?? ""))
        raise(signals.namedInProse, file, 1 / files.length);
    }
    if (files.some((file) => index.header.kinds[file] === 0)) depth++;
  }
  return signals;
}

/** Runs of words that the task shares with a string literal, as an error's message does. */
export function weighLiterals({ index }: Ground, { title, prose, code }: Report): Columns<"literal"> {
  const shared = new Float64Array(index.size);
  const lines = [title, prose, code].flatMap((text) => text.split("\n"));
  const errorsFirst = [...lines.filter((line) => /error|exception|warning|panic|fail/i.test(line)), ...lines];
  for (const key of unique(errorsFirst.flatMap(phraseKeys)).slice(0, MOST_PHRASES)) {
    const { records } = recordsWith(index, key);
    for (const file of records) add(shared, file, 1 / records.length);
  }
  return { literal: mapped(shared, Math.log1p) };
}
