// `no-restricted-imports` and `import/no-restricted-paths`, in flat and older settings.
import { beside, folderOf, listOf, tableOf, textsOf, type Ban, type Table } from "./ban.js";

type Scope = Pick<Ban, "path" | "from" | "except">;

const isOn = (level: unknown): boolean => level !== "off" && level !== 0;

/** A path or a pattern of `no-restricted-imports`, which Biome spells in the same way. */
export function restriction(scope: Scope, entry: unknown): Ban[] {
  const { name, group, message, importNames, allowImportNames, importNamePattern, allowTypeImports } = tableOf(entry);
  const banned = textsOf(typeof entry === "string" ? entry : (name ?? group));
  // A ban with exceptions would be told as a wider one than it is.
  if (banned.length === 0 || allowImportNames || importNamePattern || banned.some((one) => one.startsWith("!")))
    return [];
  const names = importNames === undefined ? undefined : textsOf(importNames);
  return [{ ...scope, banned, to: [], names, allowsTypes: allowTypeImports === true, message: textsOf(message)[0] }];
}

function restrictedImports(scope: Scope, options: unknown[]): Ban[] {
  const entries = options.flatMap((option) => {
    const { paths, patterns } = tableOf(option);
    return paths || patterns ? [...listOf(paths), ...listOf(patterns)] : [option];
  });
  const bare = textsOf(entries);
  return [{ group: bare }, ...entries.filter((entry) => typeof entry !== "string")].flatMap((entry) =>
    restriction(scope, entry),
  );
}

function restrictedPaths({ path }: Scope, [option]: unknown[]): Ban[] {
  const { zones, basePath } = tableOf(option);
  const placed = (patterns: unknown): string[] =>
    beside(
      path,
      textsOf(patterns).map((one) => `${textsOf(basePath)[0] ?? "."}/${one}`),
    );
  return listOf(zones)
    .map(tableOf)
    .flatMap(({ target, from, except, message }) => {
      if (except !== undefined || placed(target).length === 0 || placed(from).length === 0) return [];
      return {
        path,
        from: placed(target),
        except: [],
        banned: textsOf(from),
        to: placed(from),
        message: textsOf(message)[0],
      };
    });
}

function bansIn(block: Table, later: Table[], path: string, home: string, isFlat: boolean): Ban[] {
  // In older settings, a pattern without a slash fits a name in any folder.
  const placed = (patterns: unknown): string[] =>
    beside(
      home,
      textsOf(patterns).map((one) => (isFlat || one.includes("/") ? one : `**/${one}`)),
    );
  if (listOf(block.files).some((one) => typeof one !== "string")) return [];
  const from = block.files === undefined ? folderOf(home) : placed(block.files);
  return Object.entries(tableOf(block.rules)).flatMap(([rule, setting]) => {
    const [level, ...options] = Array.isArray(setting) ? (setting as unknown[]) : [];
    if (!isOn(level)) return [];
    const lifted = later.filter(({ rules }) => !isOn(listOf(tableOf(rules)[rule])[0])).map(({ files }) => files);
    const scope = { path, from, except: placed([block.ignores ?? block.excludedFiles, lifted]) };
    if (/(^|\/)no-restricted-imports$/.test(rule)) return restrictedImports(scope, options);
    return rule.endsWith("/no-restricted-paths") ? restrictedPaths(scope, options) : [];
  });
}

/** `home` is the settings file that extends the one at `path`, or else that one: patterns are relative to it. */
export function eslintBans(settings: unknown, path: string, home: string): Ban[] {
  const tops = listOf(tableOf(settings).eslintConfig ?? settings).map(tableOf);
  const blocks = tops.flatMap((top) => [top, ...listOf(top.overrides).map(tableOf)]);
  return blocks.flatMap((block, at) =>
    bansIn(block, blocks.slice(at + 1), path, home, home.includes("eslint.config.")),
  );
}
