// The pieces that briefs and packs share.
import { PATHS } from "../context/layout.js";
import { projectDecisions } from "../context/lookup.js";
import { FORBIDDEN_RELATION, type Context, type Decision, type Fact, type ModuleDoc } from "../context/model.js";
import { codeSpan, escapeBlock, listItem } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { dependenciesOf, dependentsOf } from "../graph/edges.js";
import type { Route } from "../graph/route.js";
import { someOf } from "../platform/lists.js";
import { unique } from "../platform/order.js";
import { redact } from "../platform/redact.js";
import { isFunctionWord, termsOf } from "../platform/terms.js";
import { clip } from "../platform/text.js";
import type { Block } from "./budget.js";
import { markFor, markForAll, markOf } from "./marks.js";

const PROJECT_DECISIONS = 3;

/** Text cut to one line. Redacted first, since half a secret no longer looks like one. */
export function excerpt(text: string, max: number): string {
  return clip(redact(text), max);
}

export function titleOf(kind: string, task: string): string {
  return `# ${kind}: ${escapeBlock(excerpt(task, 120))}`;
}

export function factItem(fact: Fact): string {
  return listItem(fact.text);
}

export function markedFacts(facts: Fact[], doubts: Doubt[]): string[] {
  return facts.map((fact) => factItem(fact) + markFor(doubts, fact));
}

/** A decision's title and the gist of its text: what was decided, where the text has such a heading. */
export function decisionItem({ title, text, path }: Decision): string {
  const decided = /^(?:#+ |[-* ]{0,4})decision(?: outcome)?(?:[*: ]*\n+|[*: ]{2,})([^]*)/im.exec(text)?.[1] ?? text;
  const [first = "", next = ""] = decided
    .split(/\n\n+/)
    .filter((part) => !/^(#|\W*(status|date|modules?)\W*:)/i.test(part));
  // As in "Chosen: X, because", with the reasons listed below.
  const goesOn = !/[.!?。]$/.test(first) && /^([-*+]|\d+[.)]) /.test(next);
  const gist = excerpt(goesOn ? `${first} ${next}` : first, 240);
  const stem = title.replace(/[.…]$/, "");
  return listItem(`${gist.startsWith(stem) ? gist : gist ? `${stem}: ${gist}` : title} (${path})`);
}

/** Forbidden dependencies, worded as the constraints that they are. */
export function forbiddenItems({ relations, docPath: path }: ModuleDoc, doubts: Doubt[] = []): string[] {
  const forbidden = relations.filter(({ type }) => type === FORBIDDEN_RELATION);
  return forbidden.map(
    ({ type, target, why }) =>
      listItem(`Must not depend on ${target}${why ? `: ${why}` : "."}`) +
      markFor(doubts, { path, id: `${type}:${target}` }),
  );
}

export function neighbourLines(context: Context, id: string, doubts: Doubt[] = []): string[] {
  const lines = { "Used by": dependentsOf(context, id), "Depends on": dependenciesOf(context, id) };
  const dead = markOf(doubts.filter(({ module, fact }) => module === id && fact.startsWith("depends_on:")));
  return Object.entries(lines).flatMap(([label, ids]) =>
    ids.length > 0 ? [`${label}: ${someOf(ids)}${label === "Depends on" ? dead : ""}`] : [],
  );
}

export function pathLines({ paths, docPath }: ModuleDoc, doubts: Doubt[], most?: number): string[] {
  return paths.length > 0 ? [`Paths: ${someOf(paths.map(codeSpan), most)}${markForAll(doubts, docPath, "path:")}`] : [];
}

export function projectFactBlocks({ constraints, traps }: Context, priority: number, doubts: Doubt[] = []): Block[] {
  return [...constraints, ...traps].map((fact) => ({
    heading: `## Project ${fact.kind}s`,
    text: factItem(fact) + markFor(doubts, fact),
    name: `project ${fact.kind}s`,
    priority,
  }));
}

/**
 * Decisions that name no module. Those for the whole project come by how well they fit the task, then by date;
 * a section of DECISIONS.md comes only if its title shares a word with the task.
 */
export function projectDecisionBlocks(context: Context, task: string, priority: number, doubts: Doubt[] = []): Block[] {
  const loose = context.decisions.filter(
    ({ active, modules, wholeProject }) => active && !wholeProject && modules.length === 0,
  );
  const standing = projectDecisions(context);
  if (standing.length + loose.length === 0) return [];
  const wanted = new Set(termsOf(task).filter((term) => !isFunctionWord(term)));
  const scored = [...standing, ...loose.reverse()].map((decision) => ({
    decision,
    fit: termsOf(decision.title).filter((term) => wanted.has(term)).length,
  }));
  const bearing = scored.filter(({ decision, fit }) => decision.wholeProject || fit > 0).sort((a, b) => b.fit - a.fit);
  const items = bearing
    .slice(0, PROJECT_DECISIONS)
    .map(({ decision }) => decisionItem(decision) + markFor(doubts, decision));
  const rest = bearing.length - items.length;
  if (rest > 0) items.push(`- ${rest} more in ${standing.length > 0 ? `${PATHS.decisions}/` : PATHS.decisionLog}`);
  return items.map((text) => ({ heading: "## Project decisions", text, name: "project decisions", priority }));
}

/** The direct matches' own commands. A neighbour's would only slow the check down. */
export function verifyBlocks(context: Context, route: Route, priority: number, doubts: Doubt[] = []): Block[] {
  const own = route.contextModules.flatMap((module) => (module.source === "direct" ? module.verifyCommands : []));
  const required = route.modules.length > 0 ? context.requiredCommands.map(({ command }) => command) : [];
  const verifyCommands = unique(own.length > 0 ? own : required);
  if (verifyCommands.length === 0) return [];
  const stated = [...context.modules.flatMap((module) => module.verifyCommands), ...context.requiredCommands];
  const markAt = (command: string): string =>
    markOf(doubts.filter(({ fact }) => stated.some((one) => one.id === fact && one.command === command)));
  const text = verifyCommands.map((command) => `- ${codeSpan(command)}${markAt(command)}`).join("\n");
  return [{ heading: "## Verify", text, name: "verify commands", priority }];
}

/** What the reader must know about the answer itself: a weak match, or docs that could not be read. */
export function caveatBlocks(context: Context, route: Route): Block[] {
  const broken = [...context.problems, ...context.badEncodings].map(({ path, line }) => `${path}:${line}`);
  const lines =
    broken.length > 0
      ? [`Facts may be missing, because these docs cannot be read: ${someOf(broken, 3)}. Run \`cmap verify\`.`]
      : [];
  if (context.modules.length === 0) lines.push("This project has no reviewed map yet. `cmap adopt` drafts one.");
  else if (route.modules.length === 0) lines.push("No module matches this task.");
  else if (route.lowConfidence) lines.push("Low confidence: the task only loosely matches the modules below.");
  return lines.map((text) => ({ heading: "", text, name: "a caveat", priority: 0 }));
}
