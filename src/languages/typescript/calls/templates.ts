import { readText } from "../../../platform/files.js";
import { lineFinder } from "../../../platform/text.js";
import type { Use } from "../../calls.js";

/** Where a Vue file's template names something that its script declares or imports: as a tag, or in an expression. */
export function templateUses(root: string, path: string, name: string): Use[] {
  const text = readText(`${root}/${path}`) ?? "";
  const [start, end] = [text.search(/^<template\b/m), text.lastIndexOf("</template>")];
  if (start < 0 || !/^[\w$]+$/.test(name)) return [];
  const template = text.slice(start, end).replace(/<!--[^]*?-->/g, (comment) => " ".repeat(comment.length));
  const lineOf = lineFinder(text);
  const use = (at: number, kind: Use["kind"]): Use => ({ path, line: lineOf(start + at), offset: start + at, kind });
  const tags = [name, name.replace(/\B[A-Z]/g, "-$&").toLowerCase()].filter((tag) => /[A-Z-]/.test(tag));
  const expressions = [...template.matchAll(/\{\{[^]*?\}\}|(?<=\s(?:[:@#]|v-)[^\s=]*=)("[^"]*"|'[^']*')/g)];
  return [
    ...[...template.matchAll(/<([\w-]+)/g)].flatMap((tag) =>
      tags.includes(tag[1] ?? "") ? use(tag.index, "jsx") : [],
    ),
    ...expressions.flatMap(({ 0: code, index }) =>
      [...code.matchAll(/(?<![\w$.])([\w$]+)(\s*\()?/g)]
        .filter((word) => word[1] === name)
        .map((word) => use(index + word.index, word[2] ? "call" : "reference")),
    ),
  ];
}
