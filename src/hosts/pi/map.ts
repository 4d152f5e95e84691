import { loadIndex } from "../../evidence/index/load.js";
import { CmapError } from "../../platform/errors.js";
import { groupBy, sumOf } from "../../platform/order.js";
import { isWithin, parentOf } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fits, type Item, type Items } from "./items.js";

const MOST_FOLDERS = 60;

interface FileItem extends Item {
  path: string;
  symbols: number;
}

/** The root-relative file or folder that a model named. Pi's users write paths as `@src/a`. */
export function folderAsked(project: Project, paths: readonly string[], typed = "."): string {
  const scopes = [typed, typed.replace(/^@/, "")].map((each) => projectPath(project, each));
  const scope = scopes.find((each) => each === "." || paths.some((path) => isWithin(path, each)));
  if (scope) return scope;
  throw new CmapError({ code: "unknown-file", message: `The project has no file or folder "${typed}".` });
}

const symbolsIn = (files: FileItem[]): number => sumOf(files, (file) => file.symbols);

/** The files by folder, as deep as stays short. */
function folders(files: FileItem[], scope: string): Item[] {
  const atDepth = (depth: number): Map<string, FileItem[]> =>
    groupBy(files, ({ path }) => parentOf(path).split("/", depth).join("/"));
  const top = scope === "." ? 1 : scope.split("/").length + 1;
  const groups = [top + 2, top + 1].map(atDepth).find(({ size }) => size <= MOST_FOLDERS) ?? atDepth(top);
  return [...groups].map(([path, inside]) => ({
    kind: "directory",
    path,
    files: inside.length,
    symbols: symbolsIn(inside),
  }));
}

export async function mapItems(project: Project, typed?: string): Promise<Items> {
  const index = await loadIndex(project.root);
  const scope = folderAsked(project, index.paths, typed);
  const files = index.paths
    .filter((path) => isWithin(path, scope))
    .map((path): FileItem => {
      const declared = index.files.get(path)?.declarations.filter(({ local }) => !local) ?? [];
      const exported = declared.filter((each) => each.exported && !each.container).map(({ name }) => name);
      return { kind: "file", path, symbols: declared.length, exports: exported.length > 0 ? exported : undefined };
    });
  const stats = { kind: "stats", path: scope, files: files.length, symbols: symbolsIn(files) };
  if (fits([stats, ...files])) return { items: [stats, ...files] };
  const message = "Too many files to list. Call map again with the path of one of these directories.";
  return { items: [stats, { kind: "notice", code: "map_output_optimized", message }, ...folders(files, scope)] };
}
