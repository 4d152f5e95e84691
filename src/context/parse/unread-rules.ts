// Rules under a heading that cmap does not read reach no agent, and their author would never know.
import { distance } from "fastest-levenshtein";
import type { RootContent } from "mdast";
import { headingKey, HEADINGS } from "../headings.js";
import type { Finding } from "../model.js";
import { headingText, isPlaceholder, type Document } from "../syntax/document.js";
import { itemsWithLeadIns, leadInWords, type LedItem } from "../syntax/lead-ins.js";
import { startLine } from "../syntax/markdown.js";
import { factParts } from "./facts.js";

const RULE_HEADING =
  /\b(constraints?|traps?|rules?|invariants?|gotchas?|pitfalls?|caveats?|footguns?|warnings?|cautions?|never|don['’]?ts?|do not|avoid|musts?|forbidden|prohibited|restrictions?|conventions?|guidelines?|known issues|watch out)\b|约束|陷阱|规则|规范|禁止|注意|坑|制約|落とし穴|제약|규칙|주의/i;
const NOT_IN_FORCE = /\b(removed|old|former|obsolete|retired|rejected|dropped|non)\b/i;
const ORDER = /^[*_]*(never|always|must|do not|don['’]t|avoid)\b|^(不要|禁止|不得|必须|切勿)/i;
/** Sections with a meaning of their own, whatever their items sound like. */
const UNDERSTOOD = new Set(["Non-goals", "Responsibilities", ...HEADINGS.verify].map(headingKey));

function soundsLikeRules(heading: string): boolean {
  return RULE_HEADING.test(heading) || distance(headingKey(heading), "constraints") <= 2;
}

/** A warning for each section that looks as if it holds rules, and whose items are not facts. */
export function unreadRules(doc: Document): Finding[] {
  const read = new Set(factParts(doc).flatMap(({ heading, nodes }) => [heading, ...nodes]));
  const sections: { heading: string; line: number; nodes: RootContent[] }[] = [];
  for (const node of doc.tree.children.filter((block) => !read.has(block))) {
    if (node.type !== "heading") sections.at(-1)?.nodes.push(node);
    else sections.push({ heading: headingText(node), line: startLine(node), nodes: [] });
  }
  return sections.flatMap(({ heading, line, nodes }, at): Finding[] => {
    if (UNDERSTOOD.has(headingKey(heading)) || NOT_IN_FORCE.test(heading)) return [];
    const items = itemsWithLeadIns(doc, nodes).filter(({ text }) => !isPlaceholder(text));
    const listed = items.filter(({ node }) => node.type === "listItem");
    const isOrder = ({ text, leadIn }: LedItem): boolean =>
      ORDER.test(text) || (!!leadIn && leadIn.text.length < 40 && soundsLikeRules(leadInWords(leadIn.text)));
    // The first heading is the doc's title, as in "Module: rules".
    const isNamed = at > 0 && items.length > 0 && soundsLikeRules(heading);
    const isMostlyOrders = listed.length > 0 && 2 * listed.filter(isOrder).length >= listed.length;
    if (!isNamed && !isMostlyOrders) return [];
    const message = `"${heading}" looks as if it holds rules, but briefs and hooks do not deliver it.`;
    const fix =
      'Move its rules under "## Constraints" or "## Traps"; the heading can stay there as a "###" subheading.';
    return [{ level: "warning", code: "unread-rules", message, path: doc.path, line, fix }];
  });
}
