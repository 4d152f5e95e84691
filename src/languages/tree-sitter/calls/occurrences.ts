// Where a name is written in a file.
import type { Node } from "web-tree-sitter";
import type { Use } from "../../calls.js";
import { lineOf } from "../nodes.js";
import type { Source } from "./sources.js";

const NAME = /(identifier|^name|^constant)$/;

export function occurrences({ text, root }: Source, name: string): Node[] {
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}_])${name.replace(/[^\p{L}\p{N}_]/gu, (sign) => `[${sign.replace(/[\\\]^]/, "\\$&")}]`)}(?![\\p{L}\\p{N}_])`,
    "gu",
  );
  const nodes = [...text.matchAll(pattern)].map(({ index }) => root.descendantForIndex(index, index + name.length));
  return nodes.filter((node): node is Node => !!node && NAME.test(node.type) && node.text === name);
}

export const isDeclaring = ({ members }: Source, { startIndex }: Node): boolean =>
  members.some((one) => one.declaration.offset === startIndex && !one.isAnonymous);
export const placeOf = ({ path }: Source, node: Node): Pick<Use, "path" | "line" | "offset"> => ({
  path,
  line: lineOf(node),
  offset: node.startIndex,
});
export const isBeforeArguments = ({ text }: Source, { endIndex }: Node): boolean =>
  /^!?\s*(::)?(<[^()\n]*>)?\(/.test(text.slice(endIndex, endIndex + 80));
