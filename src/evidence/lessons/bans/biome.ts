// Biome's `noRestrictedImports`.
import { beside, folderOf, listOf, tableOf, textsOf, type Ban } from "./ban.js";
import { restriction } from "./eslint.js";

export function biomeBans(settings: unknown, path: string): Ban[] {
  const top = tableOf(settings);
  return [{ linter: top.linter }, ...listOf(top.overrides)]
    .map(tableOf)
    .flatMap(({ linter, include, includes, ignore }) => {
      const patterns = textsOf(includes ?? include);
      const spared = [
        ...textsOf(ignore),
        ...patterns.filter((one) => one.startsWith("!")).map((one) => one.replace(/^!+/, "")),
      ];
      const from = beside(
        path,
        patterns.filter((one) => !one.startsWith("!")),
      );
      const scope = { path, from: from.length > 0 ? from : folderOf(path), except: beside(path, spared) };
      return Object.values(tableOf(tableOf(linter).rules)).flatMap((group) => {
        const { level, options } = tableOf(tableOf(group).noRestrictedImports);
        const named = Object.entries(tableOf(tableOf(options).paths)).map(([name, more]) => ({
          name,
          ...(typeof more === "string" ? { message: more } : tableOf(more)),
        }));
        return level === "off"
          ? []
          : [...named, ...listOf(tableOf(options).patterns)].flatMap((entry) => restriction(scope, entry));
      });
    });
}
