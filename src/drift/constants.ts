// A function's behaviour, or a key's value, rests on the constants that it reads, though its own text stays as it is.
import { bareName } from "../languages/bare-name.js";
import type { SymbolFingerprint } from "../languages/fingerprint.js";
import { hasChanged, fingerprintsOf } from "../languages/versions.js";
import { sortedBy } from "../platform/order.js";
import { sitesOf } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { WatchedSymbol } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

const MOST_CONSTANTS = 24;

/** The fingerprints of some constants of a file, and of those that they read in turn. */
export async function watchConstants(
  repo: Repository,
  path: string,
  direct: string[],
): Promise<Record<string, string> | undefined> {
  const symbols = new Set(direct);
  const prints: [string, string][] = [];
  // The loop also visits the symbols that it adds.
  for (const symbol of symbols) {
    const print = (await repo.fingerprints.use(path, symbol)).declared.find((one) => one.symbol === symbol)?.print;
    if (print) prints.push([symbol, print]);
    if (symbols.size < MOST_CONSTANTS)
      for (const next of await repo.fingerprints.constants(path, symbol)) symbols.add(next);
  }
  return prints.length > 0 ? Object.fromEntries(sortedBy(prints, ([symbol]) => symbol)) : undefined;
}

/** The declarations that a constant may be now: in its file, or else wherever it has moved. */
async function declarationsOf(
  repo: Repository,
  path: string,
  symbol: string,
  recorded: string,
): Promise<(SymbolFingerprint & { path: string })[]> {
  const inFile = async (file: string): Promise<(SymbolFingerprint & { path: string })[]> =>
    (await repo.fingerprints.use(file, symbol, recorded)).declared.flatMap((one) =>
      one.symbol === symbol ? { ...one, path: file } : [],
    );
  const found = await inFile(path);
  if (found.length > 0) return found;
  repo.consultAll();
  for (const site of await sitesOf(repo, bareName(symbol), recorded))
    if (!repo.roles.isTest(site.path)) found.push(...(await inFile(site.path)));
  return found;
}

/** The first of the recorded constants that has another value. `path` is where the code that reads them is now. */
export async function checkConstants(
  repo: Repository,
  scope: Scope,
  { word, line, statement }: Mention,
  { path, uses = {} }: Pick<WatchedSymbol, "path" | "uses">,
): Promise<Suspicion | undefined> {
  for (const [symbol, recorded] of Object.entries(uses)) {
    const all = await declarationsOf(repo, path, symbol, recorded);
    const [now] = all;
    if (!now || !all.every(({ print }) => hasChanged(recorded, print))) continue;
    return {
      grade: "changed",
      code: "value-changed",
      scope,
      statement,
      line,
      reason: `\`${word}\` reads \`${symbol}\`, which has changed since review`,
      source: { path: now.path, line: now.line },
      state: now.print,
      shownBy: async (text = "") =>
        (await fingerprintsOf(now.path, text, recorded))
          .symbols(bareName(symbol))
          .some(({ print }) => print === now.print),
    };
  }
  return undefined;
}
