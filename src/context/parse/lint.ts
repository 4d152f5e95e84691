import { isWithin } from "../../platform/paths.js";
import { lineAt } from "../../platform/text.js";
import { headingKey } from "../headings.js";
import { PATHS } from "../layout.js";
import { FORBIDDEN_RELATION, type Finding } from "../model.js";
import { headingText, type Document } from "../syntax/document.js";
import { unreadRules } from "./unread-rules.js";

/** The title, then the `##` headings, that each project doc must have. */
const REQUIRED_HEADINGS: Record<string, string[]> = {
  [PATHS.brief]: ["Project Brief", "One-liner", "Non-goals"],
  [PATHS.map]: ["Project Map", "Module Map", "Natural Language Route"],
  [PATHS.status]: ["Status", "Active Goal", "Next Steps", "Last Verified"],
  [PATHS.checkpoint]: ["Current Checkpoint", "Current Task", "Next Step"],
  [PATHS.verify]: ["Verification", "Required Commands", "Manual Verification"],
};

function missingHeadings({ path, tree }: Document): Finding[] {
  const present = tree.children.flatMap((node) => (node.type === "heading" ? [headingKey(headingText(node))] : []));
  return (REQUIRED_HEADINGS[path] ?? []).flatMap((name, at): Finding[] => {
    // A title may go on, as in "Project Brief: shop".
    if (present.some((key) => (at === 0 ? key.includes(headingKey(name)) : key === headingKey(name)))) return [];
    const heading = `${at === 0 ? "#" : "##"} ${name}`;
    return [
      {
        level: "error",
        code: "missing-heading",
        message: `Missing the heading "${heading}".`,
        path,
        line: 1,
        fix: `Add the line: ${heading}`,
      },
    ];
  });
}

/** What is amiss in one doc that can still be read. */
export function lintDocument(doc: Document): Finding[] {
  const holdsFacts = doc.path === PATHS.brief || isWithin(doc.path, PATHS.modules);
  const findings = [...missingHeadings(doc), ...(holdsFacts ? unreadRules(doc) : [])];
  const warn = (code: string, line: number, message: string, fix: string): void =>
    void findings.push({ level: "warning", code, message, path: doc.path, line, fix });
  if (!doc.front.fields.has("context_type") && !doc.path.startsWith(`${PATHS.decisions}/`)) {
    const type = doc.path.startsWith(`${PATHS.modules}/`) ? "module" : /(\w+)\.md$/.exec(doc.path)?.[1]?.toLowerCase();
    warn("no-context-type", 1, "The front matter has no context_type.", `Add: context_type: ${type}`);
  }
  const placeholder = doc.body.search(/(?<!`)TODO\(ai-fill\)/);
  if (placeholder >= 0) {
    warn(
      "placeholder",
      lineAt(doc.body, placeholder),
      "A TODO(ai-fill) placeholder is unfilled.",
      "Write the text, or delete the line.",
    );
  }
  for (const { line } of doc.legacyEvidence) {
    warn(
      "legacy-evidence",
      line,
      "Generated evidence sits in a reviewed doc.",
      "Run: cmap evidence migrate --from-module-docs --apply",
    );
  }
  for (const key of ["depends_on", "used_by", FORBIDDEN_RELATION].filter((name) => doc.front.fields.has(name))) {
    warn(
      "misplaced-relation",
      doc.front.lineOf(key),
      `"${key}" is not read at the top level.`,
      'Indent it under "relations:".',
    );
  }
  return findings;
}
