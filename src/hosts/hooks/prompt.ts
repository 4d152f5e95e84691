import { titleOf } from "../../briefing/blocks.js";
import { briefBlocks, LIKELY_FILES, type BriefInputs } from "../../briefing/brief.js";
import { fit, fitKeeping } from "../../briefing/budget.js";
import { factIndexOf } from "../../briefing/facts/recall.js";
import { loadRouter } from "../../briefing/router.js";
import { countsUsage, USAGE_FILE, withRoute } from "../../briefing/usage.js";
import { PATHS } from "../../context/layout.js";
import { guessAcross, openLocators } from "../../evidence/checkouts/locate.js";
import { precedentsAcross } from "../../evidence/checkouts/precedents.js";
import { openLocatorIfQuick } from "../../evidence/locate.js";
import { loadPrecedentsIfQuick } from "../../evidence/precedents/load.js";
import { rankPrecedents } from "../../evidence/precedents/rank.js";
import { withoutTemplate } from "../../graph/issue-template.js";
import type { Route } from "../../graph/route.js";
import { treesOf } from "../../platform/checkouts.js";
import { readText } from "../../platform/files.js";
import { bothEnds } from "../../platform/text.js";
import type { HookRun } from "./assist.js";
import { speaksOfCode, speaksOfMemory, topicOf } from "./gate.js";
import { replaceGenerated, generatedPath } from "./generated-files.js";
import { isFirstIndexPending, UNCHECKED, runsInBackground } from "./index-refresh.js";
import { loggable } from "./log.js";
import { isNews, keyOfBlock, noteBlocks, OPENED } from "./told.js";

const SESSION_BRIEF = `${PATHS.out}/session-brief.md`;
const BUDGET = 600;
/** A pasted log can be any size; what a prompt asks for stands at its start or its end. */
const KEPT_AT_EACH_END = 8000;
/** A prompt that matches nothing may still be the task to resume after compaction; "yes, go on" is not. */
const SHORTEST_TOPIC = 10;
const NO_FILES_YET = "No likely files yet: cmap is building its index.";

/** With no lock, which would cost more than the brief: two prompts at one instant may count as one. */
async function countRoute(root: string, route: Route): Promise<void> {
  if (!(await countsUsage(root))) return;
  replaceGenerated(root, USAGE_FILE, withRoute(readText(generatedPath(root, USAGE_FILE)) ?? "", route, "hook"));
}

/** The brief for a prompt that states a task, without what this agent has been told. */
export async function promptBrief(run: HookRun, { isCorrection = false } = {}): Promise<string | undefined> {
  const { project, payload, session, afterwards } = run;
  const task = bothEnds(payload.prompt?.trim() ?? "", KEPT_AT_EACH_END);
  if (!task) return undefined;
  const told = session.told();
  const mayLag = runsInBackground() && !session.isReadOnly;
  const locators = await openLocators(project, (tree) => openLocatorIfQuick(tree, { mayLag }));
  const isIndexed = locators.length === treesOf(project.root).length;
  if (!isIndexed) await run.refreshIndex();
  else if (locators.some(({ isBehind }) => isBehind)) afterwards(run.refreshIndex);
  const unchecked = await isFirstIndexPending(project.root);
  const router = await loadRouter(project, { survey: "stored" });
  const sure = isIndexed && locators.some((locator) => speaksOfCode(locator, task));
  const isTask = sure || speaksOfMemory(router, await factIndexOf(project.root, router), task);
  const guess = isIndexed && isTask ? guessAcross(locators, task, LIKELY_FILES, { sure }) : undefined;
  const history = await precedentsAcross(project.root, { files: [], ...guess, task }, async (root, question) => {
    const past = await loadPrecedentsIfQuick(root);
    if (!past) await run.refreshIndex();
    return { precedents: past ? rankPrecedents(past, question) : [] };
  });
  const inputs: BriefInputs = {
    router,
    likelyFiles: guess?.likelyFiles ?? [],
    history,
    check: unchecked ? "none" : "watched",
    projectFacts: told.has(OPENED),
    isLoaded: run.isLoaded,
  };
  const { route, blocks } = await briefBlocks(project, task, inputs);
  const title = titleOf("Brief", task);
  let whole: string | undefined;
  afterwards(() => replaceGenerated(project.root, SESSION_BRIEF, whole ?? fit(title, blocks, BUDGET).text));
  // The task goes into evidence, which can be exported, and a lead's words must not.
  if (!isCorrection && (isTask || topicOf(task).length >= SHORTEST_TOPIC || !session.note("task"))) {
    afterwards(() => session.setNote("task", loggable(withoutTemplate(task))));
  }
  if (!isTask) return undefined;
  afterwards(() => countRoute(project.root, route));
  // A caveat is about this answer, so it goes with any news and is none itself.
  const due = blocks.filter(
    (block) => !block.heading || isNews(told, "prompt", keyOfBlock(block), block.general ?? true),
  );
  if (due.every(({ heading, detail }) => !heading || detail)) return undefined;
  const caveats = [...(unchecked ? [UNCHECKED] : []), ...(isIndexed ? [] : [NO_FILES_YET])];
  const notes = caveats.map((text) => ({ heading: "## Note", text, name: "note", priority: 0 }));
  const { text, kept } = fitKeeping(title, [...due, ...notes], BUDGET);
  if (due.length === blocks.length && notes.length === 0) whole = text;
  noteBlocks(session, "prompt", due, kept);
  return text;
}
