// A file's declarations, each with what holds it.
import type { Node } from "web-tree-sitter";
import { qualifiedName, type Declaration } from "../model.js";
import type { Declaring, Grammar } from "./grammar.js";
import { lineOf } from "./nodes.js";
import { parseType } from "./written-type.js";

export interface Entity extends Declaring {
  node: Node;
  declaration: Declaration;
  parent?: Entity;
  children: Entity[];
}

export const runs = ({ kind }: Pick<Declaring, "kind">): boolean => /^(function|method|constructor)$/.test(kind);
export const isType = ({ kind }: Pick<Declaring, "kind">): boolean => /^(class|interface|enum|type)$/.test(kind);

function containerIn(parent: Entity | undefined): string | undefined {
  return parent?.isAnonymous ? parent.declaration.container : parent && qualifiedName(parent.declaration);
}

function entityOf({ kindNames }: Grammar, found: Declaring, node: Node, parent: Entity | undefined): Entity {
  const { name, owner, isPrivate, parameters, isOfInstance } = found;
  const isMember = owner !== undefined || (!!parent && isType(parent));
  const kind =
    isMember && found.kind === "function" ? "method" : isMember && found.kind === "variable" ? "property" : found.kind;
  const local = !!parent && (runs(parent) || !!parent.isGetter || !!parent.isAnonymous || !!parent.declaration.local);
  const ownerName = owner === undefined ? undefined : (parseType(owner).path.at(-1) ?? owner);
  const declaration: Declaration = {
    name: name.text,
    kind,
    kindName: kindNames?.[node.type] ?? kindNames?.[kind],
    exported: !isPrivate && !local && (parent?.declaration.exported ?? true),
    container: [containerIn(parent), ownerName].filter(Boolean).join(".") || undefined,
    local: local || undefined,
    line: lineOf(name),
    endLine: node.endPosition.row + Number(node.endPosition.column > 0),
    offset: name.startIndex,
    // What a method assigns to a field is still that method's code.
    endOffset: isOfInstance ? name.endIndex : node.endIndex,
    parameters,
  };
  return { ...found, kind, node, declaration, parent, children: [] };
}

/** In source order. A function's variables are none. */
export function entitiesOf(grammar: Grammar, root: Node): Entity[] {
  const all: Entity[] = [];
  const open: Entity[] = [];
  for (const node of root.descendantsOfType(Object.keys(grammar.declarations))) {
    const { startIndex } = node;
    while ((open.at(-1)?.node.endIndex ?? Infinity) <= startIndex) open.pop();
    const holder = open.at(-1);
    for (const found of [grammar.declarations[node.type]?.(node)].flat()) {
      if (!found || found.name.isMissing) continue;
      const parent = found.isOfInstance ? holder?.parent : holder;
      const isValue = found.kind === "variable";
      if (found.isOfInstance ? !parent || !isType(parent) : isValue && parent && (runs(parent) || parent.isGetter))
        continue;
      const entity = entityOf(grammar, found, found.node ?? node, parent);
      parent?.children.push(entity);
      all.push(entity);
      if (!isValue) open.push(entity);
    }
  }
  return all;
}

/** Those that the index lists. A variable that is assigned again, or a property's setter, is the first one still. */
export function listedAmong(entities: Entity[]): Entity[] {
  const values = new Set<string>();
  return entities.filter(({ isAnonymous, kind, declaration }) => {
    if (kind !== "variable" && kind !== "property") return !isAnonymous;
    const known = values.size;
    return values.add(qualifiedName(declaration)).size > known;
  });
}
