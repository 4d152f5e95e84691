import { CmapError } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import { isTerminal } from "../platform/stdio.js";

/** Who accepts: the name given, or git's user where a person is at the terminal. */
export function requireReviewer(root: string, named: string | undefined): string {
  const reviewer = named?.trim() || (isTerminal(0) && isTerminal(1) ? gitUser(root) : undefined);
  if (reviewer) return reviewer;
  const message = "The audit record needs the name of the person who reviewed this.";
  throw new CmapError({ code: "no-reviewer", message, fix: "Pass --reviewer NAME." });
}
