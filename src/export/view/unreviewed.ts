// The layers that nobody has reviewed. They are read only when asked for, and never reach the routing index.
import { CONTEXT } from "../../context/layout.js";
import type { Context } from "../../context/model.js";
import type { DriftFinding } from "../../drift/model.js";
import { listEvidence } from "../../handoff/evidence-log.js";
import { kindOf } from "../../inbox/kinds/index.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { redact, redactData } from "../../platform/redact.js";
import { showCandidates, type CandidateView } from "../../review/show.js";
import type { EvidenceEntry, InboxEntry, UnreviewedData } from "./model.js";

export interface Layers {
  /** Compare the docs with the code, and grade each module. */
  freshness?: boolean;
  /** Add the generated evidence. */
  evidence?: boolean;
  /** Add the candidates, with their diffs. */
  inbox?: boolean;
  /** Add what linked memories say. They may be private where this project is not. */
  links?: boolean;
}

/** A hunk can start or end inside a PEM block, where the block's own marks are out of sight. */
function redactDiff(diff: string): string {
  const isKeyText = (line: string, next = ""): boolean =>
    /^[ +-]\s*(?![\da-f]+$)[A-Za-z\d+/=]{60,}$/.test(line) || next.includes("-----END ");
  return diff
    .split("\n")
    .map(
      (line, at, lines) => line.slice(0, 1) + (isKeyText(line, lines[at + 1]) ? "[REDACTED]" : redact(line.slice(1))),
    )
    .join("\n");
}

function entryOf(view: CandidateView): InboxEntry {
  const { id, kind, module, change, risk, source, summary, evidence, quotes, needsReading, restsOn } = view;
  const subject = kindOf(change).subject?.(change);
  const told = {
    ...{ id, kind, module, change, risk, source, summary, evidence, quotes, needsReading, restsOn },
    subject: subject && `${module ?? ""} ${subject}`,
    overlaps: view.overlaps.map(({ message }) => message),
    refusal: view.refusal?.message,
  };
  return { ...redactData(told), diff: redactDiff(view.diff) };
}

async function readEvidence(project: Project): Promise<EvidenceEntry[]> {
  const { entries } = await listEvidence(project);
  const shown = entries.map(({ moduleId, createdAt, summary, files, commands }) => ({
    module: moduleId,
    date: createdAt.slice(0, 10),
    summary,
    cites: [files, commands ?? []].flat().map(String),
  }));
  return redactData(shown.reverse());
}

type Doubted = Omit<DriftFinding, "message">;

async function doubtsElsewhere(project: Project, context: Context): Promise<Doubted[]> {
  if (!context.others?.length) return [];
  const { joinedDoubts } = await import("../../drift/joined-doubts.js");
  const doubts = await joinedDoubts(project, context, { places: context.others.map(({ folder }) => folder) });
  return doubts
    .filter(({ path }) => !isWithin(path, CONTEXT))
    .map((doubt) => ({ ...doubt, level: doubt.grade === "broken" ? "error" : "warning", code: doubt.grade }));
}

async function readFreshness(project: Project, context: Context): Promise<UnreviewedData> {
  const { driftReport } = await import("../../drift/report.js");
  const { modules, findings } = await driftReport(project);
  return redactData({
    freshness: modules.map(({ id, grade, reviewer, reviewedAt, touched }) => {
      const review = [reviewer, reviewedAt?.slice(0, 10)].filter(Boolean).join(" · ");
      return { module: id, grade, review, touched };
    }),
    // The full message names a commit, so committing a change would put the page out of date.
    doubts: [...findings, ...(await doubtsElsewhere(project, context))].map(
      ({ level, code, reason, path, line, module, fix, fact, factText, grade, source }) => {
        return { level, code, message: reason, path, line, module, fix, fact, factText, grade, source };
      },
    ),
  });
}

export async function readUnreviewed(project: Project, context: Context, layers: Layers): Promise<UnreviewedData> {
  return {
    ...(layers.freshness && (await readFreshness(project, context))),
    evidence: layers.evidence ? await readEvidence(project) : undefined,
    inbox: layers.inbox ? { candidates: (await showCandidates(project)).map(entryOf) } : undefined,
  };
}
