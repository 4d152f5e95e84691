import { CONTEXT } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { readHistory } from "../evidence/history.js";
import type { Candidate, Proposal } from "../inbox/change.js";
import { fileCandidates } from "../inbox/file.js";
import { readInbox } from "../inbox/read.js";
import { rolesUnder } from "../languages/roles.js";
import { nestedIn } from "../memories/nested.js";
import { isPartialClone } from "../platform/git.js";
import { listProjectFiles } from "../platform/list-files.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { draftSkeleton } from "../review/init.js";
import { hasDraftedFacts, nextFacts } from "./fact-batch.js";
import { mapWith } from "./mapped.js";
import { draftProposals, parseTopics, type DraftOptions, type Topic } from "./proposals.js";
import { summarise, withSummary, type MapSummary } from "./summary.js";

export interface ProposeOptions extends WriteOptions, DraftOptions {
  /** Any of `modules`, `paths`, `aliases`, `keywords`, `relations`, `verify`, `facts` and `fixes`. By default, all but the last two. */
  topics?: readonly string[];
}

export interface Proposed {
  /** The candidates that this run added to the inbox. */
  filed: Candidate[];
  /** How many candidates wait in the inbox now. */
  pending: number;
  /** How many more facts are drafted, which `propose facts` will file next. */
  moreFacts: number;
  /** What the drafts had to do without, such as history. */
  warnings: string[];
}

const NO_PATCHES = "This is a partial clone, so no fact was drafted from commits: checking them needs their patches.";

async function fileProposals(draft: Draft, proposals: Proposal[], topics: Set<Topic>): Promise<Proposed> {
  const { batch, more } = await nextFacts(
    draft,
    proposals.filter(({ needsReading }) => needsReading),
  );
  const { filed } = await fileCandidates(draft, [...proposals.filter(({ needsReading }) => !needsReading), ...batch]);
  const { note } = readHistory(draft.root);
  const warnings = [
    ...(note ? [note] : []),
    ...(topics.has("facts") && isPartialClone(draft.root) ? [NO_PATCHES] : []),
  ];
  return { filed, pending: readInbox(draft).candidates.length, moreFacts: more, warnings };
}

/**
 * Files as candidates what the code and its history suggest and the docs lack. It changes no fact, and repeats
 * nothing that waits or was rejected. Throws if there is no `.context/`, or a doc in it cannot be read.
 */
export async function propose(project: Project, options: ProposeOptions = {}): Promise<Proposed & Receipt> {
  const topics = parseTopics(options.topics);
  requireContext(project.root);
  const proposals = await draftProposals(project, topics, options);
  return transact(project.root, { dryRun: options.dryRun }, (draft) => fileProposals(draft, proposals, topics));
}

export const ADOPTION = `${CONTEXT}/ADOPTION.md`;

export type AdoptOptions = WriteOptions & Pick<DraftOptions, "onProgress">;
export type Adopted = Proposed & MapSummary;

/**
 * Creates what `.context/` lacks, proposes a whole map and the first facts, and sums it up in `.context/ADOPTION.md`, all in one
 * write. No doc that exists is changed, and a second run changes nothing.
 */
export async function adopt(project: Project, options: AdoptOptions = {}): Promise<Adopted & Receipt> {
  const topics = parseTopics();
  if (!hasDraftedFacts(new Draft(project.root))) topics.add("facts");
  const proposals = await draftProposals(project, topics, options);
  const files = listProjectFiles(project.root).map(({ path }) => path);
  return transact(project.root, { dryRun: options.dryRun }, async (draft) => {
    await draftSkeleton(draft);
    const proposed = await fileProposals(draft, proposals, topics);
    const { context, policy } = await draft.store();
    const nested = await nestedIn(project.root, policy);
    const own = files.filter((file) => !nested.some((folder) => isWithin(file, folder)));
    const sources = own.filter(rolesUnder(policy.roles).isNonTestCode);
    const summary = summarise(mapWith(context, readInbox(draft).candidates), sources);
    if (proposed.filed.length > 0 || !draft.exists(ADOPTION)) {
      draft.update(ADOPTION, (text) => withSummary(text, ADOPTION, summary));
    }
    return { ...proposed, ...summary };
  });
}
