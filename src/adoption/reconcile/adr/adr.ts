import type { RootContent } from "mdast";
import { headingText } from "../../../context/syntax/document.js";
import { endLine, sourceOf, startLine } from "../../../context/syntax/markdown.js";
import { frontField, modulesNamedIn, passagesOf, type Adapter, type ForeignDoc } from "../adapter.js";
import { relinker } from "../links.js";
import { recordAsMarkdown } from "./markup.js";
import { whyNotInForce } from "./status.js";

const FOLDER = /(^|\/)(adrs?|decisions|(architecture[-_])?decision[-_](records|log)|architecture[-_]decisions)\//i;
const NOT_A_RECORD = /(^|\/)(readme|_?index|toc|[^/]*template[^/]*)\.\w+$/i;
/** In these languages a status would have been found, so a record that has none is in force. */
const PLAIN_DECISION = /^[\d. ]*((the )?decisions?( outcome| made)?|决策|决定):?$/i;
const DECISION = /^[\d. ]*(entscheidung|décision|decisi[oó]ne?|decisão|besluit|решение|決定(事項)?|決策|결정):?$/i;
const FIELD = /^\W*(status|date|deciders|authors?)\b/i;

/** The paragraphs and lists between a heading and the next, or the first subsection's if there are none. */
function blocksBelow({ tree }: ForeignDoc, heading: RegExp): RootContent[] {
  const start = tree.children.findIndex(
    (node, at) => node.type === "heading" && at > 0 && heading.test(headingText(node)),
  );
  const rest = start < 0 ? [] : tree.children.slice(start + 1);
  const end = rest.findIndex((node, at) => at > 0 && node.type === "heading");
  return rest.slice(0, end < 0 ? undefined : end).filter(({ type }) => ["paragraph", "list"].includes(type));
}

function dateOf(doc: ForeignDoc): string | undefined {
  const stated = frontField(doc, "date") ?? /^[-*_|# ]{0,6}date\b[*_:| \n]{1,24}(.+)/im.exec(doc.body)?.[1];
  return /\d{4}-\d{2}-\d{2}/.exec(stated ?? doc.path)?.[0];
}

/** A folder of decision records. Those in force become decisions, in their own words and with their own dates. */
export const adrAdapter: Adapter = {
  usual: FOLDER,
  formats: /\.(md[cx]?|markdown|rst|a(scii)?doc)$/i,
  asMarkdown: recordAsMarkdown,
  read(doc, { root, context }) {
    if (NOT_A_RECORD.test(doc.path)) return [];
    const heading = doc.tree.children.find((node) => node.type === "heading");
    const written = frontField(doc, "title") ?? (heading && headingText(heading));
    const plain = blocksBelow(doc, PLAIN_DECISION);
    const reason = whyNotInForce(doc, plain.length > 0);
    if (reason || !written) return [{ line: heading ? startLine(heading) : 1, reason: reason ?? "it has no title" }];
    const title = written.replace(/^(ADR[- ]?\d+\s*[.:：–—-]?|\d+\s*[.:：–—-]|0\d+ )\s*(?=\S)/i, "");
    const blocks = plain.length > 0 ? plain : blocksBelow(doc, DECISION);
    const prose = passagesOf(doc).find(
      ({ text, isCode, heading: above }) => !isCode && !FIELD.test(text) && !FIELD.test(above),
    );
    const decided = blocks.map((node) => sourceOf(doc.body, node)).join("\n\n") || prose?.text;
    // A candidate is known by its text, and two records can give one answer to different questions.
    const text = decided ? `${title}\n${relinker(doc, root)(decided)}` : title;
    const modules = modulesNamedIn(text, context);
    const line = blocks[0] ? startLine(blocks[0]) : (prose?.line ?? (heading ? startLine(heading) : 1));
    const change = { kind: "decision", title, text, date: dateOf(doc), modules } as const;
    const isAboutRecords = /\b(record|use)\b.*\bdecision(s| records)\b/i.test(title);
    const confidence = isAboutRecords ? 0.2 : blocks.length === 0 ? 0.4 : text.includes("`") ? 0.7 : 0.6;
    return [{ change, line, endLine: blocks[0] ? endLine(blocks[0]) : line, confidence }];
  },
};
