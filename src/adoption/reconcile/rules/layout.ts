// A model reads a rule file however it is laid out, so many are only roughly Markdown. No line moves here.
import { findManagedBlock } from "../../../context/syntax/managed-block.js";
import { splice } from "../../../platform/text.js";

const ITEM = /^(\s*)(?:[-*+]|\d{1,3}[.)])\s/;
const LABEL = /^[^\p{Ll}\s#>|<`*+•◦▪-](?:\S*\s){0,5}\S*(?<![.!?,;:：。`]|[.!?:：]\*\*)$/u;
const TAG = /^\s*<(\/?)([a-z][\w-]*)((?:\s[^<>]*)?)>\s*$/i;
const HTML = /^(details|summary|div|p|br|img|a|table|t[rdh]|ul|ol|li|center|picture|source)$/i;

function withoutOwnBlock(text: string, path: string): string {
  const block = findManagedBlock(text, path);
  return block ? splice(text, block.start, block.end, text.slice(block.start, block.end).replace(/.+/g, "")) : text;
}

/** `<forbidden>` and `<important if="…">` stand over rules as a heading does. */
function tagAsHeading([, closing, name = "", attributes = ""]: RegExpExecArray): string {
  if (HTML.test(name)) return "";
  const condition = /\b(if|when)="([^"]*)"/.exec(attributes)?.slice(1).join(" ");
  return closing ? "######" : `###### ${condition ?? name.replace(/[_-]/g, " ")}`;
}

const indentOf = (line: string): number => line.search(/\S|$/);

/** Makes lists of indented blocks and of other bullets, lead-ins of bare labels, and headings of tags. */
export function asPlainMarkdown(text: string, path: string): string {
  const lines = withoutOwnBlock(text, path)
    .split("\n")
    .map((line) => line.replace(/^[ \t]+/, (space) => space.replaceAll("\t", "    ")));
  let [fence, shift, isInList] = ["", 0, false];
  return lines
    .map((written, at) => {
      const mark = /^\s*(?:[-*+] )?(`{3,}(?!.*`)|~{3,})/.exec(written)?.[1];
      if (written.trim()) shift = Math.min(shift, indentOf(written));
      if (fence || mark) {
        fence = !fence ? (mark ?? "") : mark?.startsWith(fence) ? "" : fence;
        return written.slice(shift);
      }
      const tag = TAG.exec(written);
      if (tag) isInList = false;
      if (tag) return tagAsHeading(tag);
      const [above = "", next = "", afterBlank = ""] = [lines[at - 1], lines[at + 1], lines[at + 2]];
      const below = ITEM.exec(next.trim() ? next : afterBlank);
      const standsApart =
        !above.trim() || (indentOf(written) === 0 && ITEM.test(above) && /^[\p{Lu}\p{So}]/u.test(written));
      const isLabel = standsApart && !ITEM.test(written) && LABEL.test(written.trim()) && !!below;
      const opensBlock = isLabel ? below[1]?.length === indentOf(written) : !isInList && ITEM.test(written);
      if (opensBlock) shift = indentOf(written);
      const line = isLabel
        ? written.slice(shift)
        : written.slice(shift).replace(/^(\s*)(?:[•◦▪]\s*|(?=[✅❌🚫⛔✓✗].*[^:*\s]\s*$))/u, "$1- ");
      if (line.trim()) isInList = ITEM.test(line) || (isInList && (indentOf(line) > 0 || !!above.trim()));
      return isLabel ? `${line.trimEnd()}:` : line;
    })
    .join("\n");
}
