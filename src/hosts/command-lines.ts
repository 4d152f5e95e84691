// The commands that go into a team's settings. Codex asks each user to approve a hook again whenever its text
// changes, and `uninstall` knows cmap's entries by it, so these strings must never change.

/** Puts each `node_modules/.bin` from here up before the PATH, as npm does, without starting a process. */
const NEAREST_FIRST = 'd=$PWD p=; while [ "$d" ]; do p=$p$d/node_modules/.bin:; d=${d%/*}; done; PATH=$p$PATH';

/** A missing cmap exits 127 and an older one 2, which hosts read as "block". Replies travel on stdout alone. */
export function hookCommand(args: string): string {
  return `${NEAREST_FIRST} cmap hooks ${args} 2>/dev/null || true`;
}

/** What follows `cmap hooks` in a command that cmap wrote, now or as 0.2; undefined for anyone else's. */
export function hookArguments(command: unknown): string | undefined {
  if (typeof command !== "string") return undefined;
  const args = /\bcmap hooks (ingest(?: --[a-z]+(?: [A-Za-z]+)?)*)/.exec(command)?.[1];
  return args && [hookCommand(args), `cmap hooks ${args}`].includes(command) ? args : undefined;
}

/** The plain form needs no shell, so it also starts on Windows. */
export const MCP_COMMANDS = {
  global: ["cmap", "mcp"],
  local: ["sh", "-c", `${NEAREST_FIRST} exec cmap mcp`],
} as const;
