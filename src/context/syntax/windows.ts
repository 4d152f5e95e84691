// remark takes quadratic time on long lists, tables and runs of quotes: 24 KB can cost seconds. Markdown's blocks are
// read left to right, so a long text is parsed a window at a time, each starting at the block that the last one cut.
import type { Nodes, Root, RootContent } from "mdast";
import { MARK_LIMITS, marksIn, tooDense } from "./marks.js";

const WINDOW_MARKS = 1000;
const LONGEST_TABLE_HEAD = 2000;
const MARKS = /\n|\r(?!\n)|[|[\]*_<>\\&`]|(?:[-+]|\d[.)])[ \t]/g;

interface Window {
  from: number;
  line: number;
  /** The list or table that the window starts in. */
  open?: RootContent;
  /** That table's first two lines, without which its rows are prose. */
  head: string;
}

function shift(node: Nodes, offset: number, lines: number): void {
  if (node.position) {
    const { start, end } = node.position;
    node.position = {
      start: { line: start.line + lines, column: start.column, offset: (start.offset ?? 0) + offset },
      end: { line: end.line + lines, column: end.column, offset: (end.offset ?? 0) + offset },
    };
  }
  if ("children" in node) for (const child of node.children) shift(child, offset, lines);
}

function lineStartOf({ position }: Nodes): { from: number; line: number } {
  const { offset = 0, column = 1, line = 1 } = position?.start ?? {};
  return { from: offset - column + 1, line };
}

function afterLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/** Takes off the last block, item or row, which may go on past the window, and gives the window that starts there. */
function cut(text: string, blocks: RootContent[], window: Window): Window | undefined {
  const last = blocks.at(-1);
  if (!last) return undefined;
  const start = lineStartOf(last);
  if (start.from > window.from) {
    blocks.pop();
    return { ...start, head: "" };
  }
  if (last.type !== "list" && last.type !== "table") return undefined;
  const head =
    last.type === "list" ? "" : window.head || text.slice(start.from, afterLine(text, afterLine(text, start.from)));
  if (last.children.length < 3 || head.length > LONGEST_TABLE_HEAD) return undefined;
  return { ...lineStartOf(last.children.pop() ?? last), open: window.open ?? last, head };
}

function join(open: RootContent, rest?: RootContent): void {
  if (open.position && rest?.position) open.position.end = rest.position.end;
  if (open.type === "table" && rest?.type === "table") open.children.push(...rest.children.slice(1));
  if (open.type !== "list" || rest?.type !== "list") return;
  open.children.push(...rest.children);
  open.spread ||= rest.spread;
}

/** Where the code fence that opens `block` closes; undefined for any other block. */
function fenceEnd(text: string, block?: RootContent): number | undefined {
  if (block?.type !== "code") return undefined;
  const at = block.position?.start.offset ?? 0;
  const fence = /^(?:`+|~+)/.exec(text.slice(at, afterLine(text, at)))?.[0];
  if (!fence) return undefined;
  const closing = new RegExp(`^ {0,3}${fence.charAt(0)}{${fence.length},}[ \\t]*$`, "gm");
  closing.lastIndex = afterLine(text, at);
  return afterLine(text, closing.exec(text)?.index ?? text.length);
}

/**
 * Gives what `parse` would for the whole text, except that a link finds only the definitions in its own window.
 * Refuses a text past {@link MARK_LIMITS}.
 */
export function parseInWindows(text: string, path: string, parse: (text: string) => Root, size = WINDOW_MARKS): Root {
  const marks = marksIn(text, MARKS, path);
  if (marks.length <= size) return parse(text);
  const children: RootContent[] = [];
  const read = ({ from, line, head }: Window, to: number): Root => {
    const tree = parse(head + text.slice(from, to));
    shift(tree, from - head.length, line - (head ? 3 : 1));
    return tree;
  };
  let window: Window = { from: 0, line: 1, head: "" };
  for (let first = 0, span = size; ;) {
    while ((marks[first] ?? Infinity) < window.from) first++;
    const tooFar = marks[first + MARK_LIMITS.block];
    const farthest = tooFar === undefined ? text.length : text.lastIndexOf("\n", tooFar - 1) + 1;
    let to = Math.min(afterLine(text, marks[first + span] ?? text.length), farthest);
    if (to <= window.from) throw tooDense("block", path, window.line);
    let tree = read(window, to);
    // A fence is cheap at any length, and nothing can continue it once it is closed.
    const closed = fenceEnd(text, tree.children[0]) ?? 0;
    if (closed >= to) tree = read(window, (to = closed));
    const end = tree.position?.end ?? { line: 1, column: 1 };
    const whole = closed === to || to === text.length || tree.children.length === 0;
    const next = whole ? { from: to, line: end.line, head: "" } : cut(text, tree.children, window);
    if (!next && to === farthest) throw tooDense("block", path, window.line);
    span = next ? size : 5 * span;
    if (!next) continue;
    if (window.open) join(window.open, tree.children.shift());
    children.push(...tree.children);
    if (to === text.length)
      return { type: "root", children, position: { start: { line: 1, column: 1, offset: 0 }, end } };
    window = next;
  }
}
