// Finds the uses of a declaration, and the calls it makes.
import { uniqueBy } from "../../../platform/order.js";
import { containerOf, type Call, type CallFinder, type Declared, type Use } from "../../calls.js";
import type { CodeIndex } from "../../model.js";
import { ts, type TS } from "../syntax/compiler.js";
import { byScope } from "./by-scope.js";
import { byType } from "./by-type.js";
import { Code } from "./code.js";
import { callsThroughObject, heldBehind } from "./held.js";
import { accessOf, invokedName, nodeAt, useKindOf } from "./nodes.js";
import { implicitlyImported } from "./receivers.js";

export class Finder implements CallFinder {
  private readonly code: Code;

  constructor(private readonly index: CodeIndex) {
    this.code = new Code(index);
  }

  close(): void {
    this.code.checkers.close();
  }

  usesOf(target: Declared): Use[] {
    const { kind, container, local } = target.declaration;
    if (kind === "constructor") {
      const owner = containerOf(this.index, target);
      return owner ? this.usesOf(owner).filter((use) => use.kind !== "import" && use.kind !== "type") : [];
    }
    const { imports = [], exports = [], traits } = this.index.files.get(target.path) ?? {};
    const isMember = kind === "method" || kind === "property";
    const isScript = exports.length === 0 && imports.every((item) => item.kind === "dynamic");
    const isGlobal = !local && (isScript || (traits?.ambient && !target.declaration.exported));
    const uses = isMember || isGlobal || (container && !local) ? byType(this.code, target) : byScope(this.code, target);
    const held =
      kind === "function" || kind === "class" || kind === "variable" ? this.throughObjects(uses, target) : [];
    return uniqueBy([...uses, ...held], (use) => `${use.path}:${use.line}:${use.offset}`);
  }

  callsOf({ path, declaration }: Declared): Call[] {
    const calls: Call[] = [];
    const visit = (node: TS.Node): void => {
      if (node.end <= declaration.offset || node.pos >= declaration.endOffset) return;
      const name =
        node.kind === ts.SyntaxKind.SuperKeyword && ts.isCallExpression(node.parent) ? node : invokedName(node);
      const [callee] = name ? this.calleesOf(path, name) : [];
      const use = callee && this.code.use(path, node, useKindOf(node) ?? "call");
      if (use) calls.push({ ...use, to: callee.path, toOffset: callee.declaration.offset });
      ts.forEachChild(node, visit);
    };
    const source = this.code.checkers.source(path);
    if (source) visit(source);
    return calls;
  }

  private calleesOf(path: string, name: TS.Node): Declared[] {
    const meant = this.code.meaningOf(name);
    if (meant.length === 0 && !accessOf(name)) return implicitlyImported(this.index, path, name.getText());
    const declared = (nodes: TS.Node[]): Declared[] => nodes.flatMap((node) => this.code.declared(node) ?? []);
    const [callee] = declared(meant);
    if (!callee || callee.declaration.kind === "variable")
      return [...declared(heldBehind(this.code, name)), ...declared(meant)];
    return callee.path.includes(".d.") ? [...this.code.twinsOf(callee), callee] : [callee];
  }

  private throughObjects(uses: Use[], { declaration }: Declared): Use[] {
    return uses.flatMap(({ path, offset, kind }) => {
      const source = kind === "reference" && offset > 0 ? this.code.checkers.source(path) : undefined;
      const name = source && nodeAt(source, offset);
      // A variable under another key is nearly always data.
      if (
        !name ||
        name === source ||
        (declaration.kind === "variable" && !ts.isShorthandPropertyAssignment(name.parent))
      )
        return [];
      const calls = callsThroughObject(this.code, name);
      return calls.map(({ path: caller, node, via }) => ({
        ...this.code.use(caller, node, useKindOf(node) ?? "call"),
        via,
      }));
    });
  }
}
