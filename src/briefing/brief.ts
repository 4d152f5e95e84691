import { decisionsOn } from "../context/lookup.js";
import type { Context, Decision, ModuleDoc } from "../context/model.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import { doubts as findDoubts } from "../drift/doubts.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import { dependenciesOf, dependentsOf } from "../graph/edges.js";
import type { Route } from "../graph/route.js";
import { readHandoff, type CheckpointChoice } from "../handoff/read.js";
import { someOf } from "../platform/lists.js";
import type { Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";
import {
  caveatBlocks,
  decisionItem,
  excerpt,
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
import { markFor } from "./marks.js";
import { obsidianUri } from "./obsidian-link.js";
import { loadRouter } from "./router.js";

export interface BriefOptions extends CheckpointChoice {
  maxContext?: number;
  /** The most tokens that the text may take. By default nothing is cut. */
  budget?: number;
  /** False leaves out the likely files, and so reads no history, and no code but what a review record watches. */
  evidence?: boolean;
  /** False leaves out the checkpoint and project-wide facts, for a reader that already has them. */
  projectFacts?: boolean;
  /** Adds a link to each module's note in this Obsidian vault. */
  vault?: string;
}

export interface BriefFile {
  path: string;
  score: number;
  symbols: string[];
  tests: string[];
}

export interface Brief extends Fitted {
  task: string;
  route: Route;
  /** Ranked from code and history; nobody has reviewed them. */
  likelyFiles: BriefFile[];
  /** The facts that the code has broken or changed. Each is marked in the text. */
  doubts: Doubt[];
  warnings: string[];
}

const LIKELY_FILES = 5;

/** What survives a tight budget, first to last. A module's rank adds to each of its pieces. */
const KEEP = {
  checkpoint: 1,
  projectFacts: 2,
  module: 3,
  facts: 4,
  verify: 10,
  decisions: 11,
  files: 20,
  neighbours: 21,
  details: 30,
};

interface Extras {
  doubts: Doubt[];
  vault?: string;
}

function moduleBlocks(
  context: Context,
  module: ModuleDoc,
  rank: number,
  decisions: Decision[],
  { doubts, vault }: Extras,
): Block[] {
  const { id } = module;
  const heading = `## ${id} (${module.docPath})`;
  const blocks = (what: string, priority: number, texts: string[], label?: string): Block[] =>
    texts
      .filter(Boolean)
      .map((text) => ({ heading, label, text, name: `${id} ${what}`, priority: priority + 2 * rank }));
  const summary = [
    escapeBlock(excerpt(module.purpose.split("\n\n")[0] ?? "", 240)) +
      markFor(doubts, { path: module.docPath, id: sectionId("Purpose") }),
    ...pathLines(module, doubts, 3),
    vault !== undefined && obsidianUri(context, id, vault),
  ];
  return [
    ...blocks("summary", KEEP.module, [summary.filter(Boolean).join("\n") || "No paths yet."]),
    ...blocks("neighbours", KEEP.neighbours, [neighbourLines(context, id, doubts).join("\n")]),
    ...blocks(
      "constraints",
      KEEP.facts,
      [...markedFacts(module.constraints, doubts), ...forbiddenItems(module, doubts)],
      "### Constraints",
    ),
    ...blocks("traps", KEEP.facts, markedFacts(module.traps, doubts), "### Traps"),
    ...blocks(
      "decisions",
      KEEP.decisions,
      decisions.map((one) => decisionItem(one) + markFor(doubts, one)),
      "### Decisions",
    ),
  ];
}

function routedBlocks(context: Context, route: Route, extras: Extras): Block[] {
  const direct = route.contextModules.filter(({ source }) => source === "direct").map(({ id }) => id);
  const blocks = direct.flatMap((id, rank) => {
    const module = context.modules.find((each) => each.id === id);
    const decisions = decisionsOn(context, [id], direct.slice(0, rank));
    return module ? moduleBlocks(context, module, rank, decisions, extras) : [];
  });
  const named = new Set(direct.flatMap((id) => [...dependentsOf(context, id), ...dependenciesOf(context, id)]));
  const related = route.contextModules.flatMap(({ id, relation }) =>
    relation && !named.has(id) ? [`- ${relation.from} ${relation.type} ${relation.to}`] : [],
  );
  return [
    ...blocks,
    ...related.map((text) => ({ heading: "## Related", text, name: "related modules", priority: KEEP.details })),
  ];
}

function fileBlock({ path, symbols, tests }: BriefFile): Block {
  const about = [someOf(symbols, 4), tests.length > 0 && `tests: ${someOf(tests.map(codeSpan), 2)}`]
    .filter(Boolean)
    .join("; ");
  const heading = "## Likely files (unreviewed, from code and history)";
  return { heading, text: `- ${codeSpan(path)}${about && `: ${about}`}`, name: "likely files", priority: KEEP.files };
}

async function findFiles(project: Project, task: string): Promise<BriefFile[]> {
  return (await import("../evidence/locate.js")).likelyFiles(project, task, LIKELY_FILES);
}

/** What to know before a task: where work stands, and the constraints, traps, decisions and checks that bear on it. */
export async function brief(project: Project, task: string, options: BriefOptions = {}): Promise<Brief> {
  const { evidence = true, projectFacts = true } = options;
  const router = await loadRouter(project);
  const { context } = router;
  const route = router.route(task, { maxContext: options.maxContext });
  const handoff = projectFacts ? await readHandoff(project, options) : undefined;
  const likelyFiles = evidence ? await findFiles(project, task) : [];
  const direct = route.contextModules.flatMap(({ id, source }) => (source === "direct" ? id : []));
  const doubts = await findDoubts(project, { modules: direct });
  const blocks = [
    ...caveatBlocks(context, route),
    ...(handoff
      ? [
          ...checkpointBlocks(handoff, KEEP.checkpoint, KEEP.details),
          ...projectFactBlocks(context, KEEP.projectFacts, doubts),
        ]
      : []),
    ...routedBlocks(context, route, { doubts, vault: options.vault }),
    ...projectDecisionBlocks(context, task, KEEP.neighbours, doubts),
    ...verifyBlocks(context, route, KEEP.verify, doubts),
    ...likelyFiles.map(fileBlock),
  ];
  const warnings = [...route.warnings, ...(handoff?.warnings ?? [])];
  return {
    ...redactData({ task, route, doubts, warnings }),
    likelyFiles,
    ...fit(titleOf("Brief", task), blocks, options.budget),
  };
}
