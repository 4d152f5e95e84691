import { CONTEXT } from "../context/layout.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { readInbox } from "../inbox/read.js";
import { rolesUnder } from "../languages/roles.js";
import { listProjectFiles } from "../platform/list-files.js";
import type { Project } from "../platform/project.js";
import { draftSkeleton } from "../review/init.js";
import { draftProposals, mapWith, type DraftOptions } from "./proposals.js";
import { fileProposals, type Proposed } from "./propose.js";
import { summarise, withSummary, type MapSummary } from "./summary.js";
import { parseTopics } from "./topics.js";

export const ADOPTION = `${CONTEXT}/ADOPTION.md`;

export type AdoptOptions = WriteOptions & Pick<DraftOptions, "onProgress">;
export type Adopted = Proposed & MapSummary;

/**
 * Creates what `.context/` lacks, proposes a whole map, and sums it up in `.context/ADOPTION.md`, all in one
 * write. No doc that exists is changed, and a second run changes nothing.
 */
export async function adopt(project: Project, options: AdoptOptions = {}): Promise<Adopted & Receipt> {
  const proposals = await draftProposals(project, parseTopics(), options);
  const files = listProjectFiles(project.root).map(({ path }) => path);
  return transact(project.root, { dryRun: options.dryRun }, async (draft) => {
    await draftSkeleton(draft);
    const proposed = await fileProposals(draft, proposals);
    const { context, policy } = await draft.store();
    const sources = files.filter(rolesUnder(policy.roles).isNonTestCode);
    const summary = summarise(mapWith(context, readInbox(draft).candidates), sources);
    if (proposed.filed.length > 0 || !draft.exists(ADOPTION)) {
      draft.update(ADOPTION, (text) => withSummary(text, ADOPTION, summary));
    }
    return { ...proposed, ...summary };
  });
}
