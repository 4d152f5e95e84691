// What a file declares and imports, by the shapes that most languages share. A parser would be exact for one of them.
import path from "node:path";
import { readBytes, statOf } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { unique } from "../../platform/order.js";
import { decodeText } from "../../platform/text.js";
import { isUnreadable } from "./kinds.js";

const DECLARATIONS = [
  /^[ \t]*(?:[a-z]+(?:\(\w+\))? ){0,4}(?:function\*?|class|interface|enum|struct|trait|def|defp|defmodule|fn|fun|func(?: \([^)\n]*\))?|module|object|protocol|record|type(?= \w+ *[=<{a-z])) +(?:self\.)?([A-Za-z_$][\w$]*)/gm,
  /^(?:export |pub )?(?:const|let|var|val|static) ([A-Za-z_$][\w$]*)/gm,
  /^([A-Z][A-Z\d_]+) *[:=]/gm,
  // Functions held in a variable or property.
  /^[ \t]+(?:[a-z]+ ){0,3}#?([A-Za-z_$][\w$]*)(?: =|:) (?:async )?(?:function\b|\((?:[^()\n]*\)(?::[^=\n]*)? =>|$))/gm,
  // Methods, and functions that open with their type.
  /^[ \t]*(?:(?!return|new|else|await|throw|yield)[\w<>[\],*&:]+ ){0,5}[*#]?([A-Za-z_$][\w$]*)(?:<[^>\n]*>)?\([^()\n;'"]*\)(?::[^;=\n]*| const| throws [\w, ]+)? ?\{$/gm,
];
const CONTROL = /^(if|for|while|switch|catch|function|constructor|return|with)$/;
const IMPORTS =
  /\b(?:from|import|require|require_relative|include)[ (]+["']([^"'\s]+)["']|^[ \t]*(?:from|import|use) ([\w.:]+)(?:;| import | as |$)/gm;
const LONGEST_LINE = /^.{1000,}$/gm;

/** A file's text without minified lines, or undefined if it is binary, too large or gone. */
export function readSource(root: string, file: string): string | undefined {
  const absolute = path.join(root, file);
  if (isUnreadable(file) || (statOf(absolute)?.size ?? 0) > LIMITS.sourceFile) return undefined;
  let text: string;
  try {
    text = decodeText(readBytes(absolute) ?? Buffer.of(0));
  } catch {
    // One file that may not be read must not hide the others.
    return undefined;
  }
  return text.includes("\0") ? undefined : text.replace(LONGEST_LINE, "");
}

/** Declared names, in the file's order. */
export function symbolsIn(text: string): string[] {
  const found = DECLARATIONS.flatMap((shape) => [...text.matchAll(shape)]).sort((a, b) => a.index - b.index);
  return unique(found.map((match) => match[1] ?? "")).filter((name) => name.length > 1 && !CONTROL.test(name));
}

/** What the file imports, as paths; `a.b` and `a::b` become `a/b`. */
export function importsIn(text: string): string[] {
  const asPath = (dotted: string): string => {
    const dots = /^\.*/.exec(dotted)?.[0].length ?? 0;
    return (dots > 0 ? `./${"../".repeat(dots - 1)}` : "") + dotted.slice(dots).replace(/\.|::/g, "/");
  };
  return unique([...text.matchAll(IMPORTS)].map(([, quoted, dotted = ""]) => quoted ?? asPath(dotted)));
}
