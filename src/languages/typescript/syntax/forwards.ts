// What a CommonJS file passes on from others. Fingerprints leave this out, since version 1 of them did not see it.
import type { Import, ImportedName, ModuleFacts } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, plainName, stringOf, unwrap } from "./parse.js";

const EXPORTS = /^(?:module\.)?exports(?:\.([^.]+))?$/;

/** Gathers re-exports other than `module.exports = require(…)` from the nodes it is shown, parents first. */
export class ForwardReader {
  private readonly forwards: Import[] = [];
  /** The specifier behind each variable that holds a whole module. */
  private readonly modules = new Map<string | undefined, string>();

  constructor(
    private readonly source: TS.SourceFile,
    private readonly lineOf: (offset: number) => number,
  ) {}

  see(node: TS.Node): void {
    if (ts.isVariableDeclaration(node)) {
      const specifier = node.initializer && this.moduleOf(node.initializer);
      if (specifier && ts.isIdentifier(node.name)) this.modules.set(node.name.text, specifier);
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      const target = EXPORTS.exec(dottedName(node.left) ?? "");
      if (target?.[1]) this.passOn(node.right, target[1]);
      else if (target && target[0] !== "exports") this.spread(node.right);
    } else if (ts.isCallExpression(node)) {
      const [first, second] = node.arguments;
      if (!first || !second) return;
      const isExports = (given: TS.Node): boolean => /^(module\.)?exports$/.test(dottedName(given) ?? "");
      if (isExports(first) && dottedName(node.expression) === "Object.assign") this.spread(node);
      else if (isExports(second) && dottedName(node.expression)?.endsWith("__exportStar")) this.spread(first);
    }
  }

  /** The file's imports and exports, with each forwarded name as a re-export and no export of its own. */
  apply({ imports, exports }: Pick<ModuleFacts, "imports" | "exports">): Pick<ModuleFacts, "imports" | "exports"> {
    if (this.forwards.length === 0) return { imports, exports };
    const isForwarded = ({ specifier, line, names }: Import): boolean =>
      this.forwards.some((one) => one.specifier === specifier && one.line === line) &&
      names.every(({ name, as }) => name === "*" && !this.modules.has(as));
    return {
      imports: [...imports.filter((item) => !isForwarded(item)), ...this.forwards].sort((a, b) => a.line - b.line),
      exports: exports.filter(([name]) => !this.passesOn(name)),
    };
  }

  passesOn(name: string): boolean {
    return this.forwards.some(({ names }) => names[0]?.as === name);
  }

  private moduleOf(expression: TS.Expression): string | undefined {
    const node = unwrap(expression);
    if (ts.isIdentifier(node)) return this.modules.get(node.text);
    return ts.isCallExpression(node) && plainName(node.expression) === "require"
      ? stringOf(node.arguments[0])
      : undefined;
  }

  private add(node: TS.Node, specifier: string | undefined, name: ImportedName): void {
    if (!specifier) return;
    const line = this.lineOf(node.getStart(this.source));
    this.forwards.push({ specifier, line, kind: "reexport", typeOnly: false, names: [name], paths: [] });
  }

  private passOn(expression: TS.Expression, as: string): void {
    const node = unwrap(expression);
    if (ts.isPropertyAccessExpression(node))
      this.add(node, this.moduleOf(node.expression), { name: node.name.text, as });
    else if (ts.isCallExpression(node)) this.add(node, this.moduleOf(node), { name: "*", as });
  }

  /** A value whose every property is exported. */
  private spread(expression: TS.Expression): void {
    const node = unwrap(expression);
    if (ts.isCallExpression(node) && /^Object\.(assign|freeze)$/.test(dottedName(node.expression) ?? "")) {
      for (const part of node.arguments) this.spread(part);
    } else if (ts.isObjectLiteralExpression(node)) {
      for (const property of node.properties) {
        const key = plainName(property.name);
        if (ts.isSpreadAssignment(property)) this.spread(property.expression);
        else if (key && ts.isPropertyAssignment(property)) this.passOn(property.initializer, key);
      }
    } else this.add(node, this.moduleOf(node), { name: "*" });
  }
}
