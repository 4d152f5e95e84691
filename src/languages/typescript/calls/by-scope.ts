// The uses that scopes and imports settle.
import { groupBy } from "../../../platform/order.js";
import { holderAt, isCall, type Declared, type Use } from "../../calls.js";
import { frameworkOf } from "../components.js";
import { ts, type TS } from "../syntax/compiler.js";
import { inTypes } from "./by-type.js";
import type { Code } from "./code.js";
import { bindingsOf, exportsAs, moduleHoldersOf, type Binding } from "./importers.js";
import { accessOf, isWrappedAsDefault, nodeAt, nodesNamed, offsetOf, useKindOf } from "./nodes.js";
import { moduleFilesOf } from "./receivers.js";
import { symbolAt } from "./symbols.js";
import { templateUses } from "./templates.js";

/** A function, class or variable is reached by its name in its own file, and by an import in any other. */
export function byScope(code: Code, target: Declared): Use[] {
  const { path, declaration } = target;
  const { name, offset, local } = declaration;
  // A type and a value of one name are one symbol, with a declaration each.
  const uses = inScope(code, path, name, (node) => !!node && offsetOf(node) === offset);
  if (local) return uses;
  // In its own markup a component's name means it only as a tag.
  if (offset > 0 || !frameworkOf(path)) uses.push(...templateUses(code.index.root, path, name));
  else uses.push(...templateUses(code.index.root, path, name).filter(({ kind }) => kind === "jsx"));
  // `export default memo(Page)` has no name of its own, so whoever renders it renders `Page`.
  const source = code.checkers.source(path);
  const wrapped = source && /^[A-Z]/.test(name) && uses.find((use) => isWrappedAsDefault(nodeAt(source, use.offset)));
  const wrapper = wrapped && holderAt(code.index, path, wrapped.offset);
  if (wrapper && wrapper.declaration !== declaration) uses.push(...byScope(code, wrapper));
  for (const [importer, bindings] of groupBy(bindingsOf(code.index, path, name), (binding) => binding.path)) {
    for (const { line } of bindings) uses.push({ path: importer, line, offset: 0, kind: "import" });
    for (const binding of bindings) uses.push(...throughBinding(code, binding));
  }
  const holders = moduleHoldersOf(code.index, path, name);
  if (code.index.files.get(path)?.mentions("exports")) holders.push([path, name]);
  for (const [holder, member] of holders) {
    const file = code.index.files.get(holder);
    if (file?.mentions(member)) uses.push(...inTypes(code, holder, member, target).filter((use) => !use.unconfirmed));
    uses.push(...throughModule(code, holder, member, target));
    // `lazy(() => import("./Page"))` takes the default export without naming it.
    const lazy =
      member === "default" ? file?.imports.filter((item) => item.kind === "dynamic" && item.paths.includes(path)) : [];
    for (const { line } of lazy ?? []) uses.push({ path: holder, line, offset: 0, kind: "reference" });
  }
  return uses;
}

function throughBinding(code: Code, { path, line, local, implicit }: Binding): Use[] {
  if (local === undefined) return [];
  const isImport = (node?: TS.Node): boolean => {
    if (!node) return !!implicit;
    if (implicit && !ts.isImportSpecifier(node)) return false;
    const statement = ts.findAncestor(node, (at) => ts.isStatement(at) || ts.isJSDocImportTag(at)) ?? node;
    return code.lineOf(statement, statement.getStart()) <= line && line <= code.lineOf(statement, statement.end);
  };
  const uses = inScope(code, path, local, isImport).filter((use) => use.line !== line || implicit || isCall(use));
  const source = code.checkers.source(path);
  const inImportTypes = (source ? nodesNamed(source, local) : []).filter((node) => ts.isImportTypeNode(node.parent));
  const types = inImportTypes.map((node) => code.use(path, node, "type")).filter((use) => use.line === line);
  return [...uses, ...types, ...templateUses(code.index.root, path, local)];
}

/** `lib.member`, where `lib` is a whole module. The import graph follows re-exports that the checker does not. */
function throughModule(code: Code, path: string, member: string, { path: home, declaration }: Declared): Use[] {
  const exportsIt = (files: string[]): boolean =>
    files.some((file) => exportsAs(code.index, file, member, home, declaration.name));
  const file = code.index.files.get(path);
  const source = file?.mentions(member) ? code.checkers.source(path) : undefined;
  const inCode = (source ? nodesNamed(source, member) : []).flatMap((node) => {
    const [receiver, kind] = [accessOf(node)?.expression, useKindOf(node)];
    return receiver && kind && exportsIt(moduleFilesOf(code, receiver)) ? code.use(path, node, kind) : [];
  });
  const wholes = (file?.imports ?? []).flatMap(({ names, paths }) =>
    names.filter(({ name, as }) => name === "*" && as && exportsIt(paths)),
  );
  return [...inCode, ...wholes.flatMap(({ as }) => templateUses(code.index.root, path, `${as}.${member}`))];
}

/** The uses of a bare name in one file, where it means a declaration that `fits`, or none if that fits. */
function inScope(code: Code, path: string, name: string, fits: (declaration?: TS.Node) => boolean): Use[] {
  const source = code.checkers.source(path);
  const { scopes } = code.checkers;
  return (source ? nodesNamed(source, name) : []).flatMap((node) => {
    const kind = useKindOf(node);
    const isMember = accessOf(node) ?? (ts.isQualifiedName(node.parent) && node.parent.right === node);
    if (!kind || isMember || (ts.isBindingElement(node.parent) && node.parent.initializer !== node)) return [];
    const symbol = symbolAt(scopes, node);
    const { declarations = [] } = symbol ? scopes.getExportSymbolOfSymbol(symbol) : {};
    return (declarations.length > 0 ? declarations.some(fits) : fits()) ? [code.use(path, node, kind)] : [];
  });
}
