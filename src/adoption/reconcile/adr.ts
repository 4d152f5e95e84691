import { NOT_IN_FORCE } from "../../context/decision-status.js";
import { headingKey } from "../../context/headings.js";
import { headingText } from "../../context/syntax/document.js";
import { sourceOf, startLine } from "../../context/syntax/markdown.js";
import { frontField, modulesNamedIn, passagesOf, type Adapter, type ForeignDoc, type Passage } from "./adapter.js";

const FOLDER = /(^|\/)(adrs?|decisions|decision-records|architecture-decisions)\//i;
const NOT_A_RECORD = /(^|\/)(readme|index|[^/]*template[^/]*)\.md$/i;

/** A field as records give it: a front matter key, each passage of a section, a `Name: value` line or a table row. */
function valuesOf(doc: ForeignDoc, passages: Passage[], name: string): string[] {
  const key = frontField(doc, name);
  if (key) return [key];
  const section = passages.filter(({ heading, isCode }) => !isCode && headingKey(heading) === name);
  if (section.length > 0) return section.map(({ text }) => text);
  return new RegExp(`^[-*_| ]{0,6}${name}[*_ ]{0,20}[:|][*_ ]{0,4}(.+)`, "im").exec(doc.body)?.slice(1) ?? [];
}

/** A later status is often added below the first, or beside it once that is struck out. */
function isInForce(statuses: string[]): boolean {
  const latest = statuses
    .map((status) => status.replace(/~~[^~]*~~/g, ""))
    .findLast((status) => NOT_IN_FORCE.test(status) || /^\W*(accepted|approved)/i.test(status));
  return !NOT_IN_FORCE.test(latest ?? "");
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
    const passages = passagesOf(doc);
    if (!written || NOT_A_RECORD.test(doc.path) || !isInForce(valuesOf(doc, passages, "status"))) return [];
    const title = written.replace(/^(ADR[- ]?\d+\s*[.:：–—-]?|\d+\s*[.:：–—-])\s*(?=\S)/i, "");
    const prose = passages.find(
      ({ text, isCode, heading: above }) =>
        !isCode && !/^\W*(status|date|deciders)\b/i.test(text) && !/^status$/i.test(above),
    );
    const decided = textBelow(doc, /^(decisions?( outcome)?|决策|决定)$/i) || prose?.text;
    // A candidate is known by its text, and two records can give one answer to different questions.
    const text = decided ? `${title}\n${decided}` : title;
    const date = /\d{4}-\d{2}-\d{2}/.exec(valuesOf(doc, passages, "date")[0] ?? doc.path)?.[0];
    const modules = modulesNamedIn(text, context);
    return [{ change: { kind: "decision", title, text, date, modules }, line: heading ? startLine(heading) : 1 }];
  },
};
