// The code that a task spells out: names in backticks, calls, dotted names and the frames of a trace.
import type { Report } from "./report.js";

export interface Mentions {
  /** By part of the report, each name and how surely it is code. */
  names: Record<keyof Report, Map<string, number>>;
  /** The functions of a trace; the one that threw has 1, and its callers less. */
  frames: Map<string, number>;
  /** The name that is all of the task, if one is. */
  lone?: string;
}

const CHAIN = /[A-Za-z_$][\w$]*(?:(?:\.|::|#|\(\)\.)[A-Za-z_$][\w$]*)*/g;
const JOINER = /\(\)\.|\.|::|#/;
const SHAPED_AS_CODE = /_|[a-z][A-Z]|[A-Z]{2}[a-z]{2}/;
const FRAME = /^[ \t]*at (?:async |new )?(?:[\w$<>]+\.)*([\w$]{3,}) ?[([]|(?:, line \d+,|\.py(?::\d+:)?) in (\w+)/gm;
const LONE_SYMBOL = /^\s*`?(?:[\w$]+[.#])*([\w$]+)(?:\(\))?`?\s*$/;
const MOST_NAMES = 200;

export function loneSymbolIn(task: string): string | undefined {
  return task.length < 200 ? LONE_SYMBOL.exec(task)?.[1] : undefined;
}

/** The one that threw comes first. */
export function framesIn(task: string): string[] {
  const frames = [...task.matchAll(FRAME)].map((match) => match[1] ?? match[2] ?? "");
  return [...new Set(task.includes("most recent call last") ? frames.reverse() : frames)];
}

function sureness(text: string, at: number, chain: string, isCode: boolean): number {
  const [before, after] = [text[at - 1] ?? "", text[at + chain.length] ?? ""];
  if (after === "(" || /[`.@<]/.test(before) || JOINER.test(chain) || SHAPED_AS_CODE.test(chain)) return 1;
  if (/^[A-Z][a-z]/.test(chain)) return isCode || /[a-z,] $/.test(text.slice(Math.max(0, at - 2), at)) ? 0.8 : 0.4;
  return isCode ? 0.2 : 0.25;
}

export function mentionsIn(report: Report, task: string): Mentions {
  const names: Mentions["names"] = { title: new Map(), prose: new Map(), code: new Map() };
  const keep = (known: Map<string, number>, key: string, worth: number): void => {
    if (known.has(key) || known.size < MOST_NAMES) known.set(key, Math.max(worth, known.get(key) ?? 0));
  };
  for (const part of ["title", "prose", "code"] as const) {
    const text = report[part];
    for (const { 0: chain, index } of text.matchAll(CHAIN)) {
      const sure = sureness(text, index, chain, part === "code");
      if (sure < 0.3 && part !== "title") continue;
      const links = chain.split(JOINER);
      // What stands before a dot is often a variable or the project's own name.
      links.forEach((name, at) => keep(names[part], name, at < links.length - 1 && /^[a-z]+$/.test(name) ? 0.3 : sure));
    }
  }
  const frames = new Map(
    framesIn(task)
      .slice(0, 20)
      .map((name, depth) => [name, 1 / (1 + depth)]),
  );
  return { names, frames, lone: loneSymbolIn(task) };
}
