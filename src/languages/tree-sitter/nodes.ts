// Small readers of syntax nodes, for the grammars.
import type { Node } from "web-tree-sitter";
import type { DeclarationKind, Import } from "../model.js";
import type { Declaring, Reference, Shape } from "./grammar.js";

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;
export const fields = (node: Node, name: string): Node[] =>
  node.childrenForFieldName(name).filter(({ isNamed }) => isNamed);
export const lineOf = (node: Node): number => node.startPosition.row + 1;

/** Its named children, without comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => !type.endsWith("comment")) ?? [];
}

export function childOf(node: Node | null | undefined, type: RegExp): Node | undefined {
  return node?.children.find((child) => type.test(child.type));
}

export function above(node: Node, type: RegExp): Node | undefined {
  for (let at = node.parent; at; at = at.parent) if (type.test(at.type)) return at;
  return undefined;
}

/** The nearest scope of this type, or else the file. */
export function scopeAbove(node: Node, type: RegExp): Node {
  return above(node, type) ?? node.tree.rootNode;
}

/** A declaration that is called by its `name` field. */
export function named(
  kind: DeclarationKind,
  more?: (node: Node) => Partial<Declaring>,
): (node: Node) => Declaring | undefined {
  return (node) => {
    const name = field(node, "name");
    return name && { name, kind, ...more?.(node) };
  };
}

export function importOf(node: Node, specifier: string, more: Partial<Import> = {}): Import {
  return { specifier, line: lineOf(node), kind: "static", typeOnly: false, names: [], paths: [], ...more };
}

export const bareReference = (name: Node): Reference => ({ is: "reference", name });

export function memberBy(of: string, member: string): (node: Node) => Reference | undefined {
  return (node) => {
    const name = field(node, member);
    return name && { is: "reference", of: field(node, of), name };
  };
}

/** The shape of a node that stands for one of its parts: the named field, or else its first. */
export function through(is: "same" | "element", part?: string): (node: Node) => Shape | undefined {
  return (node) => {
    const of = part ? field(node, part) : partsOf(node)[0];
    return of && { is, of };
  };
}

export function callBy(callee: string): (node: Node) => Shape {
  return (node) => {
    const of = field(node, callee);
    return { is: "call", callee: of && { is: "same", of }, args: partsOf(field(node, "arguments")) };
  };
}

export function typedBy(part: string): (node: Node) => Shape {
  return (node) => ({ is: "typed", type: field(node, part)?.text ?? "" });
}

/** The shapes of literals, from their types by node type. */
export function literals(types: Record<string, string>): Record<string, () => Shape> {
  return Object.fromEntries(Object.entries(types).map(([node, type]) => [node, (): Shape => ({ is: "typed", type })]));
}

/** One rule for several node types. */
export function each<T>(types: string, rule: T): Record<string, T> {
  return Object.fromEntries(types.split(" ").map((type) => [type, rule]));
}

export const C_LIKE_PROSE = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|`[^`]*`/g;
