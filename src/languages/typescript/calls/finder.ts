// Finds the uses of a declaration, and the calls it makes.
import { memoize } from "../../../platform/memo.js";
import { groupBy, uniqueBy } from "../../../platform/order.js";
import { lineFinder } from "../../../platform/text.js";
import { containerOf, holderAt, isCall } from "../../calls.js";
import type { Call, CallFinder, Declared, Use, UseKind } from "../../calls.js";
import { qualifiedName, type CodeIndex } from "../../model.js";
import { ts, type TS } from "../syntax/compiler.js";
import { stringOf, unwrap } from "../syntax/parse.js";
import { Checkers } from "./checker.js";
import { bindingsOf, filesSeeing, moduleHoldersOf, type Binding } from "./importers.js";
import { accessOf, invokedName, isWrappedAsDefault, nodeAt, nodesNamed, offsetOf, useKindOf } from "./nodes.js";
import { declarationsOf, inheritedBy, symbolAt } from "./symbols.js";
import { templateUses } from "./templates.js";

export class Finder implements CallFinder {
  private readonly checkers: Checkers;
  private readonly lineFinderOf = memoize((source: TS.SourceFile) => lineFinder(source.text));
  private readonly inheritedBy = memoize((member: TS.Node) => inheritedBy(this.checkers.types, member));
  private readonly meaningOf = memoize((name: TS.Node) =>
    declarationsOf(this.checkers.types, symbolAt(this.checkers.types, name)),
  );

  constructor(private readonly index: CodeIndex) {
    this.checkers = new Checkers(index);
  }

  close(): void {
    this.checkers.close();
  }

  usesOf(target: Declared): Use[] {
    const { kind, container, local } = target.declaration;
    if (kind === "constructor") {
      const owner = containerOf(this.index, target);
      return owner ? this.usesOf(owner).filter((use) => use.kind !== "import" && use.kind !== "type") : [];
    }
    const { imports = [], exports = [], traits } = this.index.files.get(target.path) ?? {};
    const isMember = kind === "method" || kind === "property";
    const isGlobal =
      !local && (imports.length + exports.length === 0 || (traits?.ambient && !target.declaration.exported));
    const uses = isMember || isGlobal || (container && !local) ? this.byType(target) : this.byScope(target);
    return uniqueBy(uses, (use) => `${use.path}:${use.line}:${use.offset}`);
  }

  callsOf({ path, declaration }: Declared): Call[] {
    const calls: Call[] = [];
    const visit = (node: TS.Node): void => {
      if (node.end <= declaration.offset || node.pos >= declaration.endOffset) return;
      const name =
        node.kind === ts.SyntaxKind.SuperKeyword && ts.isCallExpression(node.parent) ? node : invokedName(node);
      const [callee] = name ? this.meaningOf(name).flatMap((meant) => this.declared(meant) ?? []) : [];
      const use = callee && this.use(path, node, useKindOf(node) ?? "call");
      if (use) calls.push({ ...use, to: callee.path, toOffset: callee.declaration.offset });
      ts.forEachChild(node, visit);
    };
    const source = this.checkers.source(path);
    if (source) visit(source);
    return calls;
  }

  /** A function, class or variable is reached by its name in its own file, and by an import in any other. */
  private byScope(target: Declared): Use[] {
    const { path, declaration } = target;
    const { name, offset, local } = declaration;
    // A type and a value of one name are one symbol, with a declaration each.
    const uses = this.inScope(path, name, (node) => offsetOf(node) === offset);
    if (local) return uses;
    // `export default memo(Page)` has no name of its own, so whoever renders it renders `Page`.
    const source = this.checkers.source(path);
    const wrapped = source && /^[A-Z]/.test(name) && uses.find((use) => isWrappedAsDefault(nodeAt(source, use.offset)));
    const wrapper = wrapped && holderAt(this.index, path, wrapped.offset);
    if (wrapper && wrapper.declaration !== declaration) uses.push(...this.byScope(wrapper));
    for (const [importer, bindings] of groupBy(bindingsOf(this.index, path, name), (binding) => binding.path)) {
      for (const binding of bindings) uses.push({ path: importer, line: binding.line, offset: 0, kind: "import" });
      for (const binding of bindings) uses.push(...this.throughBinding(binding));
    }
    const holders = moduleHoldersOf(this.index, path, name);
    if (this.index.files.get(path)?.mentions("exports")) holders.push([path, name]);
    for (const [holder, member] of holders) {
      const file = this.index.files.get(holder);
      if (file?.mentions(member)) uses.push(...this.inTypes(holder, member, target).filter((use) => !use.unconfirmed));
      // `lazy(() => import("./Page"))` takes the default export without naming it.
      const lazy =
        member === "default"
          ? file?.imports.filter((item) => item.kind === "dynamic" && item.paths.includes(path))
          : [];
      for (const { line } of lazy ?? []) uses.push({ path: holder, line, offset: 0, kind: "reference" });
    }
    return uses;
  }

  private throughBinding({ path, line, local }: Binding): Use[] {
    if (local === undefined) return [];
    return this.inScope(path, local, (node) => {
      const statement = ts.findAncestor(node, ts.isStatement) ?? node;
      return this.lineOf(statement, statement.getStart()) <= line && line <= this.lineOf(statement, statement.end);
    }).filter((use) => use.line !== line || isCall(use));
  }

  /** The uses of a bare name in one file, where it means a declaration that `fits`. */
  private inScope(path: string, name: string, fits: (declaration: TS.Node) => boolean): Use[] {
    const source = this.checkers.source(path);
    const { scopes } = this.checkers;
    const uses = (source ? nodesNamed(source, name) : []).flatMap((node) => {
      const kind = useKindOf(node);
      const isMember = accessOf(node) ?? (ts.isQualifiedName(node.parent) && node.parent.right === node);
      if (!kind || isMember || (ts.isBindingElement(node.parent) && node.parent.initializer !== node)) return [];
      const symbol = symbolAt(scopes, node);
      return symbol && scopes.getExportSymbolOfSymbol(symbol).declarations?.some(fits)
        ? [this.use(path, node, kind)]
        : [];
    });
    return path.endsWith(".vue") ? [...uses, ...templateUses(this.index.root, path, name)] : uses;
  }

  /** A member can be reached from any file that holds its name, so the receiver's type decides. */
  private byType(target: Declared): Use[] {
    const { name } = target.declaration;
    const search = (paths: string[]): Use[] => paths.flatMap((path) => this.inTypes(path, name, target));
    if (name.startsWith("#")) return search([target.path]);
    const bases = this.nodesOf(target).flatMap((node) => this.inheritedBy(node));
    const seeing = filesSeeing(this.index, [target.path, ...bases.flatMap((node) => this.checkers.pathOf(node) ?? [])]);
    const mentioning = [...this.index.files.values()].flatMap((file) => (file.mentions(name) ? file.path : []));
    const uses = search(mentioning.filter((path) => seeing.has(path)));
    // Untyped code needs no import to call it, which matters most where nothing else does.
    return uses.some(isCall) ? uses : [...uses, ...search(mentioning.filter((path) => !seeing.has(path)))];
  }

  private inTypes(path: string, name: string, target: Declared): Use[] {
    const source = this.checkers.source(path);
    const own = this.nodesOf(target);
    // Every `map` in the project is not a call of one class's `map`, even if that class extends Array.
    const bases = own.flatMap((node) => this.inheritedBy(node)).filter((node) => this.checkers.pathOf(node));
    const isMember = /^(method|property)$/.test(target.declaration.kind);
    return (source ? nodesNamed(source, name) : []).flatMap((node): Use[] => {
      const kind = useKindOf(node);
      if (!kind) return [];
      const meant = this.meaningOf(node);
      if (meant.some((each) => own.includes(each))) return [this.use(path, node, kind)];
      if (meant.length === 0) {
        const possible =
          isCall({ kind }) && !!accessOf(node) === isMember && !this.isFromPackage(accessOf(node)?.expression);
        return possible ? [{ ...this.use(path, node, kind), unconfirmed: true }] : [];
      }
      const isOverride = (each: TS.Node): boolean => this.inheritedBy(each).some((base) => own.includes(base));
      const related = isMember && meant.find((each) => bases.includes(each) || isOverride(each));
      if (!related) return [];
      const named = this.declared(related)?.declaration;
      return [{ ...this.use(path, node, kind), via: named ? qualifiedName(named) : name }];
    });
  }

  /**
   * Whether a receiver is a package's own object, as in `path.join` or `new Suite().add`. What a package's function
   * returns may well be the project's, as with `useRef().current`.
   */
  private isFromPackage(receiver: TS.Expression | undefined, called = false, depth = 0): boolean {
    const node = receiver && depth < 30 ? unwrap(receiver) : undefined;
    if (!node) return false;
    if (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node) || ts.isNewExpression(node)) {
      return this.isFromPackage(
        node.expression,
        ts.isCallExpression(node) || (called && !ts.isNewExpression(node)),
        depth + 1,
      );
    }
    if (!ts.isIdentifier(node)) return false;
    const declaration = this.checkers.types.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration) return !called;
    if (ts.isVariableDeclaration(declaration)) return this.isFromPackage(declaration.initializer, called, depth + 1);
    const from = stringOf(ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier);
    const imports = this.index.files.get(this.checkers.pathOf(node) ?? "")?.imports ?? [];
    return !called && imports.some((item) => item.specifier === from && item.paths.length === 0 && !item.unresolved);
  }

  /** The syntax of an indexed declaration, with its overloads. */
  private nodesOf({ path, declaration }: Declared): TS.Node[] {
    const source = this.checkers.source(path);
    const name = source && nodeAt(source, declaration.offset);
    if (!name || name === source) return [];
    const own = ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isModifier(name) ? name.parent : name;
    return [own, ...this.meaningOf(name).filter((node) => this.declared(node)?.declaration === declaration)];
  }

  private declared(node: TS.Node): Declared | undefined {
    const path = this.checkers.pathOf(node);
    if (!path) return undefined;
    const offset = offsetOf(node);
    const declaration = this.index.files.get(path)?.declarations.find((each) => each.offset === offset);
    return declaration && { path, declaration };
  }

  private lineOf(node: TS.Node, offset: number): number {
    return this.lineFinderOf(node.getSourceFile())(offset);
  }

  private use(path: string, name: TS.Node, kind: UseKind): Use {
    const offset = name.getStart();
    return { path, line: this.lineOf(name, offset), offset, kind };
  }
}
