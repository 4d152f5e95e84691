// Where a name comes from, by the imports of its file.
import type { Declared } from "../../calls.js";
import { originsOf } from "../../import-graph.js";
import { qualifiedName, type CodeIndex, type Import } from "../../model.js";
import { ts, type TS } from "../syntax/compiler.js";
import { plainName, stringOf, unwrap } from "../syntax/parse.js";
import type { Code } from "./code.js";

function importsAround(code: Code, node: TS.Node): Import[] {
  return code.index.files.get(code.checkers.pathOf(node) ?? "")?.imports ?? [];
}

/**
 * Whether a receiver is a package's own object, as in `path.join` or `new Suite().add`. What a package's function
 * returns may well be the project's, as with `useRef().current`.
 */
export function isFromPackage(code: Code, receiver: TS.Expression | undefined): boolean {
  function follow(expression: TS.Expression | undefined, called: boolean, depth: number): boolean {
    const node = expression && depth < 30 ? unwrap(expression) : undefined;
    if (!node) return false;
    if (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node) || ts.isNewExpression(node))
      return follow(node.expression, ts.isCallExpression(node) || (called && !ts.isNewExpression(node)), depth + 1);
    if (!ts.isIdentifier(node)) return false;
    const imports = importsAround(code, node);
    const declaration = code.checkers.types.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration)
      return !called && implicitlyImported(code.index, code.checkers.pathOf(node) ?? "", node.text).length === 0;
    if (ts.isVariableDeclaration(declaration)) return follow(declaration.initializer, called, depth + 1);
    const from = stringOf(ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier);
    return !called && imports.some((item) => item.specifier === from && item.paths.length === 0 && !item.unresolved);
  }
  return follow(receiver, false, 0);
}

/** The declarations that a framework gives a file under this name, with no import statement. */
export function implicitlyImported(index: CodeIndex, path: string, local: string): Declared[] {
  const { imports = [] } = index.files.get(path) ?? {};
  const giving = imports.filter(({ implicit, names: [first] }) => implicit && (first?.as ?? first?.name) === local);
  return giving
    .flatMap((item) => originsOf(index, item))
    .flatMap(({ path: home, name }) => {
      const declaration = index.files.get(home)?.declarations.find((one) => qualifiedName(one) === name);
      return declaration ? { path: home, declaration } : [];
    });
}

/** The files behind a receiver that is a whole module: `require("./a")`, or the name that this or `* as` is given. */
export function moduleFilesOf(code: Code, receiver: TS.Expression): string[] {
  const specifierOf = (expression: TS.Expression | undefined): string | undefined => {
    const node = expression && unwrap(expression);
    return node && ts.isCallExpression(node) && plainName(node.expression) === "require"
      ? stringOf(node.arguments[0])
      : undefined;
  };
  const named = ts.isIdentifier(receiver)
    ? code.checkers.scopes.getSymbolAtLocation(receiver)?.declarations?.[0]
    : undefined;
  const specifier =
    named && ts.isNamespaceImport(named)
      ? stringOf(named.parent.parent.moduleSpecifier)
      : specifierOf(named && ts.isVariableDeclaration(named) ? named.initializer : receiver);
  return importsAround(code, receiver).find((item) => item.specifier === specifier)?.paths ?? [];
}
