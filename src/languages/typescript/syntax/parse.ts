import { ts, type TS } from "./compiler.js";

const VUE_BLOCK = /<!--[^]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([^]*?)<\/script\s*>/g;

/** A Vue file's scripts where they stand, with all else blanked, so that offsets and lines hold. */
function vueScripts(text: string): { code: string; kind: TS.ScriptKind } {
  const blank = (part: string): string => part.replace(/[^\n]/g, " ");
  let code = "";
  let kind = ts.ScriptKind.JSX;
  for (const { 1: tag, 2: body = "", index } of text.matchAll(VUE_BLOCK)) {
    if (!tag) continue;
    code += blank(text.slice(code.length, index + tag.length)) + body;
    const language = /\blang=["']?(tsx?)/.exec(tag)?.[1];
    if (language) kind = language === "ts" ? ts.ScriptKind.TS : ts.ScriptKind.TSX;
  }
  return { code, kind };
}

/** JSDoc is skipped, except that the type checker needs the types it gives in JavaScript. */
export function parseSource(fileName: string, text: string, forChecker = false): TS.SourceFile {
  const { code, kind } = fileName.endsWith(".vue") ? vueScripts(text) : { code: text, kind: undefined };
  const wantsJsDoc = forChecker && /\.([cm]?js|jsx)$/.test(fileName);
  const jsDocParsingMode = wantsJsDoc ? ts.JSDocParsingMode.ParseAll : ts.JSDocParsingMode.ParseNone;
  return ts.createSourceFile(
    fileName,
    code,
    { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode },
    false,
    kind,
  );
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
