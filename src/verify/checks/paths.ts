import { PATHS } from "../../context/layout.js";
import type { Finding, ModuleDoc } from "../../context/model.js";
import { buildOwnership, covers, isGlob } from "../../graph/ownership.js";
import { rolesUnder } from "../../languages/roles.js";
import { groupBy } from "../../platform/order.js";
import { parentOf } from "../../platform/paths.js";
import { plural } from "../../platform/text.js";
import { andMoreFiles, error, inDoc, warning, type Check, type Subject } from "./check.js";
import { whereIs } from "./references.js";

function checkPath({ draft, files, leftOut }: Subject, module: ModuleDoc, pattern: string, line?: number): Finding[] {
  const state = whereIs(draft, pattern);
  const place = inDoc(module, line);
  const outside = `"${pattern}" leads outside the project.`;
  if (state === "outside")
    return [error("outside-project", { ...place, message: outside, fix: "Delete it from the paths." })];
  if (state === "present" || leftOut.has(pattern) || (isGlob(pattern) && files().some((file) => covers(pattern, file))))
    return [];
  const fix = "Correct it, or delete it from the paths.";
  // Brackets alone are far likelier a folder's name than a pattern.
  if (/[*?{]/.test(pattern))
    return [warning("empty-glob", { ...place, message: `No file matches "${pattern}".`, fix })];
  return [error("missing-path", { ...place, message: `The path "${pattern}" does not exist.`, fix })];
}

export const modulePaths: Check = {
  ok: "Every module path exists",
  run: (subject) =>
    subject.context.modules.flatMap((module) =>
      module.paths.flatMap((pattern, at) => checkPath(subject, module, pattern, module.pathLines[at])),
    ),
};

export const modulesOwnCode: Check = {
  ok: "Every module has a path",
  run: ({ context }) =>
    context.modules
      .filter(({ paths }) => paths.length === 0)
      .map((module) =>
        warning("no-paths", {
          message: `The module "${module.id}" has no paths, so it owns no file.`,
          ...inDoc(module),
          fix: 'List its folders under "paths" in the front matter, or delete the doc.',
        }),
      ),
};

export const singleOwners: Check = {
  ok: "No file has two owners",
  run({ context, files }) {
    const ownership = buildOwnership(context.modules);
    const ties = files()
      .map((file) => ({ file, owners: ownership.ownersOf(file) }))
      .filter(({ owners }) => owners.length > 1);
    return [...groupBy(ties, ({ owners }) => owners.join("\n")).values()].flatMap(([{ file, owners }, ...more]) => {
      const module = context.modules.find(({ id }) => id === owners.at(-1));
      if (!module) return [];
      const message = `${owners.join(" and ")} have an equal claim to ${andMoreFiles(file, more.length)}.`;
      const line = module.pathLines[module.paths.findIndex((pattern) => covers(pattern, file))];
      const fix = "Make one path more specific, or exclude the files from one module.";
      return warning("ownership-tie", { message, ...inDoc(module, line), fix });
    });
  },
};

const ADOPT_FILE = `Add it to a module's paths, or run: cmap propose modules paths`;

export function changedFilesOwned(changed: string[]): Check {
  return {
    ok: `Every changed file has an owner (${changed.length})`,
    run({ joined }) {
      const ownership = buildOwnership(joined.context.modules);
      return changed
        .filter((file) => !ownership.ownerOf(file))
        .map((path) =>
          warning("unmapped-file", { path, message: `No module owns the changed file ${path}.`, fix: ADOPT_FILE }),
        );
    },
  };
}

export interface Coverage {
  /** Source files, tests apart. */
  files: number;
  owned: number;
  percent: number;
  unowned: string[];
}

export function coverageOf({ joined, store, files }: Subject): Coverage {
  const ownership = buildOwnership(joined.context.modules);
  const sources = files().filter(rolesUnder(store.policy.roles).isNonTestCode);
  const unowned = sources.filter((file) => !ownership.ownerOf(file));
  const owned = sources.length - unowned.length;
  return {
    files: sources.length,
    owned,
    percent: sources.length > 0 ? Math.floor((1000 * owned) / sources.length) / 10 : 100,
    unowned,
  };
}

const MOST_FOLDERS = 20;

/** One finding for each folder with unowned source, the fullest first. */
export function unownedSource({ unowned }: Coverage): Finding[] {
  const folders = [...groupBy(unowned, parentOf)].sort(([, a], [, b]) => b.length - a.length);
  const findings = folders.slice(0, MOST_FOLDERS).map(([folder, [path, ...more]]) => {
    const message = `No module owns ${path}${more.length > 0 ? `, nor ${plural(more.length, "more source file")} in ${folder}/` : ""}.`;
    return warning("unowned-source", { path, message, fix: ADOPT_FILE });
  });
  if (folders.length <= MOST_FOLDERS) return findings;
  const message = `${plural(folders.length - MOST_FOLDERS, "more folder")} with unowned source.`;
  return [
    ...findings,
    warning("unowned-source", { path: PATHS.map, message, fix: "List every file with: cmap verify --coverage --json" }),
  ];
}
