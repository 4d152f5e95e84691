// The four labelled sub-items of a fact, read and written.
import { unique } from "../../platform/order.js";
import { leavesRoot, normalisePath } from "../../platform/paths.js";
import { oneLine } from "../../platform/text.js";
import type { FactScope } from "../model.js";
import { normaliseSymbol, scopeOf } from "../scope.js";
import { codeSpan, escapeBlock, listItem, unescapeBlock } from "./escape.js";
import { splitList } from "./fields.js";

type Key = keyof FactScope;

const LABELS: Record<Key, [written: string, read: RegExp]> = {
  appliesTo: ["Applies to", /^(applies[ _-]to|适用于|适用范围)$/i],
  symbols: ["Symbols", /^(symbols?|符号)$/i],
  when: ["When", /^(when|时机)$/i],
  source: ["Source", /^(sources?|来源)$/i],
};
const KEYS = Object.keys(LABELS) as Key[];

/** A sub-item at the first level: its label, any backslashes that escape it, and its value with the lines below. */
const LABELLED = /^( {0,3}(?:[-*+]|\d{1,9}[.)])[ \t]+[*_]{0,2}([^\s:：*_\\][^\n:：*\\]{0,12}?)[*_]{0,2})(\\*)([:：])/;
const CODE_SPAN = /(`+)(?!`)([^]+?)(?<!`)\1(?!`)/g;
const BETWEEN = /^(\s|[,;，、；&.*+-]|and|or|和)*$/;

function keyOf(label = ""): Key | undefined {
  return KEYS.find((key) => LABELS[key][1].test(label.trim()));
}

/** The names in a value that is nothing but names. Prose, such as "all public endpoints", gives none. */
function namesIn(value: string, bare: RegExp): string[] | undefined {
  const spans = [...value.matchAll(CODE_SPAN)].map((match) => (match[2] ?? "").trim());
  if (spans.length > 0) return BETWEEN.test(value.replace(CODE_SPAN, "")) ? spans : undefined;
  const words = splitList(value.replace(/^\s*[-+] |\.$/gm, "").replace(/;| and /g, ","));
  return words.length > 0 && words.every((word) => bare.test(word)) ? words : undefined;
}

/** A link, a URL or a route such as `/api/login`. Taken for a path, it would keep the fact from every file. */
const NO_PATH = /\]\(|:\/\/|^\/[^.*]*[^.*/]$/;

function pathsOf(value: string): string[] | undefined {
  const names = namesIn(value, /^\S*([\\/*]|\.\w)\S*$/);
  return names?.some((name) => NO_PATH.test(name)) ? undefined : names?.map(normalisePath);
}

/** Adds a sub-item's value to the scope, if it is one that the label can have. */
function addValue(scope: FactScope, key: Key, value: string): boolean {
  if (key === "when" || key === "source") {
    const words = unescapeBlock(oneLine(value));
    if (words) scope[key] = scope[key] ? `${scope[key]}; ${words}` : words;
    return true;
  }
  const names = key === "symbols" ? namesIn(value, /^[\w$#.:]+(\(\))?$/)?.map(normaliseSymbol) : pathsOf(value);
  if (!names || (key === "appliesTo" && names.some(leavesRoot))) return value.trim() === "";
  scope[key] = unique([...scope[key], ...names]);
  return true;
}

/** Calls `change` on each labelled sub-item outside a code fence, with the deeper lines that belong to it. */
function mapSubItems(text: string, change: (item: string, match: RegExpExecArray, key: Key) => string): string {
  if (!text.includes("\n")) return text;
  let isFenced = false;
  const level = /\n( {0,3})(?:[-*+]|\d{1,9}[.)])[ \t]/.exec(text)?.[1]?.length ?? 0;
  const blockStart = String.raw`\n(?= {0,${level + 1}}(?:[-*+]|\d{1,9}[.)])[ \t]|\x60{3}|~~~|\n\S)`;
  const [first = "", ...blocks] = text.split(new RegExp(blockStart));
  const changed = blocks.map((block) => {
    if (/^\n?(```|~~~)/.test(block)) isFenced = !isFenced;
    const match = isFenced ? null : LABELLED.exec(block);
    const key = keyOf(match?.[2]);
    return match && key ? change(block, match, key) : block;
  });
  return [first, ...changed.filter((block, at) => block || !blocks[at])].join("\n");
}

/** Takes the labelled sub-items out of a fact's Markdown. One that cannot be read as a scope stays in the text. */
export function splitScope(markdown: string): { text: string; scope: FactScope } {
  const scope = scopeOf({});
  const text = mapSubItems(markdown, (item, [whole, label, , slashes = "", colon], key) => {
    const value = item.slice(whole.length);
    if (slashes) return `${label}${slashes.slice(1)}${colon}${value}`;
    return addValue(scope, key, value.replace(/^[*_]{1,2}(?=\s|`)/, "")) ? "" : item;
  });
  return { text: text.trim(), scope };
}

/** A fact as one list item. Where its own text looks like a scope, that stays text. */
export function factMarkdown(text: string, scope: Partial<FactScope> = {}, marker = "-"): string {
  const own = mapSubItems(text.trim(), (item, [, label = ""]) => `${label}\\${item.slice(label.length)}`);
  const indent = " ".repeat(marker.length + 1);
  const subItems = KEYS.flatMap((key) => {
    const value = scope[key] ?? "";
    const written = typeof value === "string" ? escapeBlock(oneLine(value)) : value.map(codeSpan).join(", ");
    return written ? [`${indent}- ${LABELS[key][0]}: ${written}`] : [];
  });
  return [listItem(own, marker), ...subItems].join("\n");
}
