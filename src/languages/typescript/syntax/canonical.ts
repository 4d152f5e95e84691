// Syntax as text that no formatter can move: only kinds, names and values are left.
import { sortedBy } from "../../../platform/order.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, hasModifier, isFunctionValue, plainName, unwrap } from "./parse.js";

const Kind = ts.SyntaxKind;

/** Kinds by name, since their numbers change from one compiler to the next. */
const KIND_NAMES = new Map(
  Object.entries(Kind)
    .filter(([name, kind]) => typeof kind === "number" && !/^(First|Last)/.test(name))
    .map(([name, kind]) => [kind, name] as const)
    .reverse(),
);

const SILENT = new Set([
  Kind.EmptyStatement,
  Kind.SemicolonClassElement,
  Kind.EndOfFileToken,
  Kind.ExportKeyword,
  Kind.DefaultKeyword,
]);
const CHAINS = new Set([Kind.AmpersandAmpersandToken, Kind.BarBarToken, Kind.QuestionQuestionToken, Kind.CommaToken]);
/** Formatters lay out the HTML, CSS, GraphQL and tables inside templates with these tags. */
const EMBEDDED = /^(html|css|keyframes|createGlobalStyle|styled|gql|graphql|markdown|md)\b|\.each$/;

interface Options {
  /** Left out wherever it names the declaration itself. */
  ownName?: string;
  /** Leaves out bodies, values, parameter names and private members. */
  signature?: boolean;
}

/** What the compiler keeps in plain fields, where a walk over children does not see it. */
interface Traits {
  operator?: TS.SyntaxKind;
  token?: TS.SyntaxKind;
  keywordToken?: TS.SyntaxKind;
  isTypeOnly?: boolean;
  isTypeOf?: boolean;
}

function traitsOf(node: TS.Node & Traits): string {
  if (ts.isVariableDeclarationList(node)) {
    return node.flags & ts.NodeFlags.Using ? "using" : node.flags & ts.NodeFlags.Const ? "const" : "let";
  }
  if (ts.isForStatement(node)) return [node.initializer, node.condition, node.incrementor].map(Boolean).join();
  const { operator, token, keywordToken, isTypeOnly, isTypeOf } = node as Traits;
  return KIND_NAMES.get(operator ?? token ?? keywordToken ?? Kind.Unknown) + (isTypeOnly || isTypeOf ? "!" : "");
}

export function childrenOf(node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

function bare(node: TS.Node): TS.Node {
  if (ts.isParenthesizedExpression(node)) return bare(node.expression);
  if (ts.isParenthesizedTypeNode(node)) return bare(node.type);
  const lone = (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) && node.types.length === 1;
  return lone && node.types[0] ? bare(node.types[0]) : node;
}

/** `a && (b && c)` as one run, since formatters drop such parentheses. */
function flatChildren(node: TS.Node): TS.Node[] {
  const chain = ts.isBinaryExpression(node) && CHAINS.has(node.operatorToken.kind);
  if (!chain && !ts.isUnionTypeNode(node) && !ts.isIntersectionTypeNode(node)) return childrenOf(node);
  const operator = (of: TS.Node): unknown => (of as Partial<TS.BinaryExpression>).operatorToken?.kind;
  return childrenOf(node)
    .map(bare)
    .flatMap((child) => (child.kind === node.kind && operator(child) === operator(node) ? flatChildren(child) : child));
}

/** Functions and methods mean the same in any order, so they go last, by name. Overloads keep their order. */
function inFixedOrder(parent: TS.Node, children: TS.Node[]): TS.Node[] {
  const movable = (node: TS.Node): boolean =>
    ts.isFunctionDeclaration(node) ||
    ts.isMethodSignature(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isAccessor(node) ||
    (ts.isClassLike(parent) &&
      (ts.isConstructorDeclaration(node) ||
        (ts.isPropertyDeclaration(node) && !!node.initializer && isFunctionValue(node.initializer))));
  if (!children.some(movable)) return children;
  const key = (node: TS.Node): string =>
    `${plainName((node as TS.NamedDeclaration).name)} ${KIND_NAMES.get(node.kind)}`;
  return [...children.filter((node) => !movable(node)), ...sortedBy(children.filter(movable), key)];
}

function isHidden(parent: TS.Node, child: TS.Node): boolean {
  const { body, initializer, name } = parent as Partial<TS.MethodDeclaration & TS.PropertyDeclaration>;
  if (ts.isFunctionLike(parent)) return child === body;
  if (ts.isParameter(parent)) return child === initializer || (child === name && !parent.modifiers);
  if (ts.isModuleBlock(parent)) return !hasModifier(child, Kind.ExportKeyword);
  if (ts.isClassLike(parent)) {
    const isPrivate = hasModifier(child, Kind.PrivateKeyword);
    const own = (child as TS.NamedDeclaration).name;
    return isPrivate || ts.isClassStaticBlockDeclaration(child) || own?.kind === Kind.PrivateIdentifier;
  }
  const value = ts.isExportAssignment(parent) ? parent.expression : ts.isEnumMember(parent) ? undefined : initializer;
  return value !== undefined && child === value && !isFunctionValue(unwrap(value)) && !ts.isClassLike(unwrap(value));
}

/** The text that a JSX child stands for, if it is only text. Space counts for nothing: formatters move it. */
function jsxText(node: TS.Node): string | undefined {
  if (ts.isJsxText(node)) return node.text.replace(/\s+/g, "");
  if (!ts.isJsxExpression(node)) return undefined;
  const { expression } = node;
  return !expression || (ts.isStringLiteral(expression) && expression.text.trim() === "") ? "" : undefined;
}

function leafText(node: TS.Node, parent: TS.Node | undefined, embedded: boolean, { ownName }: Options): string {
  const { text } = node as TS.LiteralLikeNode;
  const isName = (parent as TS.NamedDeclaration | undefined)?.name === node;
  if (ts.isMemberName(node) || isName) {
    const member = isName && parent && ts.isPropertyAccessExpression(parent);
    return text === ownName && (!member || parent.expression.kind === Kind.ThisKeyword) ? "@" : text;
  }
  if (ts.isRegularExpressionLiteral(node)) return text.replace(/\w*$/, (flags) => [...flags].sort().join(""));
  if (ts.isNumericLiteral(node) || ts.isBigIntLiteral(node)) return text.toLowerCase();
  if (embedded && ts.isTemplateLiteralToken(node)) return text.replace(/[\s"';/]+/g, "").toLowerCase();
  if (!parent || !ts.isJsxAttribute(parent)) return JSON.stringify(text);
  return JSON.stringify(text.replaceAll("&quot;", '"').replaceAll("&apos;", "'").replaceAll("\r\n", "\n"));
}

export function canonical(nodes: readonly TS.Node[], options: Options = {}): string {
  let out = "";
  let inText = false;

  function write(outer: TS.Node, parent: TS.Node | undefined, embedded: boolean): void {
    const node = bare(outer);
    if (SILENT.has(node.kind)) return;
    const words = jsxText(node);
    if (words !== undefined) {
      if (words) out += inText ? words : ` >${words}`;
      inText ||= words !== "";
      return;
    }
    inText = false;
    if (ts.isMemberName(node) || ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
      out += ` ${leafText(node, parent, embedded, options)}`;
      return;
    }
    out += `(${KIND_NAMES.get(node.kind)}${traitsOf(node)}`;
    if (options.signature && ts.isParameter(node) && node.initializer) out += "=";
    const tag = ts.isTaggedTemplateExpression(node) && (ts.isCallExpression(node.tag) ? node.tag.expression : node.tag);
    const inner = tag ? EMBEDDED.test(dottedName(tag) ?? "") : embedded;
    for (const child of inFixedOrder(node, flatChildren(node))) {
      if (!options.signature || !isHidden(node, child)) write(child, node, inner);
    }
    out += ")";
    inText = false;
  }

  for (const node of nodes) write(node, undefined, false);
  return out;
}
