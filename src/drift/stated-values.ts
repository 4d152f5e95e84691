// A record holds the code as it is. A doc that states another value already would stay wrong in silence.
import { unique } from "../platform/order.js";
import { heldText, holdersAmong } from "./held-words.js";
import type { Mention } from "./mentions.js";
import type { DocName } from "./model.js";
import type { Watch } from "./records.js";
import type { Repository } from "./repository.js";

/** Nothing unless every value that the watched files give the name is a plain one, and none is the stated one. */
export async function otherValue(
  repo: Repository,
  mention: Mention,
  { symbols = [], holders = [] }: Watch = {},
): Promise<DocName["otherValue"]> {
  const word = heldText(mention.word);
  if (mention.kind !== "name" || mention.value === undefined || word === undefined) return undefined;
  // `DEBUG=1` sets a variable of the environment, and says nothing of its default.
  if (symbols.length === 0 && word === word.toUpperCase()) return undefined;
  const paths = unique([...symbols, ...holders.filter(({ values }) => values)].map(({ path }) => path));
  const given = (await holdersAmong(repo, paths, word)).flatMap(({ path, holdings }) =>
    holdings.flatMap(({ value, literal, line }) => (value ? { path, line, literal } : [])),
  );
  const [first] = given;
  if (!first?.literal || given.some(({ literal }) => literal === undefined || literal === mention.value))
    return undefined;
  // A string of the code may be a secret.
  const value = first.literal.startsWith('"') ? undefined : first.literal;
  return { stated: mention.value, value, path: first.path, line: first.line };
}
