import { groupBy } from "../platform/order.js";
import { redact } from "../platform/redact.js";
import { plural } from "../platform/text.js";
import { countTokens } from "../platform/tokens.js";
import { layOut, type Piece } from "./lay-out.js";

/** A piece of a brief or pack that is kept whole or left out. */
export interface Block extends Piece {
  /** How it is named if left out. */
  name: string;
  /** Lower is kept first. */
  priority: number;
  /** It makes no sense alone, so it is kept only if an earlier block under its heading is. */
  detail?: boolean;
  /** What a hook remembers it by; by default its heading and text. */
  key?: string;
  /** A fact for all work in its module or project. */
  general?: boolean;
}

export interface Fitted {
  text: string;
  /** Counted with o200k. */
  tokens: number;
  /** The names of what the budget left out. */
  omitted: string[];
}

/** The blocks in the order of `headings`. Those under any other heading follow, as they were. */
export function underHeadings(headings: string[], blocks: Block[]): Block[] {
  const placeOf = ({ heading }: Block): number =>
    headings.includes(heading) ? headings.indexOf(heading) : headings.length;
  return blocks.toSorted((a, b) => placeOf(a) - placeOf(b));
}

function render(title: string, blocks: Block[], footer: string): string {
  const text = [title, ...layOut(blocks), footer].filter(Boolean).join("\n\n");
  return text && `${text}\n`;
}

function namesOf(blocks: Block[]): string[] {
  return [...groupBy(blocks, ({ name }) => name)].map(([name, same]) =>
    same.length > 1 ? `${name} (${same.length})` : name,
  );
}

/** Ways to say what was left out, the fullest first. */
function footers(left: Block[]): string[] {
  if (left.length === 0) return [""];
  const names = namesOf(left);
  const listing = (count: number): string =>
    `Left out for the budget: ${names.slice(0, count).join("; ")}${names.length > count ? `; and ${names.length - count} more` : ""}.`;
  return [listing(12), listing(4), listing(1), `Left out for the budget: ${plural(left.length, "part")}.`];
}

function choose(blocks: Block[], room: number): Block[] {
  const opened = new Set<string>();
  return blocks.filter(({ heading, label, text, detail }) => {
    if (detail && !opened.has(heading)) return false;
    const group = `${heading}\n${label}`;
    const lines = [!opened.has(heading) && `\n${heading}`, !opened.has(group) && label, text];
    const cost = countTokens(`${lines.filter(Boolean).join("\n")}\n`, room);
    if (cost > room) return false;
    room -= cost;
    opened.add(heading).add(group);
    return true;
  });
}

/** Lays blocks out as redacted Markdown of at most `budget` tokens, the most useful kept, and names the rest. */
export function fit(heading: string, blocks: Block[], budget?: number): Fitted {
  const { text, tokens, omitted } = fitKeeping(heading, blocks, budget);
  return { text, tokens, omitted };
}

/** As {@link fit}, and gives the blocks that it kept. */
export function fitKeeping(heading: string, given: Block[], budget = Infinity): Fitted & { kept: Block[] } {
  const title = redact(heading);
  const blocks = given.map((block) => ({
    ...block,
    heading: redact(block.heading),
    text: redact(block.text),
    name: redact(block.name),
  }));
  const whole = render(title, blocks, "");
  const tokens = countTokens(whole, budget);
  if (tokens <= budget) return { text: whole, tokens, omitted: [], kept: given };

  const ranked = blocks.toSorted((a, b) => a.priority - b.priority);
  const reserve = Math.min(60, Math.max(12, Math.floor(budget / 8)));
  const kept = choose(ranked, budget - countTokens(title) - reserve);
  // Token counts do not quite add up across a join, so the finished text is what gets measured.
  for (; ; kept.pop()) {
    const keep = new Set(kept);
    const left = ranked.filter((block) => !keep.has(block));
    const shown = blocks.filter((block) => keep.has(block));
    const titles = kept.length > 0 ? [title] : [title, ""];
    const texts = titles.flatMap((top) => footers(left).map((footer) => render(top, shown, footer)));
    const text = texts.find((each) => countTokens(each, budget) <= budget);
    if (text !== undefined || kept.length === 0)
      return {
        text: text ?? "",
        tokens: countTokens(text ?? ""),
        omitted: namesOf(left),
        kept: given.filter((_, at) => keep.has(blocks[at] as Block)),
      };
  }
}
