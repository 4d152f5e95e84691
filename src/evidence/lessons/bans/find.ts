// Finds the linters' settings, and reads the bans in each.
import { covers } from "../../../graph/ownership.js";
import { readManifest } from "../../../platform/manifest.js";
import { groupBy, unique } from "../../../platform/order.js";
import { isWithin, leavesRoot, nameOf, parentOf } from "../../../platform/paths.js";
import { isOwnWork, type Sources } from "../sources.js";
import { beside, tableOf, textsOf, withoutWildcard, type Ban } from "./ban.js";
import { biomeBans } from "./biome.js";
import { dependencyCruiserBans } from "./dependency-cruiser.js";
import { depguardBans } from "./depguard.js";
import { eslintBans } from "./eslint.js";
import { importLinterBans } from "./import-linter.js";
import { parseSettings } from "./settings.js";

interface Linter {
  file: RegExp;
  /** A file without this is not parsed. */
  sign: RegExp;
  read: (settings: unknown, path: string, sources: Sources) => Ban[] | Promise<Ban[]>;
}

async function withExtended(settings: unknown, path: string, sources: Sources): Promise<Ban[]> {
  const bans = eslintBans(settings, path, path);
  for (const base of beside(path, textsOf(tableOf(settings).extends)).filter((file) => sources.paths.has(file)))
    bans.push(...eslintBans(await parseSettings(base, sources.textOf(base)), base, path));
  return bans;
}

const LINTERS: Linter[] = [
  {
    file: /^(\.eslintrc(\.\w+)?|eslint\.config\.\w+|\.oxlintrc\.json|package\.json)$/,
    sign: /no-restricted-(imports|paths)|extends["']?:[\s["'-]*\.\.?\//,
    read: withExtended,
  },
  { file: /^biome\.jsonc?$/, sign: /noRestrictedImports/, read: biomeBans },
  { file: /^\.dependency-cruiser\.\w+$/, sign: /forbidden/, read: dependencyCruiserBans },
  {
    file: /^(\.importlinter|setup\.cfg|pyproject\.toml)$/,
    sign: /importlinter/,
    read: (settings, path, { paths }) =>
      importLinterBans(settings, path, (place) => [...paths].some((file) => isWithin(file, place))),
  },
  {
    file: /^\.golangci\.\w+$/,
    sign: /depguard/,
    read: (settings, path, { textOf }) =>
      depguardBans(settings, path, /^module (\S+)/m.exec(textOf(beside(path, ["go.mod"]).join()))?.[1]),
  },
];

/** A banned name may be one of the project's own packages. */
function withPackages({ index, paths }: Sources, bans: Ban[]): Ban[] {
  const folders = bans.length > 0 ? [...paths].filter((path) => path.endsWith("/package.json")).map(parentOf) : [];
  const byName = groupBy(folders, (folder) => readManifest(`${index.root}/${folder}`).name);
  return bans.map((ban) => {
    const own = ban.names ? [] : ban.banned.flatMap((name) => byName.get(withoutWildcard(name)) ?? []);
    return ban.to.length > 0 ? ban : { ...ban, to: unique(own) };
  });
}

/** The bans that hold for some file. Settings that several packages extend give one ban for them all. */
export async function findBans(sources: Sources): Promise<Ban[]> {
  const paths = [...sources.paths];
  const found: Ban[] = [];
  for (const path of paths) {
    const linter = LINTERS.find(({ file }) => file.test(nameOf(path)));
    if (!linter || !isOwnWork(sources, path) || !linter.sign.test(sources.textOf(path))) continue;
    found.push(...(await linter.read(await parseSettings(path, sources.textOf(path)), path, sources)));
  }
  const holding = found.flatMap((ban) => {
    const from = ban.from.filter((pattern) => !leavesRoot(pattern) && paths.some((path) => covers(pattern, path)));
    return from.length > 0 || ban.from.length === 0 ? [{ ...ban, from }] : [];
  });
  const same = groupBy(holding, (ban) => JSON.stringify({ ...ban, from: ban.from.length > 0 }));
  return withPackages(
    sources,
    [...same.values()].map((bans) => ({ ...bans[0], from: unique(bans.flatMap(({ from }) => from)) })),
  );
}
