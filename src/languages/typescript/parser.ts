import { nameOf } from "../../platform/paths.js";
import { lineFinder } from "../../platform/text.js";
import type { Parser } from "../language.js";
import { skipped, type Declaration, type FileFacts, type FileTraits, type ModuleFacts } from "../model.js";
import { scriptOutline } from "./outline.js";
import { isBundlerConfig, readAliases } from "./syntax/aliases.js";
import { keepCompiled, ts, type TS } from "./syntax/compiler.js";
import { collectDeclarations } from "./syntax/declarations.js";
import { EndpointReader } from "./syntax/endpoints.js";
import { exportedData } from "./syntax/exported-data.js";
import { ModuleReader } from "./syntax/imports.js";
import { parseSource, stringOf } from "./syntax/parse.js";

/** What the parser records beyond its public types. */
interface ParsedFile extends TS.SourceFile {
  parseDiagnostics: TS.DiagnosticWithLocation[];
  identifiers: Map<string, string>;
}

function directiveOf(source: TS.SourceFile): FileTraits["directive"] {
  for (const statement of source.statements) {
    const text = ts.isExpressionStatement(statement) ? stringOf(statement.expression) : undefined;
    if (text === undefined || text === "use client" || text === "use server") return text;
  }
  return undefined;
}

function isAmbient(source: TS.SourceFile): boolean {
  if (source.isDeclarationFile && !ts.isExternalModule(source)) return true;
  return source.statements.some(
    (node) => ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.name.text === "global"),
  );
}

/** Marks what `export { a }`, `export default a` and `module.exports` export, with its public members. */
function markExported(declarations: Declaration[], exports: ModuleFacts["exports"], text: string): void {
  const names = new Set(exports.map(([, local]) => local));
  for (const declaration of declarations) {
    const { name, container, local, offset, exported } = declaration;
    if (local || exported || !names.has(container?.split(".")[0] ?? name)) continue;
    const member = /^(method|property|constructor)$/.test(declaration.kind);
    const hidden = name.startsWith("#") || /\bprivate[ \w]*$/.test(text.slice(Math.max(0, offset - 30), offset));
    declaration.exported = !container || (member && !hidden);
  }
}

/** A Vue file is a component named after the file, whether or not it says `export default`. */
function vueComponent(path: string, text: string, endLine: number): Declaration {
  const name = nameOf(path).replace(/\.vue$/, "");
  return { name, kind: "class", exported: true, line: 1, endLine, offset: 0, endOffset: text.length };
}

function isMinified(path: string, text: string): boolean {
  if (/\.min\.[cm]?js$/.test(path)) return true;
  return /\.[cm]?js$/.test(path) && text.length > 10_000 && text.length / text.split("\n").length > 500;
}

function extract(path: string, text: string): FileFacts {
  if (isMinified(path, text)) return skipped("minified");
  const source = parseSource(path, text) as ParsedFile;
  const lineOf = lineFinder(text);
  const reader = new ModuleReader(source, lineOf);
  const routes = new EndpointReader(source, lineOf);
  let declarations = collectDeclarations(source, lineOf, (node) => {
    reader.see(node);
    routes.see(node);
  });
  let { exports } = reader;
  markExported(declarations, exports, text);
  if (path.endsWith(".vue")) {
    const component = vueComponent(path, text, lineOf(text.trimEnd().length));
    declarations = [component, ...declarations.filter(({ name }) => name !== "default")];
    for (const item of declarations) item.container &&= item.container.replace(/^default\b/, component.name);
    exports = [["default", component.name], ...exports.filter(([name]) => name !== "default")];
  }
  const [error] = source.parseDiagnostics;
  const aliases = isBundlerConfig(path) ? readAliases(path, source) : [];
  return {
    traits: {
      problem: error && { reason: "syntax-error", line: lineOf(error.start) },
      directive: directiveOf(source),
      ambient: isAmbient(source) || undefined,
      aliases: aliases.length > 0 ? aliases : undefined,
    },
    declarations,
    imports: reader.imports,
    exports,
    endpoints: routes.endpoints,
    identifiers: [...source.identifiers.keys()].filter((name) => !name.includes(" ")),
  };
}

export const scriptParser: Parser = {
  extract,
  outline: scriptOutline,
  exportedData,
  done: () => keepCompiled("parser"),
};
