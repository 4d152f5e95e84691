// Rust's `use`, `mod` and paths, by Cargo's usual layout.
import type { Node } from "web-tree-sitter";
import { nameOf, parentOf, normalisePath } from "../../../platform/paths.js";
import type { ProjectTree } from "../../language.js";
import type { Import } from "../../model.js";
import type { ImportRules, Place } from "../grammar.js";
import { above, childOf, field, importOf, partsOf } from "../nodes.js";

type Leaf = { path: string[]; as?: string };

const segmentsOf = (node?: Node): string[] =>
  node?.text
    .split("::")
    .map((part) => part.trim())
    .filter(Boolean) ?? [];

function leavesOf(node: Node, prefix: string[]): Leaf[] {
  if (node.type === "use_list") return partsOf(node).flatMap((part) => leavesOf(part, prefix));
  if (node.type === "scoped_use_list")
    return partsOf(field(node, "list")).flatMap((part) =>
      leavesOf(part, [...prefix, ...segmentsOf(field(node, "path"))]),
    );
  const path = [...prefix, ...segmentsOf(node.type === "use_as_clause" ? field(node, "path") : node)];
  return [
    { path: path.length > 1 && path.at(-1) === "self" ? path.slice(0, -1) : path, as: field(node, "alias")?.text },
  ];
}

/** A path in an inline module, as the file itself would write it. */
function fromFile(node: Node, path: string[]): string[] {
  const inline: string[] = [];
  for (let at = above(node, /^mod_item$/); at; at = above(at, /^mod_item$/))
    inline.unshift(field(at, "name")?.text ?? "");
  if (inline.length === 0 || !/^(self|super)$/.test(path[0] ?? "")) return path;
  const rest = path.filter((part, at) => at > 0 || part !== "self");
  while (rest[0] === "super" && inline.pop() !== undefined) rest.shift();
  return rest[0] === "super" ? rest : ["self", ...inline, ...rest];
}

/** Code under `#[cfg(test)]` is a test, though it stands in a source file. */
function isUnderTest(node: Node): boolean {
  for (let item: Node | undefined = node; item; item = above(item, /^(mod|function)_item$/))
    for (let mark = item.previousNamedSibling; mark?.type === "attribute_item"; mark = mark.previousNamedSibling)
      if (/^#\[(cfg\((all\()?test\b|(\w+::)?test\b)/.test(mark.text)) return true;
  return false;
}

function importsAt(node: Node, leaves: Leaf[], more: Partial<Import>): Import[] {
  const inTest = isUnderTest(node) || undefined;
  return leaves.map(({ path, as }) => {
    const parts = fromFile(node, path);
    const name = parts.at(-1) ?? "";
    const isWhole = parts.length === 1 || /^(self|super)$/.test(name);
    const names = [isWhole ? { name: "*", as: as ?? name } : { name, as }];
    return importOf(node, (isWhole ? parts : parts.slice(0, -1)).join("::"), { names, inTest, ...more });
  });
}

function read(root: Node): Import[] {
  const seen = new Set<string>();
  return root
    .descendantsOfType(["use_declaration", "mod_item", "scoped_identifier", "scoped_type_identifier"])
    .flatMap((node) => {
      if (node.type === "use_declaration") {
        const argument = field(node, "argument");
        return argument
          ? importsAt(node, leavesOf(argument, []), childOf(node, /^visibility/) ? { kind: "reexport" } : {})
          : [];
      }
      if (node.type === "mod_item") {
        const as = field(node, "name")?.text ?? "";
        const names = [{ name: "*", as }];
        return field(node, "body")
          ? []
          : importOf(
              node,
              fromFile(node, ["self", "self", as])
                .filter((part, at) => at === 0 || part !== "self")
                .join("::"),
              { kind: "reexport", names, inTest: isUnderTest(node) || undefined },
            );
      }
      // A path that is spelled out needs no `use`.
      const [, modules, name] = /^((?:[a-z_]\w*::)+)(\w+)$/.exec(node.text) ?? [];
      if (!name || seen.has(node.text) || above(node, /^(use_declaration|attribute_item)$/)) return [];
      if (/^[a-z]/.test(name) && node.parent?.type.startsWith("scoped_")) return [];
      seen.add(node.text);
      return importsAt(node, [{ path: `${modules}${name}`.split("::") }], { implicit: true });
    });
}

const CRATE_ROOT = /(^|\/)(src\/(lib|main)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?|build)\.rs$/;

function locator(tree: ProjectTree): (from: string, specifier: string) => Place {
  const files = new Set(tree.paths.filter((path) => path.endsWith(".rs")));
  const manifests = new Set(tree.paths.filter((path) => nameOf(path) === "Cargo.toml").map(parentOf));
  const first = (...paths: string[]): string | undefined => paths.map(normalisePath).find((path) => files.has(path));
  const crates = new Map(
    [...manifests].flatMap((folder) => {
      const text = tree.readConfig(normalisePath(`${folder}/Cargo.toml`)) ?? "";
      const [name] = ["lib", "package"].flatMap(
        (table) =>
          new RegExp(`^\\[${table}\\]\\s*(?:^(?!\\[).*\\n)*?name\\s*=\\s*["']([^"']+)`, "m").exec(text)?.[1] ?? [],
      );
      const root = first(`${folder}/src/lib.rs`, `${folder}/lib.rs`);
      return name && root ? [[name.replaceAll("-", "_"), root] as const] : [];
    }),
  );
  const isRoot = (file: string): boolean => {
    const at = CRATE_ROOT.exec(file)?.index;
    return /(^|\/)(lib|main)\.rs$/.test(file) || (at !== undefined && manifests.has(file.slice(0, at) || "."));
  };
  const folderOf = (file: string): string =>
    isRoot(file) || nameOf(file) === "mod.rs" ? parentOf(file) : file.slice(0, -".rs".length);
  const childOfFile = (file: string, name: string): string | undefined =>
    first(`${folderOf(file)}/${name}.rs`, `${folderOf(file)}/${name}/mod.rs`);
  function parentFile(file: string): string | undefined {
    const folder = parentOf(folderOf(file));
    return isRoot(file)
      ? undefined
      : first(`${folder}/mod.rs`, `${folder}.rs`, `${folder}/lib.rs`, `${folder}/main.rs`);
  }
  function rootOf(file: string): string {
    const parent = parentFile(file);
    return parent && parent !== file ? rootOf(parent) : file;
  }

  return (from, specifier) => {
    const [head = "", ...rest] = specifier.split("::").map((part) => part.replace(/^r#/, ""));
    const starts: Record<string, () => string | undefined> = {
      crate: () => rootOf(from),
      self: () => from,
      super: () => parentFile(from),
    };
    let file = Object.hasOwn(starts, head) ? starts[head]?.() : (childOfFile(from, head) ?? crates.get(head));
    if (!file) return head === "super" ? "unresolved" : "external";
    for (let [name] = rest; name !== undefined; [name] = rest) {
      const next: string | undefined = name === "super" ? parentFile(file) : childOfFile(file, name);
      if (!next) break;
      [file] = [next, rest.shift()];
    }
    return { paths: [file], rest };
  };
}

export const rustImports: ImportRules = { separator: "::", read, locator, child: (_, name) => `self::${name}` };
