// What a rule file names: in backticks, links, plain prose, shell blocks, drawn trees and its front matter.
import type { Code, Nodes } from "mdast";
import { startLine, endLine, walk, sourceOf } from "../../context/syntax/markdown.js";
import { uniqueBy } from "../../platform/order.js";
import { importsIn } from "../../platform/rule-imports.js";
import { lineAt, oneLine } from "../../platform/text.js";
import { parseForeignDoc, type ForeignDoc } from "../reconcile/adapter.js";
import { folderOf, scopeOfFile } from "../reconcile/rules/files.js";
import { asPlainMarkdown } from "../reconcile/rules/layout.js";
import { drawnIn } from "./drawings.js";
import { excusesAllBelow, isExcused } from "./excuses.js";
import type { Listing } from "./listing.js";
import type { Claim } from "./model.js";
import { asPath, linked, namedIn, type Named } from "./words.js";

type Placed = Named & Pick<Claim, "line" | "isExcused">;

const SHELL = /^(|bash|sh|shell|zsh|console|fish|powershell|text|txt|plaintext)$/i;
const BARE_PATH = /(?<![\w/:.@~<>{}$*-])(?:[\w.-]+\/)+[\w.-]*\w\.[a-z]\w{0,5}(?![\w/<{*])/g;
/** `.env.example` is a real file. */
const PLACEHOLDER = /(^|[/_.-])(foo|bar|baz|xxx+|your|my|path\/to|(?<!\.)example|name)([/_.-]|$)|\.\.\./i;

/** Code in a fence is an example. The commands of a shell block, and a drawing of folders, are not. */
function namedInBlock(block: Code, today: Listing): Placed[] {
  if (!SHELL.test(block.lang ?? "")) return [];
  const lines = block.value.split("\n");
  const first = startLine(block) + Number(endLine(block) - startLine(block) >= lines.length);
  const drawn = drawnIn(lines, today);
  if (drawn)
    return drawn.flatMap(({ path, at, remark }) =>
      asPath(path).map((one) => ({
        ...one,
        isDrawn: true,
        line: first + at,
        isExcused: isExcused("path", "", remark),
      })),
    );
  let isExcusedByRemark = false;
  return lines.flatMap((line, at) => {
    const [, command = "", comment = ""] = /^\s*(?:\$ )?(.*?)(?:(?:^|\s)#(.*))?$/.exec(line) ?? [];
    const isExcusedLine = excusesAllBelow(comment);
    if (!command.trim()) isExcusedByRemark = isExcusedLine;
    const named = namedIn(command.trim()).filter(
      ({ kind, word }) => kind !== "symbol" && (kind !== "path" || word.includes("/")),
    );
    return named.map((one) => ({ ...one, line: first + at, isExcused: isExcusedByRemark || isExcusedLine }));
  });
}

function namedInProse({ body }: ForeignDoc, block: Nodes): Placed[] {
  const offsetOf = (node: Nodes, side: "start" | "end"): number => node.position?.[side].offset ?? 0;
  const inLinks = new Set([...walk(block)].flatMap((node) => ("url" in node ? [...walk(node)].slice(1) : [])));
  return [...walk(block)].flatMap((node) => {
    const [from, to] = [offsetOf(node, "start"), offsetOf(node, "end")];
    const placed = (named: Named[], start: number, end: number): Placed[] => {
      const [before, after] = [body.slice(offsetOf(block, "start"), start), body.slice(end, offsetOf(block, "end"))];
      const line = startLine(node) + lineAt(body.slice(from, to), start - from) - 1;
      return named.map((one) => ({ ...one, line, isExcused: isExcused(one.kind, before, after) }));
    };
    // A link is meant to be followed, whatever its sentence says.
    if ("url" in node) return linked(node.url).map((one) => ({ ...one, line: startLine(node) }));
    if (node.type === "inlineCode") {
      const named = namedIn(oneLine(node.value)).filter(({ kind }) => kind !== "path" || !inLinks.has(node));
      return placed(named, from, to);
    }
    if (node.type !== "text" || inLinks.has(node)) return [];
    return [...body.slice(from, to).matchAll(BARE_PATH)].flatMap(({ 0: word, index }) =>
      placed(asPath(word), from + index, from + index + word.length),
    );
  });
}

function namedInBody(doc: ForeignDoc, today: Listing): Placed[] {
  let isExcusedSection = false;
  const visit = (node: Nodes, isExcusedByLead: boolean): Placed[] => {
    if (node.type === "heading") isExcusedSection = excusesAllBelow(sourceOf(doc.body, node));
    const isExcusedBlock = isExcusedSection || isExcusedByLead;
    const inBlock = (one: Placed): Placed =>
      isExcusedBlock && one.kind !== "link" ? { ...one, isExcused: true } : one;
    if (node.type === "code") return namedInBlock(node, today).map(inBlock);
    if (["paragraph", "heading", "tableRow", "definition"].includes(node.type))
      return namedInProse(doc, node).map(inBlock);
    const children: Nodes[] = "children" in node ? node.children : [];
    return children.flatMap((child, at) => {
      const above = children[at - 1];
      const intro = above?.type === "paragraph" ? (sourceOf(doc.body, above).split("\n").at(-1) ?? "") : "";
      return visit(child, isExcusedByLead || (/[:：]\**$/.test(intro) && excusesAllBelow(intro)));
    });
  };
  return visit(doc.tree, false);
}

export function claimsIn(text: string, path: string, today: Listing): Claim[] {
  const doc = parseForeignDoc({ asMarkdown: asPlainMarkdown }, text, path, { inline: true });
  const folder = folderOf(path);
  const lineOf = (word: string): number => lineAt(text, Math.max(0, text.indexOf(word)));
  const scopes = scopeOfFile(doc)
    .appliesTo.map((glob) => (folder === "." ? glob : glob.slice(folder.length + 1)))
    .filter((word) => word && doc.header.includes(word))
    .map((word) => ({ kind: "scope" as const, word, line: lineOf(word) }));
  const imports = importsIn(doc.body, "").map((word) => ({ kind: "path" as const, word, line: lineOf(`@${word}`) }));
  const named: Placed[] = [...scopes, ...imports, ...namedInBody(doc, today)];
  const lines = text.split("\n");
  const claims = named
    .map((one) => ({ ...one, isExcused: one.isExcused || PLACEHOLDER.test(one.word) }))
    .map((one): Claim => ({ ...one, path, folder, text: lines[one.line - 1] ?? "" }))
    .sort((a, b) => a.line - b.line || Number(a.isExcused) - Number(b.isExcused));
  return uniqueBy(claims, ({ kind, word, line }) => `${kind} ${line} ${word}`);
}
