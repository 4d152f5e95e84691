import { requireModule } from "../context/lookup.js";
import type { Context, ModuleDoc } from "../context/model.js";
import { codeSpan, escapeBlock } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import type { LikelyDeclaration } from "../evidence/locate/declarations.js";
import type { Found } from "../evidence/precedents/precedents.js";
import type { Precedent } from "../evidence/precedents/rank.js";
import { whatToRead } from "../evidence/render/likely.js";
import { dependenciesOf, dependentsOf } from "../graph/edges.js";
import type { Route } from "../graph/route.js";
import { readHandoff, type CheckpointChoice } from "../handoff/read.js";
import { checkTask } from "../platform/limits.js";
import { someOf } from "../platform/lists.js";
import { uniqueBy } from "../platform/order.js";
import type { OnProgress } from "../platform/notices.js";
import type { Project } from "../platform/project.js";
import { excerpt, redactData } from "../platform/redact.js";
import { caveatBlocks, hasNothingToSay, neighbourLines, pathLines, titleOf, verifyBlocks } from "./blocks.js";
import { fit, underHeadings, type Block, type Fitted } from "./budget.js";
import { checkpointBlocks } from "./checkpoint-blocks.js";
import { filesAtHand } from "./facts/at-hand.js";
import { beyond, filesNamedIn } from "./facts/focus.js";
import { factBlocks, moreDecisionsBlock, waitingBlocks } from "./facts/fact-blocks.js";
import { factIndexOf, recall, type NamesChecked, type Recalled } from "./facts/recall.js";
import type { IsLoaded, Selected } from "./facts/select.js";
import { selectWaiting } from "./facts/waiting.js";
import { markFor } from "./marks.js";
import { likeliestCheckoutFirst, routedModules, unroutedOwners } from "./modules-at-hand.js";
import { obsidianUri } from "./obsidian-link.js";
import { precedentBlocks } from "./precedent-lines.js";
import { loadRouter, type Router } from "./router.js";

export interface BriefOptions extends CheckpointChoice {
  maxContext?: number;
  /** The most tokens that the text may take. By default nothing is cut. */
  budget?: number;
  /** False leaves out the likely files and precedents, and so reads no history, and no code but what a review record watches. */
  evidence?: boolean;
  /** False leaves out the checkpoint and the project's general facts, for a reader that already has them. */
  projectFacts?: boolean;
  /** Adds a link to each module's note in this Obsidian vault. */
  vault?: string;
  /** Called while a large project is first read. */
  onProgress?: OnProgress;
}

export interface BriefFile {
  path: string;
  /** The checkout that it is in, in a folder of several. */
  origin?: string;
  score: number;
  symbols: string[];
  tests: string[];
  /** Those of the few likeliest functions and classes that it holds. */
  declarations?: LikelyDeclaration[];
}

export interface Brief extends Fitted {
  task: string;
  route: Route;
  /** Ranked from code and history; nobody has reviewed them. */
  likelyFiles: BriefFile[];
  /** Up to three commits that bear on the task, best first; nobody has reviewed these either. */
  precedents: Precedent[];
  /** The facts that the code has broken or changed. Each is marked in the text. */
  doubts: Doubt[];
  warnings: string[];
}

export const LIKELY_FILES = 5;

/** What survives a tight budget, first to last. A module's rank adds to each of its pieces. */
const KEEP = {
  checkpoint: 1,
  doubted: 2,
  specific: 3,
  firstFiles: 4,
  module: 5,
  facts: 6,
  verify: 7.5,
  waiting: 7.6,
  precedents: { first: 7.7, rest: 14 },
  project: 12,
  decisions: 13,
  files: 20,
  neighbours: 21,
  nearby: 25,
  details: 30,
};
/** So many likely files are worth more than a module's general facts. */
const FIRST_FILES = 3;
const TASK_HEADING = "## For this task";

const headingOf = ({ id, docPath }: ModuleDoc): string => `## ${id} (${docPath})`;

function moduleBlocks(context: Context, module: ModuleDoc, rank: number, recalled: Recalled, vault?: string): Block[] {
  const { id, docPath, purpose } = module;
  const { doubts } = recalled;
  const block = (what: string, priority: number, lines: (string | false)[]): Block => ({
    heading: headingOf(module),
    text: lines.filter(Boolean).join("\n"),
    name: `${id} ${what}`,
    priority: priority + 2 * rank,
  });
  if (vault === undefined && hasNothingToSay(module, recalled)) return [block("summary", KEEP.neighbours, [])];
  const summary = block("summary", KEEP.module, [
    escapeBlock(excerpt(purpose.split("\n\n")[0] ?? "", 240)) +
      markFor(doubts, { path: docPath, id: sectionId("Purpose") }),
    ...pathLines(module, doubts, 3),
    vault !== undefined && obsidianUri(context, id, vault),
  ]);
  const neighbours = block("neighbours", KEEP.neighbours, neighbourLines(context, id, doubts));
  return neighbours.text ? [summary, neighbours] : [summary];
}

/** The relations that the modules' own lines do not give. */
function relatedBlocks(context: Context, route: Route, speaking: string[]): Block[] {
  const named = new Set(speaking.flatMap((id) => [...dependentsOf(context, id), ...dependenciesOf(context, id)]));
  return route.contextModules.flatMap(({ id, relation }) => {
    if (!relation || named.has(id) || !speaking.includes(relation.from)) return [];
    const text = `- ${relation.from} ${relation.type} ${relation.to}`;
    return [{ heading: "## Related", text, name: "related modules", priority: KEEP.details }];
  });
}

function fileBlocks(files: BriefFile[]): Block[] {
  const heading = "## Likely files (unreviewed, from code and history)";
  // A list without its first lines would mislead, so it is told whole or not at all.
  const key = files.map(({ path }) => path).join();
  return files.map(({ path, symbols, tests, declarations }, rank) => {
    const about = [
      whatToRead({ path, symbols }, declarations),
      tests.length > 0 && `tests: ${someOf(tests.map(codeSpan), 2)}`,
    ]
      .filter(Boolean)
      .join("; ");
    const priority = rank < FIRST_FILES ? KEEP.firstFiles : KEEP.files;
    return { heading, text: `- ${codeSpan(path)}${about && `: ${about}`}`, name: "likely files", priority, key };
  });
}

/** What a hook knows already, or cannot wait for. */
export interface BriefInputs {
  router: Router;
  likelyFiles: BriefFile[];
  history: Found;
  check?: NamesChecked;
  /** Whether to give the project's general constraints and traps. */
  projectFacts: boolean;
  maxContext?: number;
  vault?: string;
  isLoaded?: IsLoaded;
}

/** The pieces of a brief, but for the checkpoint. */
export async function briefBlocks(
  project: Project,
  task: string,
  { router, likelyFiles, history, check, projectFacts, maxContext, vault, isLoaded }: BriefInputs,
): Promise<{ route: Route; doubts: Doubt[]; blocks: Block[] }> {
  const { context } = router;
  const route = router.route(task, { maxContext });
  const index = await factIndexOf(project.root, router);
  const named = filesNamedIn(context, index, task).map((path) => ({ path }));
  const guessed = likelyFiles.map(({ path, score }) => ({ path, likelihood: score }));
  const files = await filesAtHand(
    context,
    uniqueBy([...named, ...guessed], ({ path }) => path),
    likelyFiles.length > 0 ? project.root : undefined,
  );
  const routed = routedModules(context, route);
  const owners = unroutedOwners(context, routed, files, maxContext);
  // A loose match is a weaker guide than the code.
  const docs = likeliestCheckoutFirst(
    route.lowConfidence ? [...owners, ...routed] : [...routed, ...owners],
    likelyFiles[0]?.origin,
  );
  const modules = docs.map(({ id }) => id);
  const focus = {
    task,
    files,
    modules,
    ...beyond(context, files, modules),
    projectFacts,
    projectDecisions: true,
    nearby: files.length === 0,
    isLoaded,
  };
  const recalled = await recall(project, context, index, focus, { check });
  const { facts, doubts } = recalled;
  const rankOf = (id: string): number => (modules.includes(id) ? modules.indexOf(id) : modules.length);
  const keepOf = ({ fact, module = "" }: Selected): number =>
    (fact.kind === "decision" ? KEEP.decisions : KEEP.facts) + 2 * rankOf(module);
  const moduleHeading = (id: string): string => headingOf(requireModule(context, id));
  const speaking = docs.filter((doc) => !hasNothingToSay(doc, recalled)).map(({ id }) => id);
  const blocks = [
    ...caveatBlocks(context, route, owners),
    ...docs.flatMap((doc, rank) => moduleBlocks(context, doc, rank, recalled, vault)),
    ...factBlocks(facts, { heading: TASK_HEADING, moduleHeading, keep: { ...KEEP, module: keepOf } }),
    ...moreDecisionsBlock(index, facts, KEEP.details),
    ...relatedBlocks(context, route, speaking),
    ...verifyBlocks(context, docs, KEEP.verify, doubts),
    ...fileBlocks(likelyFiles),
    ...precedentBlocks(history, KEEP.precedents),
    ...waitingBlocks(await selectWaiting(project.root, context, focus), KEEP.waiting),
  ];
  return { route, doubts, blocks: underHeadings(["", TASK_HEADING, ...docs.map(headingOf)], blocks) };
}

type Evidence = Pick<BriefInputs, "likelyFiles" | "history">;

async function findEvidence(project: Project, task: string, onProgress?: OnProgress): Promise<Evidence> {
  const { openLocator } = await import("../evidence/locate.js");
  const { guessAcross, openLocators } = await import("../evidence/checkouts/locate.js");
  const { precedentsAcross } = await import("../evidence/checkouts/precedents.js");
  const guess = guessAcross(await openLocators(project, (tree) => openLocator(tree, onProgress)), task, LIKELY_FILES);
  return { likelyFiles: guess.likelyFiles, history: await precedentsAcross(project.root, { ...guess, task }) };
}

/** What to know before a task: where work stands, and the constraints, traps, decisions and checks that bear on it. */
export async function brief(project: Project, task: string, options: BriefOptions = {}): Promise<Brief> {
  const { evidence = true, projectFacts = true } = options;
  checkTask(task);
  const handoff = projectFacts ? await readHandoff(project, options) : undefined;
  const found = evidence
    ? await findEvidence(project, task, options.onProgress)
    : { likelyFiles: [], history: { precedents: [] } };
  const router = await loadRouter(project, { files: found.likelyFiles.map(({ path }) => path) });
  const { route, doubts, blocks } = await briefBlocks(project, task, { ...options, ...found, router, projectFacts });
  const checkpoint = handoff ? checkpointBlocks(handoff, KEEP.checkpoint, KEEP.details) : [];
  const warnings = [...route.warnings, ...(handoff?.warnings ?? [])];
  return {
    ...redactData({ task, route, doubts, warnings }),
    likelyFiles: found.likelyFiles,
    precedents: found.history.precedents,
    ...fit(titleOf("Brief", task), underHeadings([""], [...checkpoint, ...blocks]), options.budget),
  };
}
