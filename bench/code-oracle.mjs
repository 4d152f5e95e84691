// The right answers, from TypeScript's own language service over the whole program. It shares no code with the index.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const OPTIONS = {
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  target: ts.ScriptTarget.ESNext,
  strict: true,
  types: [],
};

/** Gives the options of the nearest tsconfig that lists a file, else of the nearest. */
function optionsFinder(root) {
  const parsed = new Map();
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const read = (file) => {
    if (!parsed.has(file))
      parsed.set(file, ts.sys.fileExists(file) && ts.getParsedCommandLineOfConfigFile(file, {}, host));
    return parsed.get(file);
  };
  return (file) => {
    const above = [];
    for (let folder = path.dirname(file); folder.startsWith(root); folder = path.dirname(folder)) {
      const config = read(path.join(folder, "tsconfig.json"));
      if (config)
        above.push(config, ...(config.projectReferences ?? []).map((to) => read(ts.resolveProjectReferencePath(to))));
    }
    const { options } = above.find((config) => config && config.fileNames.includes(file)) ?? above[0] ?? {};
    return { ...options, allowJs: true, module: OPTIONS.module, moduleResolution: OPTIONS.moduleResolution };
  };
}

function eachNode(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => eachNode(child, visit));
}

const holdsFunction = ({ initializer }) =>
  initializer && (ts.isArrowFunction(initializer) || ts.isFunctionExpression(initializer));

/** `function` at the top of a file, `method` for a member that can be called, `other` for any other top-level name. */
function roleOf(node) {
  if (!node.name || !ts.isMemberName(node.name)) return undefined;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return "method";
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node))
    return holdsFunction(node) ? "method" : undefined;
  const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  if (!ts.isSourceFile(statement.parent) || ts.isImportEqualsDeclaration(node)) return undefined;
  if (/^(await )?(require|import)\(/.test(node.initializer?.getText() ?? "")) return undefined;
  return ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || holdsFunction(node) ? "function" : "other";
}

function isInvoked(name) {
  let node = name.parent.name === name || name.parent.argumentExpression === name ? name.parent : name;
  if (node !== name && !ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return false;
  while (
    ts.isNonNullExpression(node.parent) ||
    ts.isParenthesizedExpression(node.parent) ||
    ts.isAsExpression(node.parent)
  )
    node = node.parent;
  if (ts.isPropertyAccessExpression(node.parent) && /^(call|apply)$/.test(node.parent.name.text)) node = node.parent;
  const { parent } = node;
  if (ts.isJsxOpeningLikeElement(parent) || parent.tag === node) return true;
  return (
    (ts.isCallExpression(parent) || ts.isNewExpression(parent) || ts.isDecorator(parent)) && parent.expression === node
  );
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  return ts.isCallExpression(node) && /^(import|require)$/.test(node.expression.getText())
    ? node.arguments[0]
    : undefined;
}

/** `entries` gives the source file of each workspace package that the compiler could only resolve once it is built. */
export function openOracle(root, entries = {}) {
  const listed = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 }).split(
    "\0",
  );
  const names = listed.filter((name) => /\.([cm]?[jt]s|[jt]sx)$/.test(name) && !name.includes("node_modules/"));
  const files = new Set(names.map((name) => path.join(root, name)).filter((file) => fs.lstatSync(file).isFile()));
  const optionsFor = optionsFinder(root);
  const resolve = (specifier, from) =>
    Object.hasOwn(entries, specifier)
      ? { resolvedModule: { resolvedFileName: path.join(root, entries[specifier]), extension: ts.Extension.Ts } }
      : ts.resolveModuleName(specifier, from, optionsFor(from), ts.sys);
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCurrentDirectory: () => root,
    getCompilationSettings: () => OPTIONS,
    getScriptFileNames: () => [...files],
    getScriptVersion: () => "1",
    getScriptSnapshot: (file) =>
      ts.sys.fileExists(file) ? ts.ScriptSnapshot.fromString(ts.sys.readFile(file)) : undefined,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    resolveModuleNameLiterals: (literals, from) => literals.map((literal) => resolve(literal.text, from)),
  });
  const program = service.getProgram();
  const checker = program.getTypeChecker();
  const relative = (file) => path.relative(root, file);
  const lineOf = (source, position) => source.getLineAndCharacterOfPosition(position).line + 1;

  const declarations = [];
  const dependents = new Map([...files].map((file) => [relative(file), new Set()]));
  for (const file of files) {
    const source = program.getSourceFile(file);
    eachNode(source, (node) => {
      const role = roleOf(node);
      if (role)
        declarations.push({
          role,
          node,
          name: node.name.text,
          path: relative(file),
          line: lineOf(source, node.name.getStart()),
        });
      const specifier = specifierOf(node);
      const target = specifier && ts.isStringLiteralLike(specifier) && resolve(specifier.text, file).resolvedModule;
      if (target) dependents.get(relative(target.resolvedFileName))?.add(relative(file));
    });
  }

  /** A class or interface, with all that it extends or implements; an object literal, with the type it must have. */
  function lineage(owner, found = new Set()) {
    if (found.has(owner)) return found;
    found.add(owner);
    const bases = ts.isObjectLiteralExpression(owner)
      ? [checker.getContextualType(owner)]
      : (owner.heritageClauses ?? []).flatMap((clause) => clause.types.map((type) => checker.getTypeAtLocation(type)));
    for (const base of bases.flatMap((type) => type?.types ?? type ?? [])) {
      const members = base.getProperties().flatMap((property) => property.declarations ?? []);
      for (const next of [...(base.getSymbol()?.declarations ?? []), ...members.map((member) => member.parent)])
        lineage(next, found);
    }
    return found;
  }

  function referencesTo(name) {
    const groups = service.findReferences(name.getSourceFile().fileName, name.getStart()) ?? [];
    return groups
      .flatMap((group) => group.references)
      .filter(({ fileName }) => files.has(fileName))
      .map(({ fileName, textSpan }) => ts.getTokenAtPosition(program.getSourceFile(fileName), textSpan.start));
  }

  /**
   * `all` is every reference that is invoked. `own` differs in two ways. It leaves out the methods of unrelated classes
   * that implement the same interface, and library methods that this one overrides, which the service counts. And it
   * follows `const { a } = b` to the calls of `a`, where the service stops.
   */
  function callSites({ node, role }) {
    const siteOf = (name) =>
      `${relative(name.getSourceFile().fileName)}:${lineOf(name.getSourceFile(), name.getStart())}`;
    const isKin = ({ parent }) =>
      files.has(parent.getSourceFile().fileName) &&
      (lineage(node.parent).has(parent) || lineage(parent).has(node.parent));
    const isOwn = (name) => role !== "method" || (checker.getSymbolAtLocation(name)?.declarations?.some(isKin) ?? true);
    const references = referencesTo(node.name);
    const destructured = references
      .filter((name) => ts.isBindingElement(name.parent) && name.parent.name === name && !name.parent.propertyName)
      .flatMap((name) =>
        referencesTo(name).filter((use) => checker.getSymbolAtLocation(use) === checker.getSymbolAtLocation(name)),
      );
    const invoked = references.filter(isInvoked);
    return {
      all: new Set(invoked.map(siteOf)),
      own: new Set([...invoked.filter(isOwn), ...destructured.filter(isInvoked)].map(siteOf)),
    };
  }

  return { declarations, dependents, callSites };
}
