// Where a lost file, folder or symbol went. `before` is a revision that still had it, where git knows one.
import { extname } from "node:path";
import { textAt } from "../evidence/file-history.js";
import { filesAt } from "../evidence/line-history.js";
import { bareName } from "../languages/bare-name.js";
import type { SymbolFingerprint } from "../languages/fingerprint.js";
import { fingerprintsOf } from "../languages/versions.js";
import { readSource } from "../platform/files.js";
import { groupBy } from "../platform/order.js";
import { isWithin, nameOf } from "../platform/paths.js";
import type { Loss } from "./model.js";
import type { Repository } from "./repository.js";
import { mostSimilar } from "./similarity.js";

const MOST_COMPARED = 400;
const FOLDER_SAMPLE = 7;

const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

/** All that it takes to look for a successor, which a project without `.context/` has too. */
export type Lookup = Pick<Repository, "root" | "paths" | "exists" | "fingerprints">;

/** The project's files as they were at `before`, or else as the review records have them. */
export interface Earlier {
  before?: string;
  /** Fingerprints by path. */
  recorded: Map<string, string>;
}

function pathsThen(repo: Lookup, { before, recorded }: Earlier): string[] {
  const listed = before && filesAt(repo.root, before);
  return listed || [...recorded.keys()];
}

async function movedFile(repo: Lookup, path: string, earlier: Earlier, added: string[]): Promise<string | undefined> {
  const namesakes = added.filter((one) => stemOf(one) === stemOf(path));
  const others = added.filter((one) => !namesakes.includes(one) && extname(one) === extname(path));
  const candidates = [...namesakes, ...others].slice(0, MOST_COMPARED);
  const text = earlier.before && textAt(repo.root, earlier.before, path);
  if (text) {
    const bonus = (one: string): number => (namesakes.includes(one) ? 0.2 : 0);
    return mostSimilar(text, candidates, (one) => readSource(repo.root, one) ?? "", bonus);
  }
  const print = earlier.recorded.get(path);
  for (const one of print ? candidates : [])
    if ((await repo.fingerprints.surface(one, print))?.print === print) return one;
  return namesakes.length === 1 && print ? namesakes[0] : undefined;
}

/** The new place of a file, or of a folder most of whose files went to one place. */
export async function movedPath(repo: Lookup, path: string, earlier: Earlier): Promise<string | undefined> {
  const then = pathsThen(repo, earlier);
  const known = new Set(then);
  const added = repo.paths().filter((one) => !known.has(one));
  const inside = then.filter((one) => one !== path && isWithin(one, path));
  if (inside.length === 0) return movedFile(repo, path, earlier, added);
  const sample = inside.filter((_, at) => at % Math.ceil(inside.length / FOLDER_SAMPLE) === 0);
  const homes: string[] = [];
  for (const file of sample) {
    const tail = file.slice(path.length);
    const moved = await movedFile(
      repo,
      file,
      earlier,
      added.filter((one) => one.endsWith(tail)),
    );
    if (moved) homes.push(moved.slice(0, -tail.length));
  }
  return [...groupBy(homes, (home) => home)].find(([, votes]) => 2 * votes.length > sample.length)?.[0];
}

function linesOf(text: string, { line, endLine }: SymbolFingerprint): string {
  return text
    .split("\n")
    .slice(line - 1, endLine)
    .join("\n");
}

/** The declaration that took a symbol's place in its file: one with the same body, or else a new one much like it. */
export async function renamedSymbol(
  repo: Lookup,
  path: string,
  { symbol, print }: Loss & { kind: "symbol" },
  earlier: Earlier,
): Promise<(SymbolFingerprint & { path: string }) | undefined> {
  const home = repo.exists(path) ? path : await movedPath(repo, path, earlier);
  const text = home && readSource(repo.root, home);
  if (!home || !text) return undefined;
  const oldText = (earlier.before && textAt(repo.root, earlier.before, path)) ?? "";
  const old = (await fingerprintsOf(path, oldText, print)).symbols();
  const known = new Set(old.map((one) => one.symbol));
  const holder = symbol.slice(0, -bareName(symbol).length);
  const isPeer = ({ symbol: other }: SymbolFingerprint): boolean =>
    other === holder + bareName(other) || (holder !== "" && other.endsWith(`.${bareName(symbol)}`));
  const fresh = (await fingerprintsOf(home, text, print))
    .symbols()
    .filter((one) => !known.has(one.symbol) && isPeer(one));
  const was = old.find((one) => one.symbol === symbol);
  const [same, twin] = fresh.filter((one) => one.print === print || one.print === was?.print);
  const asRenamed = (one: SymbolFingerprint): string =>
    linesOf(text, one).replaceAll(bareName(one.symbol), bareName(symbol));
  const found = same && !twin ? same : was && mostSimilar(linesOf(oldText, was), fresh, asRenamed, () => 0);
  return found && { ...found, path: home };
}
