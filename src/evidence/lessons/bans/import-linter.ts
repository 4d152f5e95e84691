// The `forbidden`, `layers` and `independence` contracts of Python's import-linter.
import { beside, listOf, tableOf, textsOf, type Ban, type Table } from "./ban.js";

/** Each package, with those that it may not import. */
function pairsIn(contract: Table): [from: string[], banned: string[]][] {
  const [type] = textsOf(contract.type);
  if (type === "forbidden") return [[textsOf(contract.source_modules), textsOf(contract.forbidden_modules)]];
  const modules = textsOf(contract.modules);
  if (type === "independence") return modules.map((one) => [[one], modules.filter((other) => other !== one)]);
  const prefixes = contract.containers ? textsOf(contract.containers).map((name) => `${name}.`) : [""];
  return (type === "layers" ? prefixes : []).flatMap((prefix) => {
    const layers = textsOf(contract.layers).map((layer) => (layer.match(/[\w.]+/g) ?? []).map((name) => prefix + name));
    return layers.map((layer, at): [string[], string[]] => [layer, layers.slice(0, at).flat()]);
  });
}

export function importLinterBans(settings: unknown, path: string, isThere: (path: string) => boolean): Ban[] {
  const top = tableOf(settings);
  const sections = Object.entries(top).flatMap(([name, section]) =>
    name.startsWith("importlinter:contract") ? [section] : [],
  );
  const placed = (names: string[]): string[] =>
    names.flatMap((name) => {
      const stem = name.replaceAll(".", "/");
      return beside(path, [stem, `${stem}.py`, `src/${stem}`, `src/${stem}.py`]).find(isThere) ?? [];
    });
  return [...sections, ...listOf(tableOf(tableOf(top.tool).importlinter).contracts)].map(tableOf).flatMap((contract) =>
    pairsIn(contract)
      .filter(([from, banned]) => placed(from).length > 0 && banned.length > 0)
      .map(([from, banned]) => ({
        path,
        from: placed(from),
        except: [],
        banned,
        to: placed(banned),
        message: textsOf(contract.name)[0],
      })),
  );
}
