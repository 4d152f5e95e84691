// The `forbidden` rules of dependency-cruiser that lead from paths to paths.
import { beside, listOf, tableOf, textsOf, type Ban } from "./ban.js";

/** The folders and files that a pattern such as `^src/(ui|api)/` spells out; none if it needs matching. */
function spelledOut(pattern: string): string[] {
  const [, before, choices, after] = /^([^()]*)\((?:\?:)?([^()]*)\)(?![?*+{])(.*)$/.exec(pattern) ?? [];
  if (choices !== undefined) {
    const all = choices.split("|").map((choice) => spelledOut(`${before}${choice}${after}`));
    return all.every(({ length }) => length > 0) ? all.flat() : [];
  }
  const plain = pattern.replace(/^\^|(?:\/\.[*+])?\$?$/g, "").replace(/\\([./-])|\[(\.)\]/g, "$1$2");
  return /^[\w@./-]+$/.test(plain) ? [plain] : [];
}

function pathsIn(patterns: unknown): string[] | undefined {
  const all = listOf(patterns).map((pattern) => (typeof pattern === "string" ? spelledOut(pattern) : []));
  return all.every(({ length }) => length > 0) ? all.flat() : undefined;
}

export function dependencyCruiserBans(settings: unknown, path: string): Ban[] {
  return listOf(tableOf(settings).forbidden)
    .map(tableOf)
    .flatMap((rule) => {
      const { path: importers, pathNot, ...fromConditions } = tableOf(rule.from);
      const { path: imported, dependencyTypesNot, ...toConditions } = tableOf(rule.to);
      const [from, except, to] = [pathsIn(importers), pathsIn(pathNot), pathsIn(imported)];
      const conditions = Object.keys({ ...fromConditions, ...toConditions }).filter((key) => key !== "reachable");
      if (rule.severity === "ignore" || conditions.length > 0 || !from || !except || !to?.length) return [];
      const allowsTypes = textsOf(dependencyTypesNot).includes("type-only");
      return {
        path,
        from: beside(path, from),
        except: beside(path, except),
        banned: to,
        to: beside(path, to),
        allowsTypes,
        message: textsOf(rule.comment)[0],
      };
    });
}
