// Files that code loads without an import of each: workers, and all that fit a pattern.
import type { Import } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, plainName, stringOf, unwrap } from "./parse.js";

const STARTS_WORKER = /^(\w*Worker|Piscina|Tinypool|fork|importScripts|addModule)$/;
const OWN_FOLDER = /^(__dirname|import\.meta\.dirname)$/;
/** Without a fixed part after the dots, a computed import could be any file. */
const NARROW_PATTERN = /^(\.\.?\/|[@~]\/|\$lib\/)+[^*./]/;

/** Gathers them from the nodes it is shown, parents first. */
export class LoadReader {
  readonly imports: Import[] = [];
  private readonly constants = new Map<string, TS.Expression>();

  constructor(
    private readonly source: TS.SourceFile,
    private readonly lineOf: (offset: number) => number,
  ) {}

  see(node: TS.Node): void {
    if (ts.isVariableDeclaration(node)) {
      if (node.initializer && ts.isIdentifier(node.name)) this.constants.set(node.name.text, node.initializer);
    } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.readCall(node);
  }

  private readCall(node: TS.CallExpression | TS.NewExpression): void {
    const { expression: callee, arguments: given } = node;
    const first = given?.[0];
    if (!first) return;
    const name = plainName(ts.isPropertyAccessExpression(callee) ? callee.name : callee) ?? "";
    if (callee.kind === ts.SyntaxKind.ImportKeyword || (name === "require" && ts.isIdentifier(callee))) {
      const pattern = stringOf(first) === undefined ? patternOf(first).replace(/\*+/g, "*") : "";
      if (NARROW_PATTERN.test(pattern) && pattern.includes("*")) this.add(node, pattern, { computed: true });
    } else if (name === "glob" || name === "globEager") {
      if (/^(import\.meta|Astro)\.\w+$/.test(callee.getText(this.source))) this.readGlob(node, unwrap(first));
    } else if (name === "context" && dottedName(callee) === "require.context") {
      const [folder, deep, filter] = [stringOf(first), given[1]?.kind !== ts.SyntaxKind.FalseKeyword, given.at(2)];
      const pattern = { filter: filter && ts.isRegularExpressionLiteral(filter) ? filter.text : undefined };
      if (folder) this.add(node, `${folder.replace(/\/$/, "")}/${deep ? "**" : "*"}`, pattern);
    } else if (STARTS_WORKER.test(name) || (name === "register" && /serviceWorker\./.test(dottedName(callee) ?? ""))) {
      for (const script of name === "importScripts" ? given : [first]) {
        const path = this.pathOf(script);
        if (path && /^(\.{0,2}|[@~])\//.test(path)) this.add(node, path);
      }
    }
  }

  private readGlob(node: TS.Node, given: TS.Expression): void {
    const globs = (ts.isArrayLiteralExpression(given) ? given.elements : [given]).flatMap((one) => stringOf(one) ?? []);
    const except = globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
    for (const glob of globs) if (!glob.startsWith("!")) this.add(node, glob, { except });
  }

  /** The script that an expression names, as an import would. */
  private pathOf(expression: TS.Expression | undefined, depth = 0): string | undefined {
    const node = expression && depth < 6 ? unwrap(expression) : undefined;
    const within = (inner: TS.Expression | undefined): string | undefined => this.pathOf(inner, depth + 1);
    if (!node || ts.isStringLiteralLike(node)) return node?.text;
    if (ts.isIdentifier(node)) return within(this.constants.get(node.text));
    if (ts.isPropertyAccessExpression(node))
      return /^(href|pathname)$/.test(node.name.text) ? within(node.expression) : undefined;
    if (ts.isObjectLiteralExpression(node))
      return within(
        node.properties.filter(ts.isPropertyAssignment).find(({ name }) => plainName(name) === "filename")?.initializer,
      );
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
    const [first, ...rest] = node.arguments ?? ([] as TS.Expression[]);
    const callee = node.expression.getText(this.source);
    const nearby = (path: string | undefined): string | undefined => path?.replace(/^(?!(\.{0,2}|[@~])\/|\w+:)/, "./");
    if (/^(require|import\.meta)\.resolve$|fileURLToPath$/.test(callee)) return within(first);
    if (callee === "URL")
      return rest[0]?.getText(this.source) === "import.meta.url" ? nearby(within(first)) : undefined;
    if (!/(^|\.)(join|resolve)$/.test(callee) || !OWN_FOLDER.test(first?.getText(this.source) ?? "")) return undefined;
    const parts = rest.map(stringOf);
    return parts.includes(undefined) ? undefined : nearby(parts.join("/").replace(/^\//, ""));
  }

  private add(node: TS.Node, specifier: string, pattern?: Import["pattern"]): void {
    const line = this.lineOf(node.getStart(this.source));
    const names = pattern ? [{ name: "*" }] : [];
    this.imports.push({ specifier, line, kind: "dynamic", typeOnly: false, names, paths: [], pattern });
  }
}

/** A string that is put together, with `*` for each computed part. */
function patternOf(expression: TS.Expression): string {
  const node = unwrap(expression);
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map((span) => span.literal)].map(({ text }) => text).join("*");
  const isJoined = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
  return isJoined ? patternOf(node.left) + patternOf(node.right) : (stringOf(node) ?? "*");
}
