// TypeScript's nodes, as the search for holdings and constants sees them.
import type { Tag } from "../../fingerprint.js";
import type { Syntax } from "../../holdings.js";
import { canonical, childrenOf } from "./canonical.js";
import { ts, type TS } from "./compiler.js";
import { stringOf, plainName } from "./parse.js";

const Kind = ts.SyntaxKind;
const GIVES_VALUE = new Set([
  Kind.EqualsToken,
  Kind.QuestionQuestionToken,
  Kind.QuestionQuestionEqualsToken,
  Kind.BarBarToken,
  Kind.BarBarEqualsToken,
]);
const LITERALS = new Set([
  Kind.TrueKeyword,
  Kind.FalseKeyword,
  Kind.NumericLiteral,
  Kind.BigIntLiteral,
  Kind.RegularExpressionLiteral,
]);

function leaf(node: TS.Node): ReturnType<Syntax<TS.Node>["leaf"]> {
  if (ts.isMemberName(node)) return { kind: "name", text: node.text };
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node))
    return { kind: "string", text: node.text };
  return LITERALS.has(node.kind) ? { kind: "literal", text: "" } : undefined;
}

function pairs(node: TS.Node): [TS.Node, TS.Node][] {
  if (ts.isBinaryExpression(node)) return GIVES_VALUE.has(node.operatorToken.kind) ? [[node.left, node.right]] : [];
  if (ts.isShorthandPropertyAssignment(node)) return [];
  // `get("retries", 3)`
  const [key, fallback] = ts.isCallExpression(node) ? node.arguments : [];
  if (key && fallback && ts.isStringLiteralLike(key) && !/\s/.test(stringOf(fallback) ?? "")) return [[key, fallback]];
  const { name, propertyName, initializer } = node as Partial<TS.BindingElement>;
  return name && initializer && plainName(name) !== undefined ? [[propertyName ?? name, initializer]] : [];
}

export function scriptSyntax(source: TS.SourceFile, tag: Tag, constants: () => string[]): Syntax<TS.Node> {
  return {
    text: source.text,
    tag,
    constants,
    children: childrenOf,
    span: (node) => [node.getStart(source), node.end],
    leaf,
    pairs,
    nameOf: (node) => (ts.isShorthandPropertyAssignment(node) ? undefined : (node as TS.NamedDeclaration).name),
    binds: (node, child) =>
      (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) && node.name === child,
    isFunction: ts.isFunctionLike,
    canonical: (node) => canonical([node]),
  };
}
