import { replaceItem } from "../context/edit/markdown.js";
import { requireContext, strictPolicy } from "../context/read.js";
import { parseDocument } from "../context/syntax/document.js";
import { parseMarkdown, sourceOf, walk } from "../context/syntax/markdown.js";
import type { WriteOptions } from "../context/writer/transact.js";
import { draftEvidence } from "../handoff/evidence-log.js";
import type { Project } from "../platform/project.js";
import { plural } from "../platform/text.js";
import { reviewedChange, type Recorded } from "./reviewed-change.js";

/** Each list item of a block is an entry; a block with no list is one. */
function entriesIn(block: string, path: string): { summary: string; spans: string[] }[] {
  const { children } = parseMarkdown(block, path);
  const items = children.flatMap((node) => (node.type === "list" ? node.children : []));
  const nodes = items.length > 0 ? items : children.filter(({ type }) => type !== "heading");
  return nodes.map((node) => ({
    summary: sourceOf(block, node).replace(/^([-*+]|\d+[.)])\s+/, ""),
    spans: [...walk(node)].flatMap((inner) => (inner.type === "inlineCode" ? [inner.value] : [])),
  }));
}

/** Moves the evidence that cmap 0.2 wrote into module docs out to the generated logs. This is a person's act. */
export async function migrateEvidence(
  { root }: Project,
  { dryRun }: WriteOptions = {},
): Promise<Recorded & { summary: string; docs: string[]; entries: number }> {
  requireContext(root);
  return reviewedChange(root, { dryRun, action: "evidence-migrate" }, async (draft) => {
    const store = await draft.store();
    const docs: string[] = [];
    let entries = 0;
    for (const { id: moduleId, docPath } of store.context.modules) {
      const text = draft.read(docPath) ?? "";
      const blocks = parseDocument(text, docPath).legacyEvidence;
      if (blocks.length === 0) continue;
      const lines = text.split("\n");
      const inside = blocks.map(({ line, endLine }) => lines.slice(line, endLine - 1).join("\n"));
      for (const { summary, spans } of inside.flatMap((block) => entriesIn(block, docPath))) {
        const files = spans.filter((span) => /^[^\s/.][^\s]*\.\w+$/.test(span));
        draftEvidence(draft, strictPolicy(store), { moduleId, source: "migration", summary, files });
        entries++;
      }
      draft.write(
        docPath,
        blocks.reduceRight((rest, block) => replaceItem(rest, block), text),
      );
      docs.push(docPath);
    }
    return {
      docs,
      entries,
      summary: `Moved ${plural(entries, "entry", "entries")} out of ${plural(docs.length, "doc")}.`,
    };
  });
}
