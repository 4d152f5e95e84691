// The one shape of a warning, for the command line, MCP and Pi.
import { storeWarnings } from "../context/read.js";
import { unique } from "../platform/order.js";
import { redact } from "../platform/redact.js";

/** An operation's own warnings, after one for each doc that it had to go on without. */
export async function gatherWarnings(root: string, own: string[] = [], { skippedDocs = true } = {}): Promise<string[]> {
  return unique([...(skippedDocs ? await storeWarnings(root) : []), ...own].map(redact));
}

export function warningLine(warning: string): string {
  return `warning: ${warning}`;
}
