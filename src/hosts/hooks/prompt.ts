import { titleOf } from "../../briefing/blocks.js";
import { briefBlocks, LIKELY_FILES } from "../../briefing/brief.js";
import { fit, fitKeeping } from "../../briefing/budget.js";
import { PATHS } from "../../context/layout.js";
import type { HookRun } from "./assist.js";
import { replaceGenerated } from "./generated-files.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";
import { loggable } from "./log.js";
import { isNews, keyOfBlock, noteBlocks, OPENED } from "./told.js";

const SESSION_BRIEF = `${PATHS.out}/session-brief.md`;
const BUDGET = 600;
/** A pasted log can be any size; what a prompt asks for stands at its start or its end. */
const KEPT_AT_EACH_END = 8000;
/** "yes, go on" is no new task. */
const SHORTEST_TASK = 20;

function taskOf(prompt: string): string {
  if (prompt.length <= 2 * KEPT_AT_EACH_END) return prompt;
  return `${prompt.slice(0, KEPT_AT_EACH_END)}\n${prompt.slice(-KEPT_AT_EACH_END)}`;
}

/** The brief for a prompt that states a task, without what this agent has been told. */
export async function promptBrief({ project, payload, session, afterwards }: HookRun): Promise<string | undefined> {
  const task = taskOf(payload.prompt?.trim() ?? "");
  if (!task) return undefined;
  const told = session.told();
  const unchecked = await isFirstIndexPending(project.root);
  const likelyFiles = await (await import("../../evidence/locate.js")).likelyFiles(project, task, LIKELY_FILES);
  const inputs = { likelyFiles, check: !unchecked, projectFacts: told.has(OPENED) };
  const { route, blocks } = await briefBlocks(project, task, inputs);
  const isTask = likelyFiles.length > 0 || (route.modules.length > 0 && !route.lowConfidence);
  const title = titleOf("Brief", task);
  afterwards(() => replaceGenerated(project.root, SESSION_BRIEF, fit(title, blocks, BUDGET).text));
  if (isTask || task.length >= SHORTEST_TASK || !session.note("task")) {
    afterwards(() => session.setNote("task", loggable(task)));
  }
  if (!isTask) return undefined;
  afterwards(async () => (await import("../../briefing/usage.js")).recordRouteUsage(project, route, "hook"));
  // A caveat is about this answer, so it goes with any news and is none itself.
  const due = blocks.filter(
    (block) => !block.heading || isNews(told, "prompt", keyOfBlock(block), block.general ?? true),
  );
  if (due.every(({ heading, detail }) => !heading || detail)) return undefined;
  const note = unchecked ? [{ heading: "## Note", text: UNCHECKED, name: "note", priority: 0 }] : [];
  const { text, kept } = fitKeeping(title, [...due, ...note], BUDGET);
  noteBlocks(session, "prompt", due, kept);
  return text;
}
