// git can refuse a whole repository: another user owns it, its config or index is damaged, its worktree was pruned.
// Every answer is then empty, which must not read as "no such commit" or "nothing changed".
import { CmapError } from "./errors.js";

/** By root, what git last said when it refused. Whoever shows an operation's warnings takes it out. */
export const gitRefusals = new Map<string, CmapError>();

export function refusalFrom(stderr: string): CmapError {
  const lines = stderr.split("\n").flatMap((line) => line.trim().replace(/^(fatal|error): /, "") || []);
  const remedy = lines.find((line) => line.startsWith("git config"));
  return new CmapError({
    code: "git-refused",
    message: `git refuses to read this repository: ${lines[0]?.replace(/\.$/, "")}.`,
    fix: remedy ? `If you trust its owner, run: ${remedy}` : "Run `git status`, and mend what it reports.",
    exitCode: 3,
  });
}
