// The one shape of a warning, for the command line, MCP and Pi.
import { rootsWithUnreadableDocs } from "../context/unreadable.js";
import { describe } from "../platform/errors.js";
import { gitRefusals } from "../platform/git-refusal.js";
import { takeWarnings } from "../platform/notices.js";
import { unique } from "../platform/order.js";
import { redact } from "../platform/redact.js";

/** An operation's own warnings, after one for git or for each doc, where it had to go on without them. */
export async function gatherWarnings(root: string, own: string[] = [], { skippedDocs = true } = {}): Promise<string[]> {
  // Read again, since the operation may have mended them.
  const mayHaveSkipped = skippedDocs && rootsWithUnreadableDocs.has(root);
  const skipped = mayHaveSkipped ? await (await import("../context/read.js")).storeWarnings(root) : [];
  rootsWithUnreadableDocs.delete(root);
  const refusal = gitRefusals.get(root);
  gitRefusals.delete(root);
  return unique([...(refusal ? [describe(refusal)] : []), ...skipped, ...takeWarnings(root), ...own].map(redact));
}

export function warningLine(warning: string): string {
  return `warning: ${warning}`;
}
