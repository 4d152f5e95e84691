import { memoize } from "../../../platform/memo.js";
import { lineFinder } from "../../../platform/text.js";
import type { Declared, Use, UseKind } from "../../calls.js";
import { qualifiedName, type CodeIndex } from "../../model.js";
import { ts, type TS } from "../syntax/compiler.js";
import { Checkers } from "./checker.js";
import { twinsOf } from "./importers.js";
import { nodeAt, offsetOf } from "./nodes.js";
import { declarationsOf, inheritedBy, symbolAt } from "./symbols.js";

/** The index and the compiler's syntax trees, and the way from either to the other. */
export class Code {
  readonly checkers: Checkers;
  readonly inheritedBy = memoize((member: TS.Node) => inheritedBy(this.checkers.types, member));
  readonly meaningOf = memoize((name: TS.Node) =>
    declarationsOf(this.checkers.types, symbolAt(this.checkers.types, name)),
  );
  private readonly lineFinderOf = memoize((source: TS.SourceFile) => lineFinder(source.text));
  private readonly twinFilesOf = memoize((path: string) => twinsOf(this.index, path));

  constructor(readonly index: CodeIndex) {
    this.checkers = new Checkers(index);
  }

  /** The same declaration in each file that an import of its own stands for too. */
  twinsOf({ path, declaration }: Declared): Declared[] {
    return this.twinFilesOf(path).flatMap((twin) => {
      const same = this.index.files
        .get(twin)
        ?.declarations.find((one) => qualifiedName(one) === qualifiedName(declaration));
      return same ? { path: twin, declaration: same } : [];
    });
  }

  /** The syntax of an indexed declaration, with its overloads. */
  nodesOf({ path, declaration }: Declared): TS.Node[] {
    const source = this.checkers.source(path);
    const name = source && nodeAt(source, declaration.offset);
    if (!name || name === source) return [];
    const own = ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isModifier(name) ? name.parent : name;
    return [own, ...this.meaningOf(name).filter((node) => this.declared(node)?.declaration === declaration)];
  }

  declared(node: TS.Node): Declared | undefined {
    const path = this.checkers.pathOf(node);
    if (!path) return undefined;
    const offset = offsetOf(node);
    const declaration = this.index.files.get(path)?.declarations.find((each) => each.offset === offset);
    return declaration && { path, declaration };
  }

  lineOf(node: TS.Node, offset: number): number {
    return this.lineFinderOf(node.getSourceFile())(offset);
  }

  use(path: string, name: TS.Node, kind: UseKind): Use {
    const offset = name.getStart();
    return { path, line: this.lineOf(name, offset), offset, kind };
  }
}
