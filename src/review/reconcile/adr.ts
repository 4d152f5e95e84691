import { headingText } from "../../context/syntax/document.js";
import { sourceOf, startLine } from "../../context/syntax/markdown.js";
import { frontField, modulesNamedIn, passagesOf, type Adapter, type ForeignDoc } from "./adapter.js";

const FOLDER = /(^|\/)(adrs?|decisions|decision-records|architecture-decisions)\//i;
const NOT_A_RECORD = /(^|\/)(readme|index|[^/]*template[^/]*)\.md$/i;
const NOT_IN_FORCE =
  /^\W*(superseded|replaced|rejected|deprecated|obsolete|withdrawn|proposed|draft|已?废弃|已?取代|提议)/i;

/** A field as Nygard's form, MADR or front matter gives it: a section, a `Name: value` line, or a key. */
function fieldOf(doc: ForeignDoc, name: string): string | undefined {
  const section = passagesOf(doc).find(({ heading }) => heading.toLowerCase() === name)?.text;
  const line = new RegExp(`^[-*_ ]{0,6}${name}[*_]{0,2}:[*_ ]{0,4}(.+)`, "im").exec(doc.body)?.[1];
  return frontField(doc, name) ?? section ?? line;
}

/** The blocks between a heading and the next one of any level. */
function textBelow({ tree, body }: ForeignDoc, heading: RegExp): string {
  const start = tree.children.findIndex(
    (node) => node.type === "heading" && node.depth > 1 && heading.test(headingText(node)),
  );
  const rest = start < 0 ? [] : tree.children.slice(start + 1);
  const end = rest.findIndex((node, at) => at > 0 && node.type === "heading");
  const blocks = rest.slice(0, end < 0 ? undefined : end).filter(({ type }) => ["paragraph", "list"].includes(type));
  return blocks.map((node) => sourceOf(body, node)).join("\n\n");
}

/** A folder of decision records. Those in force become decisions, in their own words and with their own dates. */
export const adrAdapter: Adapter = {
  usual: FOLDER,
  read(doc, context) {
    const heading = doc.tree.children.find((node) => node.type === "heading");
    const written = frontField(doc, "title") ?? (heading && headingText(heading));
    if (!written || NOT_A_RECORD.test(doc.path) || NOT_IN_FORCE.test(fieldOf(doc, "status") ?? "")) return [];
    const title = written.replace(/^(ADR[- ]?\d+\s*[.:：–—-]?|\d+\s*[.:：–—-])\s*(?=\S)/i, "");
    const prose = passagesOf(doc).find(
      ({ text, isCode, heading: above }) =>
        !isCode && !/^\W*(status|date|deciders)\b/i.test(text) && !/^status$/i.test(above),
    );
    const text = textBelow(doc, /^(decisions?( outcome)?|决策|决定)$/i) || (prose?.text ?? title);
    const date = /\d{4}-\d{2}-\d{2}/.exec(fieldOf(doc, "date") ?? doc.path)?.[0];
    const modules = modulesNamedIn(`${title}\n${text}`, context);
    return [{ change: { kind: "decision", title, text, date, modules }, line: heading ? startLine(heading) : 1 }];
  },
};
