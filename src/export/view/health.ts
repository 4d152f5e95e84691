// What `verify` finds and, when asked, what the code has done to the facts.
import type { Context } from "../../context/model.js";
import { joinedDoubts } from "../../drift/joined-doubts.js";
import type { Doubt, ModuleDrift } from "../../drift/model.js";
import { groupBy, uniqueBy } from "../../platform/order.js";
import { parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { redactData } from "../../platform/redact.js";
import { verify, type Issue, type VerifyReport } from "../../verify/verify.js";
import type { Freshness, Health, Layers, PageFinding } from "./model.js";

const MOST_GAPS = 6;

function coverageOf({ coverage }: VerifyReport): Health["coverage"] {
  const { unowned = [], files = 0, owned = 0, percent = 100 } = coverage ?? {};
  const gaps = [...groupBy(unowned, parentOf)].map(([folder, { length }]) => ({ folder, files: length }));
  return { files, owned, percent, gaps: gaps.sort((a, b) => b.files - a.files).slice(0, MOST_GAPS) };
}

/** A drift finding's full message names a commit, so committing a change would put the page out of date. */
function findingOf({ level, code, reason, message, path, line, module, fix, factText, source }: Issue): PageFinding {
  return { level, code, message: reason ?? message, path, line, module, fix, factText, source };
}

function freshnessOf({ id, grade, reviewer, reviewedAt, touched }: ModuleDrift): Freshness {
  return { module: id, grade, review: [reviewer, reviewedAt?.slice(0, 10)].filter(Boolean).join(" · "), touched };
}

/** Whether a finding depends on which links are on this machine. */
function isAboutLink({ code, message }: Issue, { modules }: Context): boolean {
  const namesUnread = (): boolean => modules.some(({ id, docPath }) => !docPath && message.includes(id));
  return code === "link-missing" || code === "link-unreadable" || (code === "unchecked-relation" && namesUnread());
}

const isDoubt = (issue: Issue): issue is Issue & Doubt => issue.grade !== undefined;

/** Those of `verify`, and those that only `brief` and `why` give: an outer memory's, and what could not be checked. */
async function doubtsOf(project: Project, context: Context, issues: Issue[]): Promise<Doubt[]> {
  const places = context.others?.map(({ folder }) => folder);
  const all = [...issues.filter(isDoubt), ...(await joinedDoubts(project, context, { places, history: true }))];
  return uniqueBy(all, ({ path, fact, reason }) => `${path} ${fact} ${reason}`).map(
    ({ fact, grade, unchecked, reason, path, line, source }) => ({
      fact,
      grade,
      unchecked,
      reason,
      path,
      line,
      source,
    }),
  );
}

export async function readHealth(project: Project, context: Context, { freshness, links }: Layers): Promise<Health> {
  const report = await verify(project, { coverage: true, drift: freshness });
  const issues = report.issues.filter((one) => one.code !== "unowned-source" && (links || !isAboutLink(one, context)));
  return redactData({
    coverage: coverageOf(report),
    findings: issues.map(findingOf),
    freshness: report.drift?.map(freshnessOf),
    doubts: freshness ? await doubtsOf(project, context, issues) : [],
  });
}
