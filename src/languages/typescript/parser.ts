import { nameOf } from "../../platform/paths.js";
import { lineFinder } from "../../platform/text.js";
import type { Parser } from "../language.js";
import { skipped, type Declaration, type FileFacts, type FileTraits, type Import, type ModuleFacts } from "../model.js";
import { frameworkOf, scriptsOf } from "./components.js";
import { scriptOutline } from "./outline.js";
import { isBundlerConfig, readAliases } from "./syntax/aliases.js";
import { keepCompiled, ts, type TS } from "./syntax/compiler.js";
import { collectDeclarations } from "./syntax/declarations.js";
import { EndpointReader } from "./syntax/endpoints.js";
import { exportedData } from "./syntax/exported-data.js";
import { ForwardReader } from "./syntax/forwards.js";
import { ModuleReader } from "./syntax/imports.js";
import { LoadReader } from "./syntax/loads.js";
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

/** A Vue, Svelte or Astro file is a component named after the file, whether or not it says `export default`. */
function componentOf(path: string, text: string, endLine: number): Declaration {
  const name = nameOf(path).replace(/\.\w+$/, "");
  return { name, kind: "class", exported: true, line: 1, endLine, offset: 0, endOffset: text.length };
}

/** Astro bundles the file that a `<script src="./a.ts">` names. */
function scriptSources(text: string, lineOf: (offset: number) => number): Import[] {
  return scriptsOf("astro", text).flatMap(({ tag, start }): Import | [] => {
    const specifier = /\ssrc=["'](\.[^"']+)/.exec(tag)?.[1];
    return specifier ? { specifier, line: lineOf(start), kind: "static", typeOnly: false, names: [], paths: [] } : [];
  });
}

function isMinified(path: string, text: string): boolean {
  if (/\.min\.[cm]?js$/.test(path)) return true;
  return /\.[cm]?js$/.test(path) && text.length > 10_000 && text.length / text.split("\n").length > 500;
}

function extract(path: string, text: string): FileFacts {
  if (isMinified(path, text)) return skipped("minified");
  const framework = frameworkOf(path);
  // Each test of the text spares most files some work at every node.
  const hasTypeImports = /@import\s|[{<|,&(:]\s*(typeof )?import\(/.test(text) && text.includes("/**");
  const isCommonJs = text.includes("require(") && text.includes("exports");
  const source = parseSource(path, text, hasTypeImports) as ParsedFile;
  const lineOf = lineFinder(text);
  const reader = new ModuleReader(source, lineOf);
  const routes = new EndpointReader(source, lineOf);
  const loads = new LoadReader(source, lineOf);
  const forwards = new ForwardReader(source, lineOf);
  let declarations = collectDeclarations(source, lineOf, (node) => {
    if (hasTypeImports) reader.seeComments(node);
    if (isCommonJs) forwards.see(node);
    reader.see(node);
    routes.see(node);
    loads.see(node);
  });
  reader.seeComments(source.endOfFileToken);
  const module = forwards.apply(reader);
  const imports = [...module.imports, ...loads.imports, ...(framework === "astro" ? scriptSources(text, lineOf) : [])];
  let { exports } = module;
  // `exports.a = require("./a").a` declares nothing.
  if (isCommonJs)
    declarations = declarations.filter(
      (one) => !(one.kind === "variable" && one.exported && forwards.passesOn(one.name)),
    );
  markExported(declarations, exports, text);
  if (framework) {
    const component = componentOf(path, text, lineOf(text.trimEnd().length));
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
    imports,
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
