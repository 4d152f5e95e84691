// The layers that nobody has reviewed. They are read only when asked for, and never reach the routing index.
import { listEvidence } from "../../handoff/evidence-log.js";
import type { Change } from "../../inbox/change.js";
import { describeChange, kindOf } from "../../inbox/kinds/index.js";
import type { Project } from "../../platform/project.js";
import { excerpt, redact, redactData } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import { showCandidates, type CandidateView } from "../../review/show.js";
import type { EvidenceEntry, InboxEntry, Layers, UnreviewedData } from "./model.js";

const LONGEST_DECISION = 500;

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

/** A decision's title alone is too little to judge it by. Its diff holds the whole text. */
function wordsOf(change: Change): string {
  const words = describeChange(change);
  if (change.kind !== "decision") return words;
  const repeatsTitle = change.text.startsWith(words.replace(/\s*…$/, ""));
  return excerpt(repeatsTitle ? change.text : `${words}: ${change.text}`, LONGEST_DECISION);
}

function entryOf(view: CandidateView): InboxEntry {
  const { id, kind, module, change, risk, source, summary, evidence, quotes, needsReading, restsOn } = view;
  const subject = kindOf(change).subject?.(change);
  const told = {
    ...{ id, kind, module, change, risk, source, evidence, quotes, needsReading, restsOn },
    says: wordsOf(change),
    why: clip(describeChange(change), summary.length) === summary ? undefined : summary,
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

export async function readUnreviewed(project: Project, layers: Layers): Promise<UnreviewedData> {
  return {
    evidence: layers.evidence ? await readEvidence(project) : undefined,
    inbox: layers.inbox ? { candidates: (await showCandidates(project)).map(entryOf) } : undefined,
  };
}
