// Where a lost file, folder or symbol went. `before` is a revision that still had it, where git knows one.
import { textAt } from "../evidence/file-history.js";
import { bareName, type SymbolPrint } from "../languages/fingerprint.js";
import { fingerprintsOf } from "../languages/versions.js";
import { readSource } from "../platform/files.js";
import { gitPaths } from "../platform/git.js";
import { groupBy } from "../platform/order.js";
import { isWithin, nameOf } from "../platform/paths.js";
import { likest } from "./likeness.js";
import type { Loss } from "./model.js";
import type { Survey } from "./survey.js";

const MOST_COMPARED = 400;
const FOLDER_SAMPLE = 7;

const extensionOf = (path: string): string => /\.\w+$/.exec(path)?.[0] ?? "";
const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

/** The project's files as they were at `before`, or else as the review records have them. */
export interface Earlier {
  before?: string;
  /** Fingerprints by path. */
  recorded: Map<string, string>;
}

function pathsThen(survey: Survey, { before, recorded }: Earlier): string[] {
  const listed = before && gitPaths(survey.root, ["ls-tree", "-r", "-z", "--name-only", before]);
  return listed || [...recorded.keys()];
}

async function movedFile(survey: Survey, path: string, earlier: Earlier, added: string[]): Promise<string | undefined> {
  const namesakes = added.filter((one) => stemOf(one) === stemOf(path));
  const others = added.filter((one) => !namesakes.includes(one) && extensionOf(one) === extensionOf(path));
  const candidates = [...namesakes, ...others].slice(0, MOST_COMPARED);
  const text = earlier.before && textAt(survey.root, earlier.before, path);
  if (text) {
    const bonus = (one: string): number => (namesakes.includes(one) ? 0.2 : 0);
    return likest(text, candidates, (one) => readSource(survey.root, one) ?? "", bonus);
  }
  const print = earlier.recorded.get(path);
  for (const one of print ? candidates : [])
    if ((await survey.fingerprints.surface(one, print))?.print === print) return one;
  return namesakes.length === 1 && print ? namesakes[0] : undefined;
}

/** The new place of a file, or of a folder most of whose files went to one place. */
export async function movedPath(survey: Survey, path: string, earlier: Earlier): Promise<string | undefined> {
  const then = pathsThen(survey, earlier);
  const known = new Set(then);
  const added = survey.paths().filter((one) => !known.has(one));
  const inside = then.filter((one) => one !== path && isWithin(one, path));
  if (inside.length === 0) return movedFile(survey, path, earlier, added);
  const sample = inside.filter((_, at) => at % Math.ceil(inside.length / FOLDER_SAMPLE) === 0);
  const homes: string[] = [];
  for (const file of sample) {
    const tail = file.slice(path.length);
    const moved = await movedFile(
      survey,
      file,
      earlier,
      added.filter((one) => one.endsWith(tail)),
    );
    if (moved) homes.push(moved.slice(0, -tail.length));
  }
  return [...groupBy(homes, (home) => home)].find(([, votes]) => 2 * votes.length > sample.length)?.[0];
}

function linesOf(text: string, { line, endLine }: SymbolPrint): string {
  return text
    .split("\n")
    .slice(line - 1, endLine)
    .join("\n");
}

/** The declaration that took a symbol's place in its file: one with the same body, or else a new one much like it. */
export async function renamedSymbol(
  survey: Survey,
  path: string,
  { symbol, print }: Loss & { kind: "symbol" },
  earlier: Earlier,
): Promise<(SymbolPrint & { path: string }) | undefined> {
  const home = survey.exists(path) ? path : await movedPath(survey, path, earlier);
  const text = home && readSource(survey.root, home);
  if (!home || !text) return undefined;
  const oldText = (earlier.before && textAt(survey.root, earlier.before, path)) ?? "";
  const old = (await fingerprintsOf(path, oldText, print)).symbols();
  const known = new Set(old.map((one) => one.symbol));
  const holder = symbol.slice(0, -bareName(symbol).length);
  const isPeer = ({ symbol: other }: SymbolPrint): boolean =>
    other === holder + bareName(other) || (holder !== "" && other.endsWith(`.${bareName(symbol)}`));
  const fresh = (await fingerprintsOf(home, text, print))
    .symbols()
    .filter((one) => !known.has(one.symbol) && isPeer(one));
  const was = old.find((one) => one.symbol === symbol);
  const [same, twin] = fresh.filter((one) => one.print === print || one.print === was?.print);
  const asRenamed = (one: SymbolPrint): string => linesOf(text, one).replaceAll(bareName(one.symbol), bareName(symbol));
  const found = same && !twin ? same : was && likest(linesOf(oldText, was), fresh, asRenamed, () => 0);
  return found && { ...found, path: home };
}
