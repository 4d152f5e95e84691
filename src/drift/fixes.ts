import type { Proposal } from "../inbox/change.js";
import type { Project } from "../platform/project.js";
import { driftReport } from "./report.js";

/** The known repairs of facts in doubt, for `fileCandidates`: moved files, renamed symbols, new and dead relations. */
export async function draftFixes(project: Project): Promise<Proposal[]> {
  const { findings } = await driftReport(project);
  return findings.flatMap(({ repair, reason, path, line, source, commit }): Proposal[] => {
    if (!repair) return [];
    const code = source.line === undefined ? [] : [`${source.path}:${source.line}`];
    const evidence = [`${path}:${line}: ${reason}`, ...code, ...(commit ? [`commit ${commit.slice(0, 12)}`] : [])];
    return [{ change: repair, source: "propose", evidence, confidence: 0.9 }];
  });
}
