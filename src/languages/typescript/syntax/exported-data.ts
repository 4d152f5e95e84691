// What a JavaScript or TypeScript settings file exports, as far as its syntax shows.
import { ts, type TS } from "./compiler.js";
import { dottedName, parseSource, plainName, unwrap } from "./parse.js";

/** Stands for a value that only running the script would give. */
const COMPUTED = null;

/** `defineConfig(a, b)` and `tseslint.config(a, b)` hand on their arguments. */
const WRAPPER = /config$|^antfu$|^withNuxt$/i;

export function exportedData(path: string, text: string): unknown {
  const { statements } = parseSource(path, text);
  const declared = statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations);
  const constants = new Map<string, unknown>();

  function entriesOf(property: TS.ObjectLiteralElementLike): [string, unknown][] {
    if (ts.isSpreadAssignment(property)) return Object.entries(valueOf(property.expression) ?? {});
    const name = plainName(property.name);
    if (name !== undefined && ts.isShorthandPropertyAssignment(property)) return [[name, valueOf(property.name)]];
    return name !== undefined && ts.isPropertyAssignment(property) ? [[name, valueOf(property.initializer)]] : [];
  }

  function valueOf(expression: TS.Expression): unknown {
    const node = unwrap(expression);
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isNumericLiteral(node)) return Number(node.text);
    if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
    if (ts.isIdentifier(node)) return constants.get(node.text) ?? COMPUTED;
    if (ts.isObjectLiteralExpression(node)) return Object.fromEntries(node.properties.flatMap(entriesOf));
    if (ts.isArrayLiteralExpression(node)) return itemsOf(node.elements);
    if (!ts.isCallExpression(node) || !WRAPPER.test(dottedName(node.expression) ?? "")) return COMPUTED;
    return itemsOf(node.arguments);
  }

  function itemsOf(items: readonly TS.Expression[]): unknown[] {
    return items.flatMap((item) => (ts.isSpreadElement(item) ? valueOf(item.expression) : [valueOf(item)]));
  }

  for (const { name, initializer } of declared)
    if (ts.isIdentifier(name) && initializer) constants.set(name.text, valueOf(initializer));
  for (const statement of statements) {
    if (ts.isExportAssignment(statement)) return valueOf(statement.expression);
    const assignment = ts.isExpressionStatement(statement) && statement.expression;
    if (assignment && ts.isBinaryExpression(assignment) && dottedName(assignment.left) === "module.exports")
      return valueOf(assignment.right);
  }
  return undefined;
}
