// Reads Vite and webpack aliases from a config's syntax. The config is never run, so a computed alias is left out.
import { normalisePath, parentOf } from "../../../platform/paths.js";
import type { Alias } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, plainName, stringOf, unwrap } from "./parse.js";

/** Stands for the config's folder in a path being worked out. */
const HERE = "\0";

export function isBundlerConfig(path: string): boolean {
  return /(^|\/)(vite|vitest|webpack|rspack|vue|craco|nuxt|astro|svelte)\.(config|common|base|dev|prod)[\w.-]*\.[cm]?[jt]s$/.test(
    path,
  );
}

export function readAliases(path: string, source: TS.SourceFile): Alias[] {
  const constants = new Map<string, TS.Expression>();
  const tables: TS.Expression[] = [];
  (function visit(node: TS.Node): void {
    if (ts.isVariableDeclaration(node) && node.initializer) constants.set(plainName(node.name) ?? "", node.initializer);
    if (ts.isPropertyAssignment(node) && plainName(node.name) === "alias") tables.push(node.initializer);
    if (ts.isShorthandPropertyAssignment(node) && node.name.text === "alias") tables.push(node.name);
    ts.forEachChild(node, visit);
  })(source);

  function evaluate(expression: TS.Expression, depth = 0): string | undefined {
    const node = unwrap(expression);
    const all = (parts: readonly TS.Expression[]): string[] | undefined => {
      const values = parts.map((part) => evaluate(part, depth + 1));
      return values.every((value) => value !== undefined) ? values : undefined;
    };
    if (depth > 10) return undefined;
    if (ts.isStringLiteralLike(node)) return node.text;
    if (/^(__dirname|import\.meta\.dirname|process\.cwd\(\))$/.test(node.getText(source))) return HERE;
    if (ts.isIdentifier(node)) return all([constants.get(node.text) ?? node])?.[0];
    if (ts.isPropertyAccessExpression(node))
      return node.name.text === "pathname" ? all([node.expression])?.[0] : undefined;
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken) {
      return all([node.left, node.right])?.join("");
    }
    if (ts.isTemplateExpression(node)) {
      const values = all(node.templateSpans.map((span) => span.expression));
      return values && node.head.text + node.templateSpans.map((span, at) => values[at] + span.literal.text).join("");
    }
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
    const callee = dottedName(node.expression)?.replace(/^.*\./, "");
    const given = node.arguments ?? [];
    if (callee === "dirname") return /import\.meta\.url|__filename/.test(node.getText(source)) ? HERE : undefined;
    if (!callee || !/^(resolve|join|URL|fileURLToPath)$/.test(callee)) return undefined;
    const joined = all(callee === "URL" ? given.slice(0, 1) : given)?.join("/");
    return joined === undefined || joined.startsWith(HERE) ? joined : `${HERE}/${joined}`;
  }

  function alias(find: TS.Node | undefined, to: TS.Expression | undefined): Alias[] {
    const value = to && evaluate(to);
    if (!find || value === undefined) return [];
    const pattern = ts.isRegularExpressionLiteral(find);
    const key = pattern ? find.text.slice(1, find.text.lastIndexOf("/")) : (stringOf(find) ?? plainName(find));
    // SvelteKit's aliases are all paths, with or without a dot.
    const local = /^[./]/.test(value) || value.startsWith(HERE) || /svelte\.config\.\w+$/.test(path);
    const folder = value.endsWith("/") ? "/" : "";
    const replacement = local ? normalisePath(`${parentOf(path)}/${value.replaceAll(HERE, "")}`) + folder : value;
    const unstarred = (text: string): string => (pattern ? text : text.replace(/\/\*$/, "/"));
    return key ? [{ find: unstarred(key), pattern, replacement: unstarred(replacement), local }] : [];
  }

  const assignments = (node: TS.Node): TS.PropertyAssignment[] =>
    ts.isObjectLiteralExpression(node) ? node.properties.filter(ts.isPropertyAssignment) : [];

  return tables.flatMap((given) => {
    const table = unwrap(constants.get(plainName(given) ?? "") ?? given);
    if (!ts.isArrayLiteralExpression(table))
      return assignments(table).flatMap((row) => alias(row.name, row.initializer));
    return table.elements.flatMap((row) => {
      const fields = new Map(assignments(row).map((field) => [plainName(field.name), field.initializer]));
      return alias(fields.get("find"), fields.get("replacement"));
    });
  });
}
