// What a Rust file imports: by `use`, by `mod`, and by a path that is spelled out.
import type { Node } from "web-tree-sitter";
import { normalisePath, parentOf } from "../../../platform/paths.js";
import type { Alias, Import } from "../../model.js";
import type { ImportRules } from "../grammar.js";
import { above, childOf, field, importOf, partsOf } from "../nodes.js";
import { rustLocator } from "./rust-modules.js";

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

/** The attributes and comments before an item, other than `#[doc]`. */
export function attributesOf(node: Node): Node[] {
  const found: Node[] = [];
  for (
    let mark = node.previousNamedSibling;
    mark && /^attribute_item$|comment$/.test(mark.type);
    mark = mark.previousNamedSibling
  )
    if (!/^#\[doc\b/.test(mark.text)) found.unshift(mark);
  return found;
}

/** Code under `#[cfg(test)]` is a test, though it stands in a source file. */
function isUnderTest(node: Node): boolean {
  for (let item: Node | undefined = node; item; item = above(item, /^(mod|function)_item$/))
    if (attributesOf(item).some(({ text }) => /^#\[(cfg\((all\()?test\b|(\w+::)?test\b)/.test(text))) return true;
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

/** What each `#[path = "a.rs"] mod b;` at the top of a file stands for, under any `cfg_attr`. */
function aliases(root: Node, path: string): Alias[] {
  return root.children.flatMap((node) =>
    (node.type === "mod_item" && !field(node, "body") ? attributesOf(node) : []).flatMap(({ type, text }) => {
      const target = type === "attribute_item" && /(?:^#\[|,)\s*path\s*=\s*"([^"]+)"/.exec(text)?.[1];
      const find = `self::${field(node, "name")?.text}`;
      return target
        ? { find, pattern: false, replacement: normalisePath(`${parentOf(path)}/${target}`), local: true }
        : [];
    }),
  );
}

/** A path may lead to something in the file itself, but `mod a;` needs another. */
const narrow: ImportRules["narrow"] = (_tree, _from, { specifier, names: [first] }, paths) =>
  paths.length === 0 && specifier.startsWith("self::") && first?.name === "*" && first.as ? "unresolved" : paths;

export const rustImports: ImportRules = {
  separator: "::",
  read,
  aliases,
  locator: rustLocator,
  narrow,
  child: (_, name) => `self::${name}`,
};
