// A type checker that parses a file only when it first needs one. An ordinary program loads all that its roots
// import, which for one question is most of the project. This leans on `createTypeChecker` and `bindSourceFile`,
// which the compiler exports but does not list in its types; ts-morph's major version pins them.
import { readText } from "../../../platform/files.js";
import { memoize } from "../../../platform/memo.js";
import type { CodeIndex } from "../../model.js";
import { keepCompiled, libraryFiles, ts, type TS } from "../syntax/compiler.js";
import { parseSource } from "../syntax/parse.js";

interface Internals {
  createTypeChecker(host: object): TS.TypeChecker;
  bindSourceFile(file: TS.SourceFile, options: TS.CompilerOptions): void;
}

const internals = ts as unknown as Internals;
const LIBRARY = "/<library>/";
const TYPINGS = /\.d\.[cm]?ts$/;
const LARGEST_TYPINGS = 20 << 20;

/** The index has resolved each file's imports under its own tsconfig, so one set of options serves them all. */
const OPTIONS: TS.CompilerOptions = {
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  target: ts.ScriptTarget.ESNext,
  strict: true,
  noEmit: true,
  noLib: true,
  types: [],
};

/** Does for one file what a program does for all. */
export function bind(fileName: string, text: string): TS.SourceFile {
  const source = parseSource(fileName, text, true);
  const isModule = ts.isExternalModule(source);
  const moduleAugmentations = source.statements
    .filter(ts.isModuleDeclaration)
    .flatMap(({ name }) => (isModule && (ts.isStringLiteral(name) || name.text === "global") ? [name] : []));
  Object.assign(source, { path: fileName, imports: [], moduleAugmentations });
  // The names of a script would otherwise be globals, which a checker only learns when it starts.
  const isGlobal = TYPINGS.test(fileName);
  if (!isModule && !isGlobal) Object.assign(source, { externalModuleIndicator: true });
  internals.bindSourceFile(source, OPTIONS);
  return source;
}

/** Kept for the life of the process: it never changes, and is the larger part of a small question. */
let library: TS.SourceFile[] | undefined;

function readLibrary(): TS.SourceFile[] {
  const texts = libraryFiles();
  const names = new Set(["esnext", "dom", "dom.iterable"]);
  const files: TS.SourceFile[] = [];
  for (const name of names) {
    const file = bind(`${LIBRARY}lib.${name}.d.ts`, texts.get(`lib.${name}.d.ts`) ?? "");
    for (const reference of file.libReferenceDirectives) names.add(reference.fileName);
    files.push(file);
  }
  return files;
}

export class Checkers {
  private readonly load = memoize((fileName: string) => this.read(fileName));
  private readonly packages = ts.createModuleResolutionCache("/", (name) => name, OPTIONS);
  private readonly emptyProgram = ts.createProgram([], OPTIONS);
  private readonly prefix: string;
  private scopeChecker?: TS.TypeChecker;
  private typeChecker?: TS.TypeChecker;

  constructor(private readonly index: CodeIndex) {
    this.prefix = `${index.root.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  }

  /** Knows what a name means within its file. It follows no import and has no library, so it starts at once. */
  get scopes(): TS.TypeChecker {
    return (this.scopeChecker ??= this.create([], () => undefined));
  }

  /** Knows types: of the project, of the standard library, and of packages where they are installed. */
  get types(): TS.TypeChecker {
    if (this.typeChecker) return this.typeChecker;
    const ambient = [...this.index.files.values()].flatMap(
      (file) => (file.traits.ambient && this.source(file.path)) || [],
    );
    return (this.typeChecker = this.create([...(library ??= readLibrary()), ...ambient], (from, name) =>
      this.resolve(from, name),
    ));
  }

  source(path: string): TS.SourceFile | undefined {
    return this.load(this.prefix + path);
  }

  /** The project path of the file that holds a node; undefined in the library or a package. */
  pathOf(node: TS.Node): string | undefined {
    const { fileName } = node.getSourceFile();
    const path = fileName.slice(this.prefix.length);
    return fileName.startsWith(this.prefix) && this.index.files.has(path) ? path : undefined;
  }

  close(): void {
    keepCompiled(this.typeChecker ? "checker" : "binder");
  }

  private create(
    roots: TS.SourceFile[],
    resolve: (from: TS.SourceFile, name: string) => string | undefined,
  ): TS.TypeChecker {
    return internals.createTypeChecker({
      ...this.emptyProgram,
      getSourceFiles: () => roots,
      getSourceFile: (fileName: string) => this.load(fileName),
      getResolvedModule: (from: TS.SourceFile, name: string) => {
        const resolvedFileName = resolve(from, name);
        return { resolvedModule: resolvedFileName && { resolvedFileName, extension: ts.Extension.Ts } };
      },
    });
  }

  private resolve(from: TS.SourceFile, name: string): string | undefined {
    const { imports = [] } = this.index.files.get(this.pathOf(from) ?? "") ?? {};
    const { paths = [] } = imports.find((item) => item.specifier === name) ?? {};
    const own = paths.find((path) => TYPINGS.test(path)) ?? paths[0];
    if (own) return this.index.files.has(own) ? this.prefix + own : undefined;
    const found = ts.resolveModuleName(name, from.fileName, OPTIONS, ts.sys, this.packages).resolvedModule;
    return found && /\.[cm]?tsx?$/.test(found.resolvedFileName) ? found.resolvedFileName : undefined;
  }

  private read(fileName: string): TS.SourceFile | undefined {
    const problem = this.index.files.get(fileName.slice(this.prefix.length))?.traits.problem;
    const text = problem && problem.reason !== "syntax-error" ? undefined : readText(fileName, LARGEST_TYPINGS);
    return text === undefined ? undefined : bind(fileName, text);
  }
}
