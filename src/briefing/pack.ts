import { headingKey, HEADINGS } from "../context/headings.js";
import { decisionsOn } from "../context/lookup.js";
import type { Context, Decision, ModuleDoc, Section } from "../context/model.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import { doubts as findDoubts } from "../drift/doubts.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import type { ContextModule } from "../graph/route.js";
import { readHandoff, type CheckpointChoice } from "../handoff/read.js";
import type { Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";
import {
  caveatBlocks,
  forbiddenItems,
  markedFacts,
  neighbourLines,
  pathLines,
  projectDecisionBlocks,
  projectFactBlocks,
  titleOf,
  verifyBlocks,
} from "./blocks.js";
import { fit, type Block, type Fitted } from "./budget.js";
import { checkpointBlocks } from "./checkpoint-blocks.js";
import { markFor, markOf } from "./marks.js";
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

/** Most useful first: what code cannot say about the direct matches, then about their neighbours, then prose. */
const KEEP = {
  direct: { facts: 100, summary: 101, decisions: 400, prose: 600 },
  related: { facts: 500, summary: 501, decisions: 700, prose: 800 },
  projectFacts: 105,
  verify: 300,
  checkpoint: 301,
  projectExtras: 590,
};

const SHOWN_APART = new Set(["Purpose", ...HEADINGS.constraint, ...HEADINGS.trap].map(headingKey));

function decisionText({ id, title, text, path }: Decision, doubts: Doubt[]): string {
  return `#### ${escapeBlock(title)} (${path})${markFor(doubts, { id, path })}${text && `\n${text.replace(/^#{1,4} /gm, "##### ")}`}`;
}

function moduleBlocks(
  context: Context,
  module: ModuleDoc,
  { source, relation }: ContextModule,
  rank: number,
  decisions: Decision[],
  doubts: Doubt[],
): Block[] {
  const keep = KEEP[source];
  const heading = `## ${module.id} (${relation ? `related: ${relation.from} ${relation.type} ${relation.to}; ` : ""}${module.docPath})`;
  const block = (name: string, priority: number, text: string, label?: string): Block[] =>
    text ? [{ heading, label, text, name: `${module.id} ${name}`, priority: priority + 4 * rank }] : [];
  const bareCommands = module.verifyCommands.map(({ command }) => `- ${codeSpan(command)}`).join("\n");
  const prose = module.sections.filter(
    ({ heading: name, text }) => !SHOWN_APART.has(headingKey(name)) && text !== bareCommands,
  );
  const purpose = module.purpose + markFor(doubts, { path: module.docPath, id: sectionId("Purpose") });
  // On a line of its own, since a section may end in a code fence.
  const marked = ({ text, line, endLine }: Section): string => {
    const mark = markOf(doubts.filter((one) => one.path === module.docPath && line <= one.line && one.line <= endLine));
    return text && mark ? `${mark.trim()}\n${text}` : text;
  };
  return [
    ...block(
      "summary",
      keep.summary,
      [purpose, ...pathLines(module, doubts), ...neighbourLines(context, module.id, doubts)].filter(Boolean).join("\n"),
    ),
    ...block(
      "Constraints",
      keep.facts,
      [...markedFacts(module.constraints, doubts), ...forbiddenItems(module, doubts)].join("\n"),
      "### Constraints",
    ),
    ...block("Traps", keep.facts, markedFacts(module.traps, doubts).join("\n"), "### Traps"),
    ...decisions.flatMap((decision) =>
      block("decisions", keep.decisions, decisionText(decision, doubts), "### Decisions"),
    ),
    ...prose.flatMap((section) => {
      const name = section.depth > 1 ? section.heading : undefined;
      return block(name ?? "notes", keep.prose, marked(section), `### ${name ?? "Notes"}`);
    }),
  ];
}

/** The routed modules' docs as one redacted text: whole sections, most useful first, never over the budget. */
export async function pack(project: Project, task: string, options: PackOptions = {}): Promise<Pack> {
  const { budget = 4000, maxContext = 8 } = options;
  const router = await loadRouter(project);
  const { context } = router;
  const route = router.route(task, { maxContext });
  const handoff = await readHandoff(project, options);
  const ids = route.contextModules.map(({ id }) => id);
  const doubts = await findDoubts(project, { modules: ids });
  const modules = route.contextModules.flatMap((entry, rank) => {
    const module = context.modules.find(({ id }) => id === entry.id);
    const decisions = decisionsOn(context, [entry.id], ids.slice(0, rank));
    return module ? moduleBlocks(context, module, entry, rank, decisions, doubts) : [];
  });
  const blocks = [
    ...caveatBlocks(context, route),
    ...projectFactBlocks(context, KEEP.projectFacts, doubts),
    ...modules,
    ...projectDecisionBlocks(context, task, KEEP.projectExtras, doubts),
    ...verifyBlocks(context, route, KEEP.verify, doubts),
    ...checkpointBlocks(handoff, KEEP.checkpoint, KEEP.projectExtras),
  ];
  const about = {
    task,
    budget,
    modules: ids,
    lowConfidence: route.lowConfidence,
    doubts,
    warnings: [...route.warnings, ...handoff.warnings],
  };
  return { ...redactData(about), ...fit(titleOf("Pack", task), blocks, budget) };
}
