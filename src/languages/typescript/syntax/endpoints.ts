import type { Endpoint } from "../../model.js";
import { ts, type TS } from "./compiler.js";
import { dottedName, isFunctionValue, plainName, stringOf, unwrap } from "./parse.js";

const VERBS = new Set(["get", "post", "put", "patch", "delete", "options", "head", "all"]);
const MAKES_ROUTER = /(^|\.)(\w*Hono|express|Router|createApp)$/;
const ROUTER_TYPE = /\b(\w*Hono|Express|Application|Router)\b/;
const ROUTER_NAME = /(^|\.)(app|router|server|\w+(App|Router))$/;

interface Receiver {
  name?: string;
  /** From `basePath("/a")`, or Express's `route("/a")`. */
  prefix: string;
  /** Seen to be made by Express or Hono. */
  certain: boolean;
  /** The path of the last registration in the chain, which a verb without one takes. */
  lastUrl?: string;
}

function urlsOf(node: TS.Node | undefined): string[] {
  const items = node && ts.isArrayLiteralExpression(node) ? node.elements : [node];
  return items.flatMap((item) => stringOf(item) ?? []);
}

/** Gathers Express and Hono registrations from the nodes it is shown, parents first. */
export class EndpointReader {
  readonly endpoints: Endpoint[] = [];
  private readonly routers = new Map<string, Receiver>();
  /** The variable that takes the value of a chain such as `new Hono().get(…)`, by the chain's start. */
  private readonly holders = new Map<number, string>();

  constructor(
    private readonly source: TS.SourceFile,
    private readonly lineOf: (offset: number) => number,
  ) {}

  see(node: TS.Node): void {
    if (node.kind === ts.SyntaxKind.CallExpression) this.readCall(node as TS.CallExpression);
    else if (node.kind === ts.SyntaxKind.ExportAssignment) {
      this.holders.set((node as TS.ExportAssignment).expression.pos, "default");
    } else if (node.kind === ts.SyntaxKind.VariableDeclaration || node.kind === ts.SyntaxKind.Parameter) {
      // A parameter in a JSDoc-style function type has no name.
      const { name, initializer, type } = node as Partial<TS.VariableDeclaration>;
      if (!name || !ts.isIdentifier(name)) return;
      const made = initializer && this.receiver(initializer);
      const typed = type && ts.isTypeReferenceNode(type) && ROUTER_TYPE.test(type.typeName.getText(this.source));
      if (!made?.certain && !typed) return;
      this.routers.set(name.text, { name: made?.name ?? name.text, prefix: made?.prefix ?? "", certain: true });
      if (initializer) this.holders.set(initializer.pos, name.text);
    }
  }

  private receiver(expression: TS.Expression): Receiver | undefined {
    const node = unwrap(expression);
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) {
      const name = dottedName(node);
      return name === undefined ? undefined : (this.routers.get(name) ?? { name, prefix: "", certain: false });
    }
    const callee = node.expression;
    if (MAKES_ROUTER.test(plainName(ts.isPropertyAccessExpression(callee) ? callee.name : callee) ?? "")) {
      return { name: this.holders.get(node.pos), prefix: "", certain: true };
    }
    if (!ts.isPropertyAccessExpression(callee)) return undefined;
    const method = callee.name.text;
    if (!VERBS.has(method) && !/^(basePath|route|use|on|onError|notFound)$/.test(method)) return undefined;
    const inner = this.receiver(callee.expression);
    const url = stringOf(node.arguments?.[0]);
    if (!inner || url === undefined) return inner;
    return method === "basePath" ? { ...inner, prefix: inner.prefix + url } : { ...inner, lastUrl: url };
  }

  private readCall({ expression: callee, arguments: given }: TS.CallExpression): void {
    if (!ts.isPropertyAccessExpression(callee)) return;
    const verb = callee.name.text;
    const mounting = verb === "use" || verb === "route";
    const last = given.at(-1);
    if (!last || (!VERBS.has(verb) && !mounting && verb !== "on") || stringOf(last) !== undefined) return;
    const receiver = this.receiver(callee.expression);
    if (!receiver) return;
    const value = unwrap(last);
    // `axios.post("/a", body)` has the same shape, so an unknown receiver needs a router's name.
    if (!receiver.certain && (!ROUTER_NAME.test(receiver.name ?? "") || ts.isObjectLiteralExpression(value))) return;
    const typed = urlsOf(given[verb === "on" ? 1 : 0]);
    const implied = mounting ? ["/"] : verb !== "on" && receiver.lastUrl ? [receiver.lastUrl] : [];
    const required = ts.isCallExpression(value) && dottedName(value.expression) === "require";
    const handler = required ? `require:${stringOf(value.arguments[0])}` : dottedName(value);
    if (mounting && (!handler || isFunctionValue(value))) return;
    const line = this.lineOf(callee.name.getStart(this.source));
    for (const url of typed.length > 0 ? typed : implied) {
      if (!/^[/*]/.test(url) && !(receiver.certain && verb !== "on")) continue;
      for (const method of verb === "on" ? urlsOf(given[0]) : [verb]) {
        this.endpoints.push({
          method: method.toUpperCase(),
          url: `${receiver.prefix}/${url}`,
          line,
          router: receiver.name ?? "",
          ...(mounting ? { mounts: handler } : { handler }),
        });
      }
    }
  }
}
