import type { Node, Tree } from "web-tree-sitter";
import { unique } from "../../platform/order.js";
import type { Parser } from "../language.js";
import type { FileFacts } from "../model.js";
import { parserFor } from "./engine.js";
import { entitiesOf, listedAmong } from "./entities.js";
import type { Grammar } from "./grammar.js";
import { lineOf } from "./nodes.js";
import { outlineOf } from "./outline.js";

function firstError(node: Node): Node {
  const inner = node.isError ? undefined : node.children.find((child) => child.hasError || child.isMissing);
  return inner ? firstError(inner) : node;
}

function factsOf(grammar: Grammar, path: string, text: string, root: Node): FileFacts {
  const declarations = listedAmong(entitiesOf(grammar, root)).map(({ declaration }) => declaration);
  const imports = grammar.imports?.read(root) ?? [];
  const own = declarations.flatMap(({ name, exported, container }) => (exported && !container ? name : []));
  // What a Python package imports, it offers.
  const offered = path.endsWith("__init__.py")
    ? imports.flatMap(({ names }) => names.map(({ name, as }) => as ?? name))
    : [];
  const code = grammar.prose ? text.replace(grammar.prose, " ") : text;
  const aliases = grammar.imports?.aliases?.(root, path) ?? [];
  return {
    traits: {
      problem: root.hasError ? { reason: "syntax-error", line: lineOf(firstError(root)) } : undefined,
      holdsTests: grammar.inlineTests?.test(text) || undefined,
      aliases: aliases.length > 0 ? aliases : undefined,
    },
    declarations,
    identifiers: unique(code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []),
    imports: offered.includes("*")
      ? imports.map((item) => (item.names[0]?.name === "*" && !item.names[0].as ? { ...item, kind: "reexport" } : item))
      : imports,
    exports: unique([...own, ...offered.filter((name) => name !== "*")]).map((name) => [name, name]),
    endpoints: [],
  };
}

export async function createParser(grammar: Grammar): Promise<Parser> {
  const parse = await parserFor(grammar);
  // Trees live outside JavaScript's heap. Questions come file by file, so only the last is kept.
  let last: { text: string; tree: Tree } | undefined;
  function withTree<T>(text: string, look: (root: Node) => T): T {
    if (last?.text !== text) {
      last?.tree.delete();
      last = { text, tree: parse(text) };
    }
    return look(last.tree.rootNode);
  }
  return {
    extract: (path, text) => withTree(text, (root) => factsOf(grammar, path, text, root)),
    outline: (_, text, tag) => outlineOf(grammar, text, tag, (look) => withTree(text, look)),
  };
}
