import { lineFinder } from "../../../platform/text.js";
import { ts, type TS } from "../syntax/compiler.js";
import { bind } from "../calls/checker.js";
import { templateNames } from "../syntax/templates.js";

/** Binding gives each scope a table of its names. */
type Scope = TS.Node & { locals?: Map<string, unknown> };

function isRead(node: TS.Identifier): boolean {
  const parent = node.parent as TS.Node & { name?: TS.Node; propertyName?: TS.Node; right?: TS.Node };
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return parent.name !== node && parent.propertyName !== node && !(ts.isQualifiedName(parent) && parent.right === node);
}

/** Those of the `wanted` names that a file uses and does not declare, each with the line of its first use. */
export function freeNames(path: string, text: string, wanted: (name: string) => boolean): Map<string, number> {
  const source = bind(path, text);
  const lineOf = lineFinder(text);
  const found = new Map<string, number>();
  const take = (name: string, at: TS.Node, offset: number): void => {
    if (!found.has(name) && !ts.findAncestor(at, (scope: Scope) => !!scope.locals?.has(name)))
      found.set(name, lineOf(offset));
  };
  const visit = (node: TS.Node): void => {
    if (ts.isIdentifier(node) && wanted(node.text) && isRead(node)) take(node.text, node, node.getStart(source));
    ts.forEachChild(node, visit);
  };
  visit(source);
  for (const { name, offset } of path.endsWith(".vue") ? templateNames("vue", text) : []) {
    const [first = name] = name.split(".");
    if (wanted(first)) take(first, source, offset);
  }
  return found;
}
