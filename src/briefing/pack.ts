import { factKindOf, headingKey } from "../context/headings.js";
import { requireModule } from "../context/lookup.js";
import type { Context, Section } from "../context/model.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import type { ContextModule } from "../graph/route.js";
import { readHandoff, type CheckpointChoice } from "../handoff/read.js";
import type { Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";
import { caveatBlocks, hasNothingToSay, neighbourLines, pathLines, titleOf, verifyBlocks } from "./blocks.js";
import { fit, underHeadings, type Block, type Fitted } from "./budget.js";
import { checkpointBlocks } from "./checkpoint-blocks.js";
import { filesAtHand } from "./facts/at-hand.js";
import { beyond, filesNamedIn } from "./facts/focus.js";
import { factBlocks, moreDecisionsBlock } from "./facts/fact-blocks.js";
import { remarksOn } from "./facts/lines.js";
import { factIndexOf, recall, type Recalled } from "./facts/recall.js";
import type { Selected } from "./facts/select.js";
import { markFor, markOf } from "./marks.js";
import { routedModules } from "./modules-at-hand.js";
import { loadRouter } from "./router.js";

export interface PackOptions extends CheckpointChoice {
  /** The most o200k tokens that the text may take. Default 4000. */
  budget?: number;
  /** Default 8. */
  maxContext?: number;
}

export interface Pack extends Fitted {
  task: string;
  budget: number;
  /** The routed neighbourhood, direct matches first. */
  modules: string[];
  lowConfidence: boolean;
  /** The facts that the code has broken or changed. Each is marked in the text. */
  doubts: Doubt[];
  warnings: string[];
}

/** Most useful first: the facts for the task and its direct matches, then their neighbours', then prose. */
const KEEP = {
  doubted: 10,
  specific: 20,
  direct: { summary: 99, facts: 100, decisions: 400, prose: 600 },
  related: { summary: 499, facts: 500, decisions: 700, prose: 800 },
  verify: 101.5,
  checkpoint: 101.6,
  project: 200,
  nearby: 550,
  details: 590,
};
const TASK_HEADING = "## For this task";

function headingOf({ id, docPath, relation }: ContextModule): string {
  return `## ${id} (${relation ? `related: ${relation.from} ${relation.type} ${relation.to}; ` : ""}${docPath})`;
}

function decisionText(context: Context, selected: Selected): string {
  const { title = "", text = "" } =
    context.decisions.find(({ id, path }) => id === selected.fact.id && path === selected.fact.path) ?? {};
  const heading = `#### ${escapeBlock(title)} (${selected.fact.path})${markOf(selected.doubts)}${remarksOn(selected)}`;
  return text ? `${heading}\n${text.replace(/^#{1,4} /gm, "##### ")}` : heading;
}

/** All of a module's doc but its facts. */
function moduleBlocks(context: Context, entry: ContextModule, rank: number, recalled: Recalled): Block[] {
  const module = requireModule(context, entry.id);
  const { doubts } = recalled;
  const keep = KEEP[entry.source];
  const block = (name: string, priority: number, text: string, label?: string): Block => ({
    heading: headingOf(entry),
    label,
    text,
    name: `${module.id} ${name}`,
    priority: priority + 4 * rank,
  });
  const bareCommands = module.verifyCommands.map(({ command }) => `- ${codeSpan(command)}`).join("\n");
  const prose = module.sections.filter(
    ({ heading, text }) => text && text !== bareCommands && headingKey(heading) !== "purpose" && !factKindOf(heading),
  );
  if (prose.length === 0 && hasNothingToSay(module, recalled)) return [block("summary", keep.prose, "")];
  const purpose = module.purpose + markFor(doubts, { path: module.docPath, id: sectionId("Purpose") });
  // On a line of its own, since a section may end in a code fence.
  const marked = ({ text, line, endLine }: Section): string => {
    const mark = markOf(doubts.filter((one) => one.path === module.docPath && line <= one.line && one.line <= endLine));
    return mark ? `${mark.trim()}\n${text}` : text;
  };
  const summary = [purpose, ...pathLines(module, doubts), ...neighbourLines(context, module.id, doubts)];
  return [
    block("summary", keep.summary, summary.filter(Boolean).join("\n")),
    ...prose.map((section) => {
      const name = section.depth > 1 ? section.heading : undefined;
      return block(name ?? "notes", keep.prose, marked(section), `### ${name ?? "Notes"}`);
    }),
  ];
}

/** The routed modules' docs as one redacted text: the most useful first, and never over the budget. */
export async function pack(project: Project, task: string, options: PackOptions = {}): Promise<Pack> {
  const { budget = 4000, maxContext = 8 } = options;
  const router = await loadRouter(project);
  const { context } = router;
  const route = router.route(task, { maxContext });
  const handoff = await readHandoff(project, options);
  const entries = route.contextModules;
  const modules = entries.map(({ id }) => id);
  const index = await factIndexOf(project.root, router);
  // No file is read, so that the canonical files alone give the same pack.
  const files = await filesAtHand(
    context,
    filesNamedIn(context, index, task).map((path) => ({ path })),
  );
  const { places } = beyond(context, files, modules);
  const focus = { task, files, modules, places, projectFacts: true, projectDecisions: true, nearby: true };
  const recalled = await recall(project, context, index, focus);
  const { facts, doubts } = recalled;
  const entryOf = (id = ""): ContextModule => entries[modules.indexOf(id)] as ContextModule;
  const keepOf = ({ fact, module = "" }: Selected): number =>
    KEEP[entryOf(module).source][fact.kind === "decision" ? "decisions" : "facts"] + 4 * modules.indexOf(module);
  const own = entries.flatMap((entry, rank) => moduleBlocks(context, entry, rank, recalled));
  const blocks = [
    ...caveatBlocks(context, route),
    ...own.filter(({ label }) => !label),
    ...factBlocks(facts, {
      heading: TASK_HEADING,
      moduleHeading: (id) => headingOf(entryOf(id)),
      keep: { ...KEEP, module: keepOf },
      decisionText: (selected) => decisionText(context, selected),
    }),
    ...own.filter(({ label }) => label),
    ...moreDecisionsBlock(index, facts, KEEP.details),
    ...verifyBlocks(context, routedModules(context, route), KEEP.verify, doubts),
    ...checkpointBlocks(handoff, KEEP.checkpoint, KEEP.details),
  ];
  const warnings = [...route.warnings, ...handoff.warnings];
  return {
    ...redactData({ task, budget, modules, lowConfidence: route.lowConfidence, doubts, warnings }),
    ...fit(titleOf("Pack", task), underHeadings(["", TASK_HEADING, ...entries.map(headingOf)], blocks), budget),
  };
}
