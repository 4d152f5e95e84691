// The one shape of a warning, for the command line, MCP and Pi.
import { unreadableDocs } from "../context/read.js";
import { skippedWarnings } from "../platform/errors.js";
import { unique } from "../platform/order.js";
import { redact } from "../platform/redact.js";

/** An operation's own warnings, after one for each doc that it had to go on without. */
export async function gatherWarnings(root: string, own: string[] = [], { skippedDocs = true } = {}): Promise<string[]> {
  return unique([...skippedWarnings(skippedDocs ? await unreadableDocs(root) : []), ...own].map(redact));
}

export function warningLine(warning: string): string {
  return `warning: ${warning}`;
}
