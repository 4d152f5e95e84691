import { blank, frameworkOf, scriptsOf, type Framework } from "../components.js";
import { ts, type TS } from "./compiler.js";

/** A component's scripts where they stand, with all else blanked. */
function componentCode(framework: Framework, text: string): { code: string; kind: TS.ScriptKind } {
  let code = "";
  let kind = framework === "astro" ? ts.ScriptKind.TS : ts.ScriptKind.JSX;
  for (const script of scriptsOf(framework, text)) {
    code += blank(text.slice(code.length, script.start)) + script.code;
    const language = /\blang=["']?(tsx?)/.exec(script.tag)?.[1];
    if (language) kind = language === "ts" ? ts.ScriptKind.TS : ts.ScriptKind.TSX;
  }
  return { code, kind };
}

/** JSDoc is skipped unless it is asked for, and then read only in JavaScript, where it gives types. */
export function parseSource(fileName: string, text: string, withJsDoc = false): TS.SourceFile {
  const framework = frameworkOf(fileName);
  const { code, kind } = framework ? componentCode(framework, text) : { code: text, kind: undefined };
  const wantsJsDoc = withJsDoc && (kind === ts.ScriptKind.JSX || /\.([cm]?js|jsx)$/.test(fileName));
  const jsDocParsingMode = wantsJsDoc ? ts.JSDocParsingMode.ParseAll : ts.JSDocParsingMode.ParseNone;
  return ts.createSourceFile(
    fileName,
    code,
    { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode },
    false,
    kind,
  );
}

/** The JSDoc comments before a node, if they were parsed. */
export function jsDocOf(node: TS.Node): TS.JSDoc[] | undefined {
  return (node as { jsDoc?: TS.JSDoc[] }).jsDoc;
}

/** The expression inside parentheses, casts, `!` and `await`. */
export function unwrap(node: TS.Expression): TS.Expression {
  while (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node)
  ) {
    node = node.expression;
  }
  return node;
}

/** `a.b.c` as text, or undefined for anything but a chain of names. */
export function dottedName(node: TS.Node): string | undefined {
  if (ts.isIdentifier(node)) return node.text;
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const left = dottedName(node.expression);
  return left && `${left}.${node.name.text}`;
}

/** The text of a name that is not computed or a pattern. */
export function plainName(name: TS.Node | undefined): string | undefined {
  return name && (ts.isMemberName(name) || ts.isStringLiteralLike(name)) ? name.text : undefined;
}

export function stringOf(node: TS.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

export function isFunctionValue(node: TS.Node): node is TS.ArrowFunction | TS.FunctionExpression {
  return ts.isArrowFunction(node) || ts.isFunctionExpression(node);
}

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (node as Partial<TS.ClassDeclaration>).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}
