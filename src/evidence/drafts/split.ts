// A module that holds over a third of the source tells a task nothing, so parts are cut out of it.
import { importsOf } from "../../languages/import-graph.js";
import { groupBy } from "../../platform/order.js";
import { isWithin, nameOf } from "../../platform/paths.js";
import { tokensOf } from "../../platform/terms.js";
import { byChild, type Area } from "./areas.js";
import { isEntry, isSourceRoot, stemOf } from "./conventions.js";
import { workShareOf, type Codebase } from "./codebase.js";

/** A file or subfolder that moves as one. */
interface Unit {
  path: string;
  files: string[];
}

/** A project smaller than this is read whole. */
const LEAST_SOURCES = 12;
const MOST_PARTS = 12;

function unitsOf(folder: string, files: string[]): Unit[] {
  const children = [...byChild(folder, files)];
  const wrapper = children.find(
    ([child, held]) => child !== folder && (held.length === files.length || isSourceRoot(child)),
  );
  if (wrapper) return unitsOf(...wrapper);
  return children.flatMap(([child, held]) =>
    child === folder
      ? held.filter((file) => !isEntry(file)).map((file) => ({ path: file, files: [file] }))
      : [{ path: child, files: held }],
  );
}

function firstWord({ path }: Unit): string {
  return tokensOf(stemOf(path))[0]?.word ?? nameOf(path);
}

/** The family, and whatever nothing else imports. */
function withDetails(codebase: Codebase, family: Unit[], others: Unit[]): Unit[] {
  const members = new Set(family.flatMap((unit) => unit.files));
  const used = new Set([...members].flatMap((file) => importsOf(codebase.index, file)));
  const isDetail = ({ files }: Unit): boolean =>
    files.some((file) => used.has(file)) &&
    files.every((file) => (codebase.importers.get(file) ?? []).every((by) => members.has(by) || files.includes(by)));
  const details = others.filter((unit) => !family.includes(unit) && isDetail(unit));
  // An entry point is the only user of much that is no detail of it.
  return details.length <= 2 * family.length ? [...family, ...details] : family;
}

function partOf(family: [Unit, ...Unit[]], units: Unit[], whole: Area): Area {
  const [{ path }] = family;
  const name = family.length > 1 ? firstWord(family[0]) : stemOf(path);
  return {
    home: path,
    name: whole.kind === "aside" ? `${whole.name ?? nameOf(whole.home)}-${name}` : name,
    kind: "part",
    paths: units.map((unit) => unit.path),
    files: units.flatMap((unit) => unit.files),
  };
}

/** Cuts files that share the first word of their names out of each area that is too large: the weightiest first. */
export function splitLarge(codebase: Codebase, areas: Area[], tested: Set<string>): Area[] {
  const measures = [codebase.sources, codebase.product]
    .filter((all) => all.length >= LEAST_SOURCES)
    .map((all) => new Set(all));
  const isTooLarge = ({ files }: Area): boolean =>
    measures.some((all) => 3 * files.filter((file) => all.has(file)).length > all.size);
  const weightOf = (family: Unit[]): number => {
    const files = family.flatMap((unit) => unit.files);
    // A file with tests of its own is a topic to its maintainers.
    const size = files.length + files.filter((file) => tested.has(file)).length;
    return size / codebase.sources.length + workShareOf(codebase, files);
  };

  function split(area: Area): Area[] {
    if (!isTooLarge(area)) return [area];
    const rest = { ...area };
    const parts: Area[] = [];
    let units = unitsOf(
      area.home,
      area.files.filter((file) => isWithin(file, area.home)),
    ).filter(({ path }) => path !== area.home);
    while (isTooLarge(rest) && parts.length < MOST_PARTS) {
      const [family] = [...groupBy(units, firstWord).values()].sort((a, b) => weightOf(b) - weightOf(a));
      if (!family || family.length === units.length) break;
      const taken = withDetails(codebase, family, units);
      const part = partOf(family, taken, area);
      const moved = new Set(part.files);
      parts.push(part);
      units = units.filter((unit) => !taken.includes(unit));
      rest.files = rest.files.filter((file) => !moved.has(file));
      rest.paths = rest.paths.filter((path) => !part.paths.includes(path));
    }
    return [rest, ...parts.flatMap((part) => (part.paths.length === 1 && part.files.length > 1 ? split(part) : part))];
  }

  return areas.flatMap(split);
}
