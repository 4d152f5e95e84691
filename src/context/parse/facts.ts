import type { RootContent } from "mdast";
import { factId } from "../fact-id.js";
import { HEADINGS } from "../headings.js";
import type { Fact, VerifyCommand } from "../model.js";
import { isPlaceholder, partsNamed, withoutComments, type Document } from "../syntax/document.js";
import { unescapeBlock } from "../syntax/escape.js";
import { endLine, startLine } from "../syntax/markdown.js";

function blocksUnder(doc: Document, names: readonly string[]): RootContent[] {
  const nodes = partsNamed(doc, ...names).flatMap((part) => part.nodes);
  return nodes.flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]));
}

function wording(doc: Document, node: RootContent): string {
  const source = withoutComments(doc, node);
  if (node.type !== "listItem") return source;
  const marker = /^\S+[ \t]{0,4}/.exec(source)?.[0] ?? "";
  const indent = marker.length + (node.position?.start.column ?? 1) - 1;
  return source
    .slice(marker.length)
    .replace(new RegExp(`\\n[ \\t]{1,${Math.max(indent, 1)}}`, "g"), "\n")
    .trim();
}

/** Each list item or paragraph is a fact. A code block belongs to the fact above it. */
export function factsOf(doc: Document, kind: Fact["kind"], module?: string): Fact[] {
  const facts: Omit<Fact, "id">[] = [];
  let above: Omit<Fact, "id"> | undefined;
  for (const node of blocksUnder(doc, HEADINGS[kind])) {
    const text = wording(doc, node);
    if (node.type === "code" && above) {
      above.text += `\n${text}`;
      above.endLine = endLine(node);
    } else if (["heading", "thematicBreak", "definition"].includes(node.type) || isPlaceholder(text)) {
      above = undefined;
    } else {
      above = {
        kind,
        text: unescapeBlock(text),
        path: doc.path,
        line: startLine(node),
        endLine: endLine(node),
        module,
      };
      facts.push(above);
    }
  }
  return facts.map((fact) => ({ id: factId(fact.text), ...fact }));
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
