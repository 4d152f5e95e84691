import { PATHS } from "../context/layout.js";
import { parseDocument, partsNamed, withoutComments, type Document } from "../context/syntax/document.js";
import { unescapeBlock } from "../context/syntax/escape.js";
import { CHECKPOINT_HEADINGS, type Checkpoint } from "./model.js";

const UNFILLED = /^(- )?(TODO\(ai-fill\).*|Not recorded\.?|None recorded\.?)$/;

/** A section exactly as it was typed, inner spacing too. */
export function fieldText(doc: Document, heading: string): string | undefined {
  const nodes = partsNamed(doc, heading)[0]?.nodes.filter((node) => withoutComments(doc, node)) ?? [];
  const text =
    nodes.length > 0 ? doc.body.slice(nodes[0]?.position?.start.offset, nodes.at(-1)?.position?.end.offset).trim() : "";
  return text && !UNFILLED.test(text) ? unescapeBlock(text) : undefined;
}

function filesIn(text = ""): string[] {
  const items = text.split("\n").map((line) =>
    line
      .replace(/^\s*[-*+] /, "")
      .replace(/^(`+)(?!`) ?(.*?) ?(?<!`)\1$/, "$2")
      .trim(),
  );
  return items.filter(Boolean);
}

export function parseCheckpoint(text: string, path: string): Checkpoint {
  const doc = parseDocument(text, path);
  const field = (key: keyof typeof CHECKPOINT_HEADINGS): string | undefined => fieldText(doc, CHECKPOINT_HEADINGS[key]);
  const status = doc.front.text("status")?.toLowerCase() ?? "active";
  const task = field("task") ?? "";
  return {
    path,
    name: path === PATHS.checkpoint ? undefined : path.slice(PATHS.checkpoints.length + 1, -".md".length),
    status,
    open: task !== "" && !["closed", "cleared"].includes(status),
    task,
    next: field("next") ?? "",
    hypothesis: field("hypothesis"),
    files: filesIn(field("files")),
    verified: field("verified"),
    failed: field("failed"),
    doNotRedo: field("doNotRedo"),
    updatedAt: doc.front.text("updated_at"),
    branch: doc.front.text("branch"),
    commit: doc.front.text("commit"),
  };
}
