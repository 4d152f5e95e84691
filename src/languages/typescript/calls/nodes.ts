// What the syntax around a name says about how it is used.
import { ts, type TS } from "../syntax/compiler.js";
import { jsDocOf } from "../syntax/parse.js";
import type { UseKind } from "../../calls.js";

export type NameNode = TS.MemberName | TS.StringLiteralLike;

/** The innermost node that holds an offset. */
export function nodeAt(source: TS.SourceFile, offset: number): TS.Node {
  const holds = (child: TS.Node): TS.Node | undefined =>
    child.pos <= offset && offset < child.end ? child : undefined;
  const inner = (node: TS.Node): TS.Node | undefined => jsDocOf(node)?.find(holds) ?? ts.forEachChild(node, holds);
  let node: TS.Node = source;
  for (let child = inner(node); child; child = inner(node)) node = child;
  return node;
}

/** Every identifier that reads `name`, and every `["name"]`. The text says where to look, which spares a walk. */
export function nodesNamed(source: TS.SourceFile, name: string): NameNode[] {
  const { text } = source;
  const found: NameNode[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    if (/[\w$]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    const node = nodeAt(source, at);
    // In JSDoc only a type is a use, and no link or parameter.
    if (node.flags & ts.NodeFlags.JSDoc && !ts.isTypeNode(node.parent)) continue;
    const isKey = ts.isStringLiteralLike(node) && ts.isElementAccessExpression(node.parent);
    if ((isKey || ts.isMemberName(node)) && node.text === name && node.getStart(source) <= at) found.push(node);
  }
  return found;
}

/** `a.b` or `a["b"]`, given its `b`. */
export function accessOf(name: TS.Node): TS.AccessExpression | undefined {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent)) return parent.name === name ? parent : undefined;
  return ts.isElementAccessExpression(parent) && ts.isStringLiteralLike(name) ? parent : undefined;
}

function invocationOf(start: TS.Node): UseKind | undefined {
  let node = start;
  while (
    ts.isParenthesizedExpression(node.parent) ||
    ts.isNonNullExpression(node.parent) ||
    ts.isAssertionExpression(node.parent)
  ) {
    node = node.parent;
  }
  const { parent } = node;
  if (ts.isCallExpression(parent) || ts.isDecorator(parent)) return parent.expression === node ? "call" : undefined;
  if (ts.isNewExpression(parent)) return parent.expression === node ? "new" : undefined;
  if (ts.isTaggedTemplateExpression(parent)) return parent.tag === node ? "call" : undefined;
  if (ts.isJsxOpeningLikeElement(parent)) return "jsx";
  const forwarded = ts.isPropertyAccessExpression(parent) && /^(call|apply)$/.test(parent.name.text);
  return forwarded && invocationOf(parent) === "call" ? "call" : undefined;
}

/** How a name is used; undefined where it is declared, or closes a tag. */
export function useKindOf(name: TS.Node): UseKind | undefined {
  const { parent } = name;
  const whole = accessOf(name) ?? name;
  const invoked = invocationOf(whole);
  if (invoked) return invoked;
  if (ts.isJsxClosingElement(whole.parent)) return undefined;
  if (ts.isExportSpecifier(parent) || ts.isExportAssignment(parent)) return "import";
  if (ts.isShorthandPropertyAssignment(parent)) return "reference";
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name) return "reference";
  if (ts.isImportSpecifier(parent) || (whole === name && (parent as TS.NamedDeclaration).name === name))
    return undefined;
  const inType = ts.isPartOfTypeNode(whole) || ts.isTypeQueryNode(parent) || ts.isQualifiedName(parent);
  return inType ? "type" : "reference";
}

/** The `A` of `export default memo(A)` or `export default connect(…)(A)`. */
export function isWrappedAsDefault(name: TS.Node): boolean {
  let node = name;
  while (ts.isCallExpression(node.parent) && node.parent.arguments[0] === node) node = node.parent;
  return node !== name && ts.isExportAssignment(node.parent);
}

/** The name that a call, `new`, tag or decorator invokes. */
export function invokedName(node: TS.Node): TS.Node | undefined {
  const invokes = ts.isMemberName(node) || (ts.isStringLiteralLike(node) && accessOf(node));
  return invokes && invocationOf(accessOf(node) ?? node) ? node : undefined;
}

/** Where the index places a declaration: at its name, or at its start if it has none. */
export function offsetOf(declaration: TS.Node): number {
  const named = ts.isExportAssignment(declaration) ? undefined : ts.getNameOfDeclaration(declaration as TS.Declaration);
  return (named ?? declaration).getStart();
}
