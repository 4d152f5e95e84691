import type { Import, ImportedName, ModuleFacts } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, hasModifier, jsDocOf, plainName, stringOf, unwrap } from "./parse.js";

const Kind = ts.SyntaxKind;
const WHOLE: ImportedName[] = [{ name: "*" }];
const TEST_LOADERS = new Set(["vi.importActual", "jest.requireActual"]);

function named({ name, propertyName }: TS.ImportSpecifier | TS.ExportSpecifier | TS.BindingElement): ImportedName {
  const own = plainName(name);
  return propertyName ? { name: plainName(propertyName) ?? "*", as: own } : { name: own ?? "*" };
}

function boundNames(name: TS.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

/** Gathers a file's imports and exports from the nodes it is shown, parents first. */
export class ModuleReader implements Pick<ModuleFacts, "imports" | "exports"> {
  readonly imports: Import[] = [];
  readonly exports: ModuleFacts["exports"] = [];
  /** What the code around a `require()` or `import()` takes from it. */
  private readonly taken = new Map<TS.Node, { names: ImportedName[]; reexport?: boolean }>();

  constructor(
    private readonly source: TS.SourceFile,
    private readonly lineOf: (offset: number) => number,
  ) {
    for (const statement of source.statements) this.readExport(statement);
  }

  see(node: TS.Node): void {
    switch (node.kind) {
      case Kind.ImportDeclaration:
      case Kind.JSDocImportTag:
        return this.readImport(node as TS.ImportDeclaration | TS.JSDocImportTag);
      case Kind.ExportDeclaration:
        return this.readReexport(node as TS.ExportDeclaration);
      case Kind.ImportEqualsDeclaration: {
        const { moduleReference: from, name, isTypeOnly } = node as TS.ImportEqualsDeclaration;
        if (!ts.isExternalModuleReference(from)) return;
        return this.add(node, from.expression, "require", isTypeOnly, [{ name: "*", as: name.text }]);
      }
      case Kind.ImportType: {
        const { argument, qualifier } = node as TS.ImportTypeNode;
        const names = qualifier && ts.isIdentifier(qualifier) ? [{ name: qualifier.text }] : WHOLE;
        return ts.isLiteralTypeNode(argument) ? this.add(node, argument.literal, "dynamic", true, names) : undefined;
      }
      case Kind.VariableDeclaration:
        return this.readBinding(node as TS.VariableDeclaration);
      case Kind.CallExpression:
        return this.readCall(node as TS.CallExpression);
      case Kind.BinaryExpression:
        return this.readCommonJsExport(node as TS.BinaryExpression);
    }
  }

  /** Takes the types that the JSDoc before a node imports. */
  seeComments(node: TS.Node): void {
    const visit = (part: TS.Node): void => {
      this.see(part);
      ts.forEachChild(part, visit);
    };
    jsDocOf(node)?.forEach(visit);
  }

  private add(node: TS.Node, from: TS.Node | undefined, kind: Import["kind"], typeOnly: boolean, names = WHOLE): void {
    const specifier = stringOf(from);
    if (specifier)
      this.imports.push({ specifier, line: this.lineOf(node.getStart(this.source)), kind, typeOnly, names, paths: [] });
  }

  private readImport(node: TS.ImportDeclaration | TS.JSDocImportTag): void {
    const { name, namedBindings: bindings, phaseModifier } = node.importClause ?? {};
    const elements = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
    const names = elements.map(named);
    if (name) names.unshift({ name: "default", as: name.text });
    if (bindings && ts.isNamespaceImport(bindings)) names.push({ name: "*", as: bindings.name.text });
    const allTypes = !name && elements.length > 0 && elements.every((element) => element.isTypeOnly);
    const typeOnly = phaseModifier === Kind.TypeKeyword || allTypes || node.kind === Kind.JSDocImportTag;
    this.add(node, node.moduleSpecifier, "static", typeOnly, names);
  }

  private readReexport(node: TS.ExportDeclaration): void {
    const { exportClause: clause, moduleSpecifier: from, isTypeOnly } = node;
    if (!clause) return this.add(node, from, "reexport", isTypeOnly);
    if (ts.isNamespaceExport(clause)) {
      return this.add(node, from, "reexport", isTypeOnly, [{ name: "*", as: clause.name.text }]);
    }
    const allTypes = clause.elements.length > 0 && clause.elements.every((element) => element.isTypeOnly);
    this.add(node, from, "reexport", isTypeOnly || allTypes, clause.elements.map(named));
  }

  private readBinding({ name, initializer }: TS.VariableDeclaration): void {
    const value = initializer && unwrap(initializer);
    if (!value) return;
    if (ts.isPropertyAccessExpression(value) && ts.isCallExpression(unwrap(value.expression))) {
      this.taken.set(unwrap(value.expression), { names: [{ name: value.name.text, as: plainName(name) }] });
    } else if (ts.isCallExpression(value) && stringOf(value.arguments[0])) {
      const picks = ts.isObjectBindingPattern(name) && !name.elements.some((element) => element.dotDotDotToken);
      this.taken.set(value, { names: picks ? name.elements.map(named) : [{ name: "*", as: plainName(name) }] });
    }
  }

  private readCall(node: TS.CallExpression): void {
    const [from] = node.arguments;
    if (!stringOf(from)) return;
    const callee = node.expression.kind === Kind.ImportKeyword ? "import" : (dottedName(node.expression) ?? "");
    if (callee !== "import" && callee !== "require" && !TEST_LOADERS.has(callee)) return;
    const { names, reexport } = this.taken.get(node) ?? {};
    this.add(node, from, reexport ? "reexport" : callee === "require" ? "require" : "dynamic", false, names);
  }

  private readExport(node: TS.Statement): void {
    if (ts.isExportAssignment(node)) {
      this.exports.push(["default", plainName(unwrap(node.expression)) ?? "default"]);
    } else if (ts.isExportDeclaration(node)) {
      if (node.moduleSpecifier || !node.exportClause || !ts.isNamedExports(node.exportClause)) return;
      for (const { name, as } of node.exportClause.elements.map(named)) this.exports.push([as ?? name, name]);
    } else if (hasModifier(node, Kind.ExportKeyword)) {
      const names = ts.isVariableStatement(node)
        ? node.declarationList.declarations.flatMap((variable) => boundNames(variable.name))
        : [plainName((node as TS.DeclarationStatement).name) ?? "default"];
      for (const name of names) this.exports.push([hasModifier(node, Kind.DefaultKeyword) ? "default" : name, name]);
    }
  }

  private readCommonJsExport({ left, operatorToken, right }: TS.BinaryExpression): void {
    if (operatorToken.kind !== Kind.EqualsToken) return;
    const match = /^(?:module\.exports|(?:module\.)?exports\.([^.]+))$/.exec(dottedName(left) ?? "");
    if (!match) return;
    const [value, name] = [unwrap(right), match[1]];
    if (ts.isCallExpression(value) && dottedName(value.expression) === "require") {
      this.taken.set(value, { names: [{ name: "*", as: name }], reexport: true });
    } else if (name === undefined && ts.isObjectLiteralExpression(value)) {
      for (const property of value.properties) {
        const key = plainName(property.name);
        const held = ts.isPropertyAssignment(property) ? dottedName(property.initializer) : undefined;
        if (key !== undefined) this.exports.push([key, held ?? key]);
      }
    } else {
      const own =
        name ?? plainName(ts.isFunctionExpression(value) || ts.isClassExpression(value) ? value.name : undefined);
      this.exports.push([name ?? "default", ts.isIdentifier(value) ? value.text : (own ?? "default")]);
    }
  }
}
