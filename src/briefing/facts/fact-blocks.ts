import { PATHS } from "../../context/layout.js";
import type { Block } from "../budget.js";
import { PROJECT_DECISIONS, type FactIndex } from "./fact-index.js";
import { factLine, WAITING_HEADING, waitingLine, type LineOptions } from "./lines.js";
import type { Selected } from "./select.js";

/** Where the facts stand among the other pieces when a budget cuts: see {@link Block.priority}. */
export type FactPriorities = Record<"doubted" | "specific" | "project" | "nearby", number> & {
  module(selected: Selected): number;
};

export interface FactLayout extends Pick<LineOptions, "withId"> {
  /** Over the facts that are here for this very file or task. */
  heading: string;
  moduleHeading(id: string): string;
  keep: FactPriorities;
  /** A decision in full, where its gist is not enough. */
  decisionText?: (selected: Selected) => string;
}

const LABELS = { constraint: "### Constraints", trap: "### Traps", decision: "### Decisions" };

/** Each fact as a block of its own, so that a budget cuts between facts. The result is in the selector's order. */
export function factBlocks(facts: Selected[], layout: FactLayout): Block[] {
  const { keep, withId } = layout;
  return facts.map((selected, place) => {
    const { fact, module, isSpecific, relevance, doubts, key } = selected;
    const usual = isSpecific
      ? keep.specific
      : relevance === "module"
        ? keep.module(selected)
        : keep[relevance as "project" | "nearby"];
    const priority = (doubts.length > 0 ? keep.doubted : usual) + place / facts.length;
    const inFull = fact.kind === "decision" && (isSpecific || module !== undefined) && layout.decisionText?.(selected);
    const piece = {
      text: inFull || factLine(selected, { alone: isSpecific, withId }),
      priority,
      key,
      general: !isSpecific,
    };
    if (isSpecific) return { ...piece, heading: layout.heading, name: "matching facts" };
    if (module === undefined) return { ...piece, heading: `## Project ${fact.kind}s`, name: `project ${fact.kind}s` };
    return {
      ...piece,
      heading: layout.moduleHeading(module),
      label: LABELS[fact.kind],
      name: `${module} ${fact.kind}s`,
    };
  });
}

export function waitingBlocks(waiting: Selected[], priority: number): Block[] {
  return waiting.map((one) => ({
    heading: WAITING_HEADING,
    text: waitingLine(one),
    name: "waiting candidates",
    priority,
    key: one.key,
  }));
}

/** Says how many of the project's decisions were not chosen. */
export function moreDecisionsBlock(index: FactIndex, facts: Selected[], priority: number): Block[] {
  const shown = new Set(facts.map(({ at }) => at));
  const rest = index.find("general", PROJECT_DECISIONS).filter((at) => !shown.has(at)).length;
  const text = `- ${rest} more in ${PATHS.decisions}/`;
  return rest > 0 ? [{ heading: "## Project decisions", text, name: "project decisions", priority, detail: true }] : [];
}
