// A drawing of folders in a fenced block, with branches or by indentation alone.
import { normalisePath } from "../../platform/paths.js";
import type { Listing } from "./listing.js";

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
export function drawnIn(lines: string[], today: Listing): Drawn[] | undefined {
  const entries = lines.flatMap((line, at) => {
    const [, indent = "", name = "", remark = ""] = ENTRY.exec(line) ?? [];
    return /[\p{L}\p{N}]/u.test(name) && REMARK.test(remark) ? { depth: indent.length, name, remark, at } : [];
  });
  const opens = entries.some(({ name, depth }, at) => name.endsWith("/") && (entries[at + 1]?.depth ?? 0) > depth);
  if (!opens && !lines.some((line) => BRANCH.test(line))) return undefined;
  // A lone first line is the project's own name, unless it is a folder with something of the drawing in it.
  const [first, ...rest] = entries;
  const isInFirst = ({ name }: { name: string }): boolean =>
    today.endingIn(normalisePath(`${first?.name}/${name}`)).length > 0;
  const hasTitle = rest.every(({ depth }) => depth > (first?.depth ?? 0)) && !rest.some(isInFirst);
  let above: typeof entries = [];
  return entries.map((entry, at) => {
    above = above.filter(({ depth }) => depth < entry.depth);
    const path = [...above.map(({ name }) => name.replace(/\/$/, "")), entry.name].join("/");
    if (at > 0 || !hasTitle) above.push(entry);
    return { path, at: entry.at, remark: entry.remark };
  });
}
