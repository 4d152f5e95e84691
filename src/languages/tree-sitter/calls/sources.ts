// The files that a question has had to parse, each with its declarations and locals.
import type { Node, Tree } from "web-tree-sitter";
import { readSource } from "../../../platform/files.js";
import { groupBy } from "../../../platform/order.js";
import type { CodeIndex, Import } from "../../model.js";
import { entitiesOf, type Entity } from "../entities.js";
import type { Binding, Grammar } from "../grammar.js";

/** A declaration in its file. */
export interface Member extends Entity {
  source: Source;
  parent?: Member;
  children: Member[];
}

export class Source {
  readonly root: Node;
  readonly members: Member[];
  /** By name, those that stand at the top of the file and belong to no type. */
  readonly top: Map<string, Member[]>;
  private locals?: Map<string, Binding[]>;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly imports: Import[],
    readonly tree: Tree,
    private readonly grammar: Grammar,
  ) {
    this.root = tree.rootNode;
    this.members = entitiesOf(grammar, this.root) as Member[];
    for (const member of this.members) member.source = this;
    this.top = groupBy(
      this.members.filter(({ parent, owner }) => !parent && owner === undefined),
      ({ declaration }) => declaration.name,
    );
  }

  get bindings(): Map<string, Binding[]> {
    const rules = this.grammar.calls?.bindings ?? {};
    const all = (): Binding[] =>
      this.root
        .descendantsOfType(Object.keys(rules))
        .flatMap((node) => rules[node.type]?.(node).flatMap((one) => one || []) ?? []);
    return (this.locals ??= groupBy(all(), ({ name }) => name.text));
  }

  /** The innermost function, type or namespace around an offset. */
  holderAt(offset: number): Member | undefined {
    return this.members.findLast(
      ({ node, kind, isGetter }) =>
        node.startIndex <= offset && offset < node.endIndex && (isGetter || !/^(variable|property)$/.test(kind)),
    );
  }
}

export class Sources {
  private readonly opened = new Map<string, Source>();

  constructor(
    readonly index: CodeIndex,
    private readonly grammar: Grammar,
    private readonly parse: (text: string) => Tree,
  ) {}

  open(path: string): Source {
    const known = this.opened.get(path);
    if (known) return known;
    const text = readSource(this.index.root, path) ?? "";
    const tree = this.parse(this.grammar.calls?.expose?.(text, this.parse) ?? text);
    const source = new Source(path, text, this.index.files.get(path)?.imports ?? [], tree, this.grammar);
    this.opened.set(path, source);
    return source;
  }

  close(): void {
    for (const { tree } of this.opened.values()) tree.delete();
    this.opened.clear();
  }
}
