// The pieces that briefs and packs share.
import type { Context, ModuleDoc } from "../context/model.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { dependenciesOf, dependentsOf } from "../graph/edges.js";
import { withoutTemplate } from "../graph/issue-template.js";
import { requiredFor, type Route } from "../graph/route.js";
import { commandKey, uniqueCommands } from "../platform/commands.js";
import { someOf } from "../platform/lists.js";
import { excerpt } from "../platform/redact.js";
import type { Block } from "./budget.js";
import type { Recalled } from "./facts/recall.js";
import { markForAll, markOf, unreadableDocsLine } from "./marks.js";

export function titleOf(kind: string, task: string): string {
  return `# ${kind}: ${escapeBlock(excerpt(withoutTemplate(task), 120))}`;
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

/** Whether a module's doc has nothing for this reader, so that one line can stand for it. */
export function hasNothingToSay({ id, purpose, docPath }: ModuleDoc, { facts, doubts }: Recalled): boolean {
  return !purpose && !doubts.some(({ path }) => path === docPath) && !facts.some(({ module }) => module === id);
}

/** The own commands of the modules at hand. A neighbour's would only slow the check down. */
export function verifyBlocks(context: Context, docs: ModuleDoc[], priority: number, doubts: Doubt[] = []): Block[] {
  const own = docs.flatMap((doc) => doc.verifyCommands.map(({ command }) => command));
  const required = docs[0] ? requiredFor(context, [docs[0].id]).map(({ command }) => command) : [];
  const verifyCommands = uniqueCommands(own.length > 0 ? own : required);
  if (verifyCommands.length === 0) return [];
  const doubted = context.modules.filter(({ docPath }) => doubts.some(({ path }) => path === docPath));
  const stated = [...doubted.flatMap((module) => module.verifyCommands), ...context.requiredCommands];
  const markAt = (command: string): string =>
    markOf(
      doubts.filter(({ fact }) =>
        stated.some((one) => one.id === fact && commandKey(one.command) === commandKey(command)),
      ),
    );
  const text = verifyCommands.map((command) => `- ${codeSpan(command)}${markAt(command)}`).join("\n");
  return [{ heading: "## Verify", text, name: "verify commands", priority }];
}

/** What the reader must know about the answer itself: a weak match, or docs that could not be read. */
export function caveatBlocks(context: Context, route: Route, owners: ModuleDoc[] = []): Block[] {
  const lines = unreadableDocsLine(context);
  if (context.modules.length === 0) lines.push("This project has no reviewed map yet. `cmap adopt` drafts one.");
  else if (route.modules.length + owners.length === 0) lines.push("No module matches this task.");
  else if (route.modules.length === 0)
    lines.push("No module's doc matches this task. Those below own its likely files.");
  else if (route.lowConfidence) lines.push("Low confidence: the task only loosely matches the modules below.");
  return lines.map((text) => ({ heading: "", text, name: "a caveat", priority: 0 }));
}
