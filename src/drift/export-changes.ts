// How a module's exports have changed, in words.
import { codeSpan } from "../context/syntax/escape.js";
import { someOf } from "../platform/lists.js";
import type { ExportChanges } from "./model.js";

/** Such as "removed `a`, `b`", with up to `most` names of each kind. */
export function describeExports({ removed, changed, added }: ExportChanges, most = 4): string[] {
  const part = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label} ${someOf(names.map(codeSpan), most)}`] : [];
  return [...part("removed", removed), ...part("new signature for", changed), ...part("added", added)];
}
