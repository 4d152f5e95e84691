// git's conflict markers, written and read.
import type { Three } from "./three-way.js";

export function withMarkers(ours: string, theirs: string): string {
  return ["<<<<<<< ours", ours, "=======", theirs, ">>>>>>> theirs"].join("\n");
}

type State = keyof Three<unknown> | "all";

const NEXT_STATE: Record<State, Record<string, State>> = {
  all: { "<": "ours" },
  ours: { "|": "base", "=": "theirs" },
  base: { "=": "theirs" },
  theirs: { ">": "all" },
};

/** The versions that a file with markers holds; the base only in diff3 style. Undefined if the markers do not pair up. */
export function versionsIn(text: string): { base?: string; ours: string; theirs: string } | undefined {
  const size = /^<{7,}(?= |$)/m.exec(text)?.[0].length;
  if (!size) return undefined;
  const marker = new RegExp(`^(?:([<|>])\\1{${size - 1}}(?: |$)|={${size}}$)`);
  const lines: Three<string[]> = { base: [], ours: [], theirs: [] };
  let [state, hasBase]: [State, boolean] = ["all", true];
  for (const line of text.split("\n")) {
    // Outside a conflict, a row of = underlines a heading.
    if (!marker.test(line) || (state === "all" && line.startsWith("="))) {
      for (const side of state === "all" ? [lines.base, lines.ours, lines.theirs] : [lines[state]]) side.push(line);
      continue;
    }
    const next: State | undefined = NEXT_STATE[state][line.charAt(0)];
    if (!next) return undefined;
    if (state === "ours" && next === "theirs") hasBase = false;
    state = next;
  }
  if (state !== "all") return undefined;
  return {
    base: hasBase ? lines.base.join("\n") : undefined,
    ours: lines.ours.join("\n"),
    theirs: lines.theirs.join("\n"),
  };
}
