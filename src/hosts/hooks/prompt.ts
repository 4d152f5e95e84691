import { forbiddenItems, markedFacts, titleOf } from "../../briefing/blocks.js";
import { brief, type Brief } from "../../briefing/brief.js";
import { fit } from "../../briefing/budget.js";
import { loadRouter } from "../../briefing/router.js";
import { PATHS } from "../../context/layout.js";
import type { Project } from "../../platform/project.js";
import type { HookRun } from "./assist.js";
import { replaceGenerated } from "./generated-files.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";
import { loggable } from "./log.js";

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

/** The constraints and traps alone, which need no index. */
async function uncheckedBrief(project: Project, task: string): Promise<Pick<Brief, "route" | "text">> {
  const router = await loadRouter(project);
  const route = router.route(task, {});
  const blocks = route.modules.flatMap(({ id }, rank) => {
    const module = router.context.modules.find((each) => each.id === id);
    if (!module) return [];
    const facts = [...markedFacts([...module.constraints, ...module.traps], []), ...forbiddenItems(module, [])];
    const heading = `## ${id} (${module.docPath})`;
    return facts.map((text) => ({ heading, text, name: `${id} facts`, priority: rank + 1 }));
  });
  const note = { heading: "## Note", text: UNCHECKED, name: "note", priority: 0 };
  return { route, text: fit(titleOf("Brief", task), [...blocks, note], BUDGET).text };
}

/** The brief for a prompt, unless the match is weak or this agent already has it. */
export async function promptBrief({ project, payload, session, afterwards }: HookRun): Promise<string | undefined> {
  const task = taskOf(payload.prompt?.trim() ?? "");
  if (!task) return undefined;
  // Likely files would make the prompt wait for an index.
  const { route, text } = (await isFirstIndexPending(project.root))
    ? await uncheckedBrief(project, task)
    : await brief(project, task, { budget: BUDGET, projectFacts: false, evidence: false });
  const matched = route.modules.length > 0 && !route.lowConfidence;
  afterwards(() => replaceGenerated(project.root, SESSION_BRIEF, text));
  if (matched || task.length >= SHORTEST_TASK || !session.note("task")) {
    afterwards(() => session.setNote("task", loggable(task)));
  }
  if (!matched) return undefined;
  afterwards(async () => (await import("../../briefing/usage.js")).recordRouteUsage(project, route, "hook"));
  // The title quotes the prompt, so it differs where the brief does not.
  return session.isFirst(`brief ${text.slice(text.indexOf("\n"))}`) ? text : undefined;
}
