// Fingerprints by syntax. Comments, layout, separators and needless brackets do not count; nesting does.
import type { Node } from "web-tree-sitter";
import { groupBy, unique } from "../../platform/order.js";
import { fingerprint, type Outline, type Tag } from "../fingerprint.js";
import { type Syntax, constantsRead, holdingsIn } from "../holdings.js";
import { qualifiedName } from "../model.js";
import { entitiesOf, runs, type Entity } from "./entities.js";
import type { Grammar } from "./grammar.js";
import { field } from "./nodes.js";
import { treeSyntax } from "./walk.js";

const TRANSPARENT = /^parenthesized_expression$/;
const LITERAL = /^(\w*string_literal|char(acter)?_literal|string|heredoc\w*)$/;

/** `own` is a declaration's name, which counts as any other would; `left` is a part to leave out. */
function canonical(grammar: Grammar, node: Node, own?: string, left?: Node): string {
  const { type } = node;
  if (type.endsWith("comment") || type === "," || type === ";" || node.id === left?.id) return "";
  const special = grammar.canonical?.(node);
  const textOf = (part: string | Node): string =>
    typeof part === "string" ? part : canonical(grammar, part, own, left);
  if (Array.isArray(special)) return `⟨${special.map(textOf).filter(Boolean).join(" ")}⟩`;
  if (special !== undefined) return textOf(special);
  if (node.childCount === 0 || LITERAL.test(type)) return node.text === own ? "@" : node.text.trim();
  const isTransparent = TRANSPARENT.test(type) || grammar.transparent?.test(type);
  const children = node.children.filter((child) => !isTransparent || !/^[()]$/.test(child.type));
  const parts = children.map(textOf).filter(Boolean);
  return parts.length === 1 && !/^(block|tuple|expression_statement)$/.test(type)
    ? (parts[0] ?? "")
    : `⟨${parts.join(" ")}⟩`;
}

/** `withTree` lends the file's syntax for one question. */
export function outlineOf(
  grammar: Grammar,
  text: string,
  tag: Tag,
  withTree: <T>(look: (root: Node) => T) => T,
): Outline {
  const declared = (root: Node): Entity[] => entitiesOf(grammar, root).filter(({ isAnonymous }) => !isAnonymous);

  function printOf({ node, attributes = [], declaration, position }: Entity, left?: Node): string {
    const parts = [...attributes, node].map((part) => canonical(grammar, part, declaration.name, left));
    return fingerprint(tag, [...parts.filter(Boolean), position].join(" "));
  }

  /** A function's body is no part of what it exports, and a type's members speak for themselves. */
  function signatureOf(entity: Entity): string {
    const { name, children, isGetter, isOfInstance } = entity;
    if (isOfInstance) return fingerprint(tag, "field");
    return printOf(
      entity,
      runs(entity) || isGetter || children.length > 0
        ? (field(name.parent, "body") ?? field(entity.node, "body") ?? field(entity.node, "type"))
        : undefined,
    );
  }

  function syntaxOf(root: Node): Syntax<Node> {
    // A field that is given no value is no constant.
    const isConstant = ({ kind, node, isOfInstance, declaration }: Entity): boolean =>
      !declaration.local && !isOfInstance && (kind === "variable" || (kind === "property" && node.text.includes("=")));
    let names: string[] | undefined;
    const constants = (): string[] =>
      (names ??= declared(root)
        .filter(isConstant)
        .map(({ declaration }) => qualifiedName(declaration)));
    return treeSyntax(grammar, { text, tag, constants, canonical: (node) => canonical(grammar, node) });
  }

  return {
    surface: () =>
      withTree((root) => {
        const exported = groupBy(
          declared(root).filter(({ declaration }) => declaration.exported),
          ({ declaration }) => qualifiedName(declaration),
        );
        const exports = [...exported].map(([name, twins]) => {
          const print = fingerprint(tag, unique(twins.map(signatureOf)).sort().join());
          return { name, line: twins[0].declaration.line, print };
        });
        return { print: fingerprint(tag, canonical(grammar, root)), exports };
      }),
    symbols: (name) =>
      withTree((root) =>
        declared(root)
          .filter(({ declaration }) => declaration.name === (name ?? declaration.name))
          .map((entity) => {
            const { line, endLine, parameters } = entity.declaration;
            const print = printOf(entity);
            const overloads = parameters && { [parameters.join()]: print };
            return { symbol: qualifiedName(entity.declaration), line, endLine, print, overloads };
          }),
      ),
    constants: (symbol, overload) =>
      withTree((root) => {
        const meant = declared(root).filter(
          ({ declaration }) =>
            qualifiedName(declaration) === symbol &&
            (overload === undefined || declaration.parameters?.join() === overload),
        );
        return constantsRead(
          syntaxOf(root),
          meant.map(({ node }) => node),
          symbol,
        );
      }),
    holdings: (word) => withTree((root) => holdingsIn(syntaxOf(root), root, word)),
    bindings: () => 0,
  };
}
