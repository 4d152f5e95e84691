// A drawing of folders in a fenced block, with branches or by indentation alone.

const ENTRY = /^([\s│|├└─`+-]*)(?:\p{Extended_Pictographic}\ufe0f?\s*)?([^\s#]+)(.*)$/u;
const BRANCH = /^[\s│|]*([├└]─|[|`+]--)/;
/** What may follow a name: nothing, or a remark that is set off from it. */
const REMARK = /^\s*$|^\s{2}|^\s(#|\/\/|[-–—←→(]|<-)/;

export interface Drawn {
  /** From the top of the drawing. */
  path: string;
  /** The index of its line. */
  at: number;
  remark: string;
}

/** Undefined if the lines are no drawing. */
export function drawnIn(lines: string[]): Drawn[] | undefined {
  const entries = lines.flatMap((line, at) => {
    const [, indent = "", name = "", remark = ""] = ENTRY.exec(line) ?? [];
    return /[\p{L}\p{N}]/u.test(name) && REMARK.test(remark) ? { depth: indent.length, name, remark, at } : [];
  });
  const opens = entries.some(({ name, depth }, at) => name.endsWith("/") && (entries[at + 1]?.depth ?? 0) > depth);
  if (!opens && !lines.some((line) => BRANCH.test(line))) return undefined;
  // A lone first line is often the project's own name.
  const hasTitle = entries.slice(1).every(({ depth }) => depth > (entries[0]?.depth ?? 0));
  let above: typeof entries = [];
  return entries.map((entry, at) => {
    above = above.filter(({ depth }) => depth < entry.depth);
    const path = [...above.map(({ name }) => name.replace(/\/$/, "")), entry.name].join("/");
    if (at > 0 || !hasTitle) above.push(entry);
    return { path, at: entry.at, remark: entry.remark };
  });
}
