// From a name in the code to the declarations it means.
import { ts, type TS } from "../syntax/compiler.js";
import { plainName } from "../syntax/parse.js";

/** The symbol that a name refers to. In `{ a }` and `export { a }`, that is the `a` in scope. */
export function symbolAt(checker: TS.TypeChecker, name: TS.Node): TS.Symbol | undefined {
  const { parent } = name;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === name) {
    return checker.getShorthandAssignmentValueSymbol(parent);
  }
  return ts.isExportSpecifier(parent)
    ? checker.getExportSpecifierLocalTargetSymbol(parent)
    : checker.getSymbolAtLocation(name);
}

function propertiesOf(checker: TS.TypeChecker, type: TS.Type | undefined, name: string): TS.Symbol[] {
  const parts = type?.isUnion() ? type.types : type ? [type] : [];
  return parts.flatMap((part) => checker.getApparentType(part).getProperty(name) ?? []);
}

function isCommonJsExport(literal: TS.Node): boolean {
  return ts.isBinaryExpression(literal.parent) && literal.parent.left.getText() === "module.exports";
}

/** A symbol's declarations, through imports, unions and mapped types, destructuring, and `module.exports = { a }`. */
export function declarationsOf(checker: TS.TypeChecker, symbol: TS.Symbol | undefined, depth = 0): TS.Node[] {
  if (!symbol || depth > 8) return [];
  const real =
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : checker.getExportSymbolOfSymbol(symbol);
  const declared = new Set([real, ...checker.getRootSymbols(real)].flatMap((root) => root.declarations ?? []));
  return [...declared].flatMap((node) => {
    let further: (TS.Symbol | undefined)[] = [];
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.propertyName) {
      further = propertiesOf(checker, checker.getTypeAtLocation(node.parent), plainName(node.name) ?? "");
    } else if (ts.isShorthandPropertyAssignment(node)) {
      if (isCommonJsExport(node.parent)) further = [symbolAt(checker, node.name)];
    } else if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.initializer)) {
      if (isCommonJsExport(node.parent)) further = [symbolAt(checker, node.initializer)];
    }
    return [node, ...further.flatMap((next) => declarationsOf(checker, next, depth + 1))];
  });
}

/** The members that a member overrides or implements; for one of an object literal, those of the type it must have. */
export function inheritedBy(checker: TS.TypeChecker, member: TS.Node): TS.Node[] {
  const name = plainName((member as TS.NamedDeclaration).name);
  const owner = ts.isParameter(member) ? member.parent.parent : (member.parent as TS.Node | undefined);
  if (name === undefined || !owner) return [];
  const found = new Set<TS.Node>();
  const climbed = new Set<TS.Node>([owner]);
  const take = (type: TS.Type | undefined): void => {
    for (const property of propertiesOf(checker, type, name)) {
      for (const node of declarationsOf(checker, property)) {
        found.add(node);
        climbed.add(node.parent);
      }
    }
    for (const node of type?.getSymbol()?.declarations ?? []) climbed.add(node);
  };
  if (ts.isObjectLiteralExpression(owner)) take(checker.getContextualType(owner));
  for (const node of climbed) {
    const clauses = ts.isClassLike(node) || ts.isInterfaceDeclaration(node) ? (node.heritageClauses ?? []) : [];
    for (const clause of clauses) for (const base of clause.types) take(checker.getTypeAtLocation(base));
  }
  found.delete(member);
  return [...found];
}
