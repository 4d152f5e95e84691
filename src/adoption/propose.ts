import { readContext, requireContext } from "../context/read.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { draftAliases, draftKeywords } from "../evidence/keywords.js";
import { groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import type { Proposal } from "../review/change.js";
import { fileCandidates, type Filing } from "../review/inbox/file.js";

/** Files what the code and its history suggest, and the docs lack, as candidates. */
export async function propose(project: Project, topics: string[], options: WriteOptions): Promise<Filing & Receipt> {
  requireContext(project.root);
  const { modules } = await readContext(project.root);
  const wants = (topic: string): boolean => topics.length === 0 || topics.includes(topic);
  const proposals: Proposal[] = [];
  for (const [module, drafts] of groupBy(wants("aliases") ? draftAliases(project, modules) : [], (one) => one.module)) {
    const aliases = drafts.map(({ alias }) => alias);
    const evidence = drafts.flatMap((draft) => draft.evidence);
    proposals.push({ source: "propose", evidence, change: { kind: "alias", module, aliases } });
  }
  for (const { evidence, ...draft } of wants("keywords") ? draftKeywords(project, modules) : []) {
    if (modules.find(({ id }) => id === draft.module)?.keywords.length) continue;
    proposals.push({ source: "propose", evidence, change: { kind: "keyword", ...draft } });
  }
  return transact(project.root, options, (draft) => fileCandidates(draft, proposals));
}
