// Which file a Rust module is in: by Cargo's usual layout, the manifest's `[lib]`, and `#[path]`.
import { parse as parseToml } from "smol-toml";
import { memoize } from "../../../platform/memo.js";
import { unique } from "../../../platform/order.js";
import { nameOf, normalisePath, parentOf } from "../../../platform/paths.js";
import type { ProjectTree } from "../../language.js";
import type { Place } from "../grammar.js";

const CRATE_ROOT = /(^|\/)(src\/(lib|main)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?|build)\.rs$/;

type Manifest = Partial<Record<"lib" | "package", { name?: unknown; path?: unknown }>>;

function parseManifest(text = ""): Manifest {
  try {
    return parseToml(text);
  } catch {
    // A broken manifest is Cargo's to report.
    return {};
  }
}

export function rustLocator(tree: ProjectTree): (from: string, specifier: string) => Place {
  const files = new Set(tree.paths.filter((path) => path.endsWith(".rs")));
  const manifests = new Set(tree.paths.filter((path) => nameOf(path) === "Cargo.toml").map(parentOf));
  const first = (...paths: string[]): string | undefined => paths.map(normalisePath).find((path) => files.has(path));
  const crates = new Map(
    [...manifests].flatMap((folder) => {
      const { lib, package: own } = parseManifest(tree.readConfig(normalisePath(`${folder}/Cargo.toml`)));
      const name = lib?.name ?? own?.name;
      const places = typeof lib?.path === "string" ? [lib.path] : ["src/lib.rs", "lib.rs"];
      const root = first(...places.map((place) => `${folder}/${place}`));
      return typeof name === "string" && root ? [[name.replaceAll("-", "_"), root] as const] : [];
    }),
  );
  const libraries = new Set(crates.values());
  const declarers = new Map(
    [...tree.aliases].flatMap(([file, aliases]) => aliases.map(({ replacement }) => [replacement, file] as const)),
  );

  const isRoot = (file: string): boolean => {
    const at = CRATE_ROOT.exec(file)?.index;
    const isTarget = at !== undefined && manifests.has(file.slice(0, at) || ".");
    return isTarget || libraries.has(file) || /(^|\/)(lib|main)\.rs$/.test(file);
  };

  /** The module that declares a file's own, and the folder that holds its children. */
  const placeOf = memoize((file: string): { parent?: string; folder: string } => {
    if (isRoot(file)) return { folder: parentOf(file) };
    const folder = nameOf(file) === "mod.rs" ? parentOf(file) : file.slice(0, -".rs".length);
    const above = parentOf(folder);
    const library = [...libraries].filter((root) => parentOf(root) === above);
    const parent = first(`${above}/mod.rs`, `${above}.rs`, ...library, `${above}/lib.rs`, `${above}/main.rs`);
    const declarer = declarers.get(file);
    // A test may include a file by `#[path]` that is also a module in the usual place.
    const isUsual = !declarer || (parent && parent !== declarer && tree.fileAt(parent)?.mentions(nameOf(folder)));
    return isUsual ? { parent, folder } : { parent: declarer, folder: parentOf(file) };
  });

  /** Several, where each platform has its own. */
  function step(file: string, name: string): string[] {
    const { parent, folder } = placeOf(file);
    if (name === "super") return parent ? [parent] : [];
    const stated = tree.aliases.get(file)?.filter(({ find }) => find === `self::${name}`) ?? [];
    const usual = first(`${folder}/${name}.rs`, `${folder}/${name}/mod.rs`);
    return [...stated.flatMap(({ replacement }) => first(replacement) ?? []), ...(usual ? [usual] : [])];
  }

  function rootOf(file: string): string {
    const chain = new Set([file]);
    for (const next of chain) chain.add(placeOf(next).parent ?? next);
    return [...chain].at(-1) ?? file;
  }

  function startOf(from: string, head: string): string[] {
    if (head === "crate" || head === "self") return [head === "self" ? from : rootOf(from)];
    const [near, crate] = [step(from, head), crates.get(head)];
    return near.length === 0 && crate ? [crate] : near;
  }

  return (from, specifier) => {
    const [head = "", ...rest] = specifier.split("::").map((part) => part.replace(/^r#/, ""));
    let paths = startOf(from, head);
    if (paths.length === 0) return head === "super" ? "unresolved" : "external";
    let taken = 0;
    for (let end = 1; end <= rest.length; end++) {
      // `mod a { mod b; }` has a folder for `a`, and no file.
      const name = rest.slice(taken, end).join("/");
      const next = unique(paths.flatMap((file) => step(file, name)));
      if (next.length > 0) [paths, taken] = [next, end];
    }
    return { paths, rest: rest.slice(taken) };
  };
}
