// What a review watches, name by name, so that nobody relies on a name that is not watched.
import { codeSpan } from "../context/syntax/escape.js";
import { someOf } from "../platform/lists.js";
import { unique } from "../platform/order.js";
import { isKeyword } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { DocName } from "./model.js";
import type { Watch } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";
import { otherValue } from "./stated-values.js";

/** Nothing for a link or a command, and for code that is only quoted. */
export async function docName(
  repo: Repository,
  { path }: Scope,
  mention: Mention,
  watch: Watch = {},
): Promise<DocName[]> {
  const { kind, word, line, statement } = mention;
  const sites = [...(watch.symbols ?? []), ...(watch.holders ?? [])];
  const files = unique([...sites.map((site) => site.path), ...(watch.file === undefined ? [] : [watch.file])]);
  const inSymbols = statement.symbols?.includes(word) || undefined;
  const isName =
    kind === "name" && statement.kind !== "verify" && /^[^\s]*\p{L}[^\s]*$/u.test(word) && !isKeyword(word);
  if (kind === "link" || (files.length === 0 && !isName && !inSymbols)) return [];
  const constants = unique(sites.flatMap(({ uses = {} }) => Object.keys(uses)));
  return [{ name: word, path, line, files, constants, inSymbols, otherValue: await otherValue(repo, mention, watch) }];
}

/** A line for each name that is watched, that resolves to nothing, and that has another value in the code. */
export function describeNames(names: DocName[]): Record<"watched" | "unresolved" | "contradicted", string[]> {
  const watched = names
    .filter(({ files }) => files.length > 0)
    .map(({ name, files, constants }) => {
      const where = files.join() === name ? "" : ` in ${someOf(files, 2)}`;
      return `${codeSpan(name)}${where}${constants.length > 0 ? `, with ${someOf(constants.map(codeSpan), 4)}` : ""}`;
    });
  const unresolved = names
    .filter(({ files }) => files.length === 0)
    .map(
      ({ name, path, line, inSymbols }) => `${codeSpan(name)}${inSymbols ? " under Symbols" : ""} (${path}:${line})`,
    );
  const contradicted = names.flatMap(({ name, path, line, otherValue: other }) =>
    other
      ? `${codeSpan(name)} is ${codeSpan(other.stated)} in ${path}:${line}, but ${other.value ? codeSpan(other.value) : "another string"} in ${other.path}:${other.line}`
      : [],
  );
  return { watched: unique(watched), unresolved: unique(unresolved), contradicted: unique(contradicted) };
}
