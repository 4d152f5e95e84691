import { lineFinder } from "../../platform/text.js";
import { fingerprint, tokensOf, type Outline, type Surface, type SymbolFingerprint, type Tag } from "../fingerprint.js";
import { constantsRead, holdingsIn } from "../holdings.js";
import { reexportsIn } from "../import-graph.js";
import { qualifiedName, type Declaration } from "../model.js";
import { frameworkOf, markupOf } from "./components.js";
import { canonical, childrenOf } from "./syntax/canonical.js";
import { ts, type TS } from "./syntax/compiler.js";
import { collectDeclarations } from "./syntax/declarations.js";
import { ModuleReader } from "./syntax/imports.js";
import { parseSource, plainName } from "./syntax/parse.js";
import { scriptSyntax } from "./syntax/walk.js";

const BINDINGS = new Set([
  ts.SyntaxKind.VariableDeclaration,
  ts.SyntaxKind.Parameter,
  ts.SyntaxKind.BindingElement,
  ts.SyntaxKind.ImportSpecifier,
  ts.SyntaxKind.ImportClause,
  ts.SyntaxKind.PropertyAssignment,
  ts.SyntaxKind.PropertySignature,
]);

/** The nodes that make up a declaration: more than one for overloads. */
function nodesOf(source: TS.SourceFile, { offset, endOffset }: Declaration): TS.Node[] {
  for (let node: TS.Node = source; ;) {
    const inside = childrenOf(node).filter((child) => child.end > offset && child.pos < endOffset);
    const [only] = inside;
    if (!only || inside.length > 1 || only.getStart(source) >= offset) return inside;
    if ((only as TS.NamedDeclaration).name?.getStart(source) === offset) return inside;
    node = only;
  }
}

function markupTokens(path: string, text: string): string[] {
  const framework = frameworkOf(path);
  if (framework === "vue") return tokensOf(text.replace(/<script\b[^]*?<\/script\s*>/g, ""));
  return framework
    ? tokensOf(
        markupOf(framework, text)
          .replace(/<!--[^]*?-->/g, "")
          .replaceAll("'", '"'),
      )
    : [];
}

/** TypeScript, JavaScript and the scripts of a component, by their syntax. */
export function scriptOutline(path: string, text: string, tag: Tag): Outline {
  const source = parseSource(path, text);
  const lineOf = lineFinder(text);
  const reader = new ModuleReader(source, lineOf);
  const bindings: TS.Node[] = [];
  const declarations = collectDeclarations(source, lineOf, (node) => {
    reader.see(node);
    const name = BINDINGS.has(node.kind) && (node as TS.NamedDeclaration).name;
    if (name) bindings.push(name);
  });
  const topLevel = (name: string): Declaration[] => declarations.filter((one) => one.name === name && !one.container);
  const isConstant = (one: Declaration): boolean =>
    !one.local &&
    (one.kind === "variable" ||
      (one.kind === "property" &&
        nodesOf(source, one).some(
          (node) => ts.isEnumMember(node) || (ts.isPropertyDeclaration(node) && !!node.initializer),
        )));
  let constants: string[] | undefined;
  const syntax = scriptSyntax(source, tag, () => (constants ??= declarations.filter(isConstant).map(qualifiedName)));

  function fingerprintOf(declaration: Declaration, symbol = qualifiedName(declaration)): SymbolFingerprint {
    const { name, line, endLine } = declaration;
    const code = canonical(nodesOf(source, declaration), { ownName: name });
    return { symbol, line, endLine, print: fingerprint(tag, code) };
  }

  function exportsOf(): Surface["exports"] {
    const own = reader.exports.map(([name, local]) => {
      const parts = topLevel(local);
      const signatures = parts.map((part) => canonical(nodesOf(source, part), { ownName: local, signature: true }));
      return { name, line: parts[0]?.line ?? 1, print: fingerprint(tag, signatures.sort().join()) };
    });
    const passedOn = reexportsIn(reader.imports).map((entry) => ({ ...entry, print: fingerprint(tag, "") }));
    return [...new Map([...passedOn, ...own].map((entry) => [entry.name, entry])).values()];
  }

  return {
    surface() {
      const statements = source.statements.map((statement) => canonical([statement])).sort();
      const markup = markupTokens(path, text);
      const names = reader.exports.map(([name]) => name).sort();
      return { print: fingerprint(tag, [statements.join(""), ...names, ...markup].join(" ")), exports: exportsOf() };
    },
    symbols(name) {
      const named = declarations.filter((one) => one.name === (name ?? one.name));
      const aliased = reader.exports.flatMap(([as, local]) => (as === name && local !== name ? topLevel(local) : []));
      return [...named.map((one) => fingerprintOf(one)), ...aliased.map((one) => fingerprintOf(one, name))];
    },
    constants(symbol) {
      const meant = declarations.filter((one) => qualifiedName(one) === symbol);
      return constantsRead(
        syntax,
        meant.flatMap((one) => nodesOf(source, one)),
        symbol,
      );
    },
    holdings: (word) => holdingsIn(syntax, source, word),
    bindings(name) {
      const declared = declarations.flatMap((one) => (one.name === name ? one.offset : []));
      return bindings.filter((node) => plainName(node) === name && !declared.includes(node.getStart(source))).length;
    },
  };
}
