import type { RootContent } from "mdast";
import { isUnspaced } from "../../platform/terms.js";
import { factId } from "../fact-id.js";
import { factKindOf } from "../headings.js";
import type { Context, Fact, VerifyCommand } from "../model.js";
import { headingText, isPlaceholder, partsNamed, partsWhere, type Document, type Part } from "../syntax/document.js";
import { unescapeBlock } from "../syntax/escape.js";
import { itemsWithLeadIns, leadInWords, wordingOf, type LedItem } from "../syntax/lead-ins.js";
import { endLine, startLine } from "../syntax/markdown.js";
import { splitScope } from "../syntax/scope-items.js";

function blocksUnder(doc: Document, names: readonly string[]): RootContent[] {
  const nodes = partsNamed(doc, ...names).flatMap((part) => part.nodes);
  return nodes.flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]));
}

/** A heading under which facts stand, with all its blocks. */
export function factParts(doc: Document): Part[] {
  return partsWhere(doc, (heading) => factKindOf(heading) !== undefined);
}

/** "Never use eval" says something by itself, and "Security" does not. */
function isSentence(heading: string): boolean {
  return !factKindOf(heading) && (heading.split(" ").length > 2 || (isUnspaced(heading) && heading.length > 5));
}

function saysNothing({ node, text }: LedItem): boolean {
  if (node.type === "heading") return !isSentence(text);
  return node.type === "thematicBreak" || node.type === "definition" || isPlaceholder(text);
}

/** Gives a code block to the fact above it, and likewise the scope that stands as a list below a paragraph. */
function joinContinuations(doc: Document, items: LedItem[]): (LedItem & { whole: string })[] {
  const joined: (LedItem & { whole: string })[] = [];
  let above: (typeof joined)[number] | undefined;
  for (const item of items) {
    const isScope =
      above?.node.type === "paragraph" && item.node.type === "listItem" && splitScope(`-\n- ${item.text}`).text === "-";
    if (above && (isScope || item.node.type === "code") && above.headings.join() === item.headings.join()) {
      above.text += `\n${isScope ? "- " : ""}${item.text}`;
      if (!isScope) above.whole += `\n${item.text}`;
      above.endLine = item.endLine;
    } else if (saysNothing(item)) above = undefined;
    else joined.push((above = { ...item, whole: wordingOf(doc, item.node) }));
  }
  return joined;
}

function factsUnder(doc: Document, { heading, nodes }: Part, module?: string): Fact[] {
  return joinContinuations(doc, itemsWithLeadIns(doc, nodes)).map((item) => {
    const { headings, leadIn: paragraph, line, endLine } = item;
    const kind = [headingText(heading), ...headings].map(factKindOf).findLast(Boolean) ?? "constraint";
    const leads = [...headings.filter((words) => !factKindOf(words)), unescapeBlock(paragraph?.text ?? "")];
    const leadIn =
      leads
        .map(leadInWords)
        .filter(Boolean)
        .map((words) => `${words}: `)
        .join("") || undefined;
    const { text: own, scope } = splitScope(item.text);
    const text = (leadIn ?? "") + unescapeBlock(own);
    const [id, formerId] = [
      factId(text),
      item.whole === own && !leadIn ? undefined : factId(unescapeBlock(item.whole)),
    ];
    const wording = paragraph && unescapeBlock(paragraph.text);
    const leadInParagraph = paragraph && wording ? { ...paragraph, id: factId(wording), text: wording } : undefined;
    return { id, formerId, kind, text, leadIn, leadInParagraph, ...scope, path: doc.path, line, endLine, module };
  });
}

/** Each list item or paragraph under a heading of constraints or traps, in the doc's order. */
export function listFacts(doc: Document, module?: string): Fact[] {
  return factParts(doc).flatMap((part) => factsUnder(doc, part, module));
}

/** As {@link listFacts}, by kind. */
export function factsOf(doc: Document, module?: string): Pick<Context, "constraints" | "traps"> {
  const facts = listFacts(doc, module);
  return {
    constraints: facts.filter(({ kind }) => kind === "constraint"),
    traps: facts.filter(({ kind }) => kind === "trap"),
  };
}

export function verifyCommand(command: string, place: Omit<VerifyCommand, "id" | "command">): VerifyCommand {
  return { id: factId(command), command, ...place };
}

/** Bullets that open with a backticked command. */
export function commandsUnder(doc: Document, names: readonly string[], module?: string): VerifyCommand[] {
  return blocksUnder(doc, names).flatMap((node) => {
    const paragraph = node.type === "listItem" ? node.children[0] : undefined;
    const first = paragraph?.type === "paragraph" ? paragraph.children[0] : undefined;
    if (first?.type !== "inlineCode" || isPlaceholder(first.value)) return [];
    const command = first.value.replaceAll("\n", " ").trim();
    return [verifyCommand(command, { path: doc.path, line: startLine(node), endLine: endLine(node), module })];
  });
}
