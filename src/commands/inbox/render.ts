import type { FactScope } from "../../context/model.js";
import { scopeWords } from "../../context/scope.js";
import type { Candidate } from "../../inbox/change.js";
import { describeChange } from "../../inbox/kinds/index.js";
import { describe } from "../../platform/errors.js";
import { groupBy } from "../../platform/order.js";
import { clip } from "../../platform/text.js";
import type { CandidateView } from "../../review/show.js";
import { listed } from "../outcome.js";

const WHOLE_PROJECT = "(whole project)";

/** Candidates under their modules, each with what it would change: a summary is the proposer's word. */
export function candidateLines(candidates: Candidate[]): string[] {
  const width = Math.max(0, ...candidates.map(({ id }) => id.length));
  return [...groupBy(candidates, ({ module }) => module ?? WHOLE_PROJECT)].flatMap(([module, group]) =>
    listed(module, group, ({ id, kind, change, verdict }) => {
      const label = id.startsWith(`${kind}-`) ? "" : `${kind}: `;
      const words = [describeChange(change), scopeWords(change as Partial<FactScope>)].map((part) => clip(part, 120));
      return `${id.padEnd(width)}  ${label}${words.filter(Boolean).join(" ")}${verdict ? `\n${verdict.reason}` : ""}`;
    }),
  );
}

/** All that a reviewer reads of one candidate, below its title. */
export function viewText(view: CandidateView, { mostEvidence = Infinity } = {}): string {
  const { summary, author, source, risk, confidence, evidence, overlaps, restsOn, refusal, diff } = view;
  const hidden = evidence.length - mostEvidence;
  const shown =
    hidden > 0 ? [...evidence.slice(0, mostEvidence), `and ${hidden} more: cmap inbox show ${view.id}`] : evidence;
  return [
    summary,
    `From ${author ? `${author} (${source})` : source}, risk ${risk}, confidence ${confidence}`,
    // A report of cmap 0.2 says more than its title.
    ...(view.path.endsWith(".md") ? [`Read it in ${view.path}`] : []),
    ...listed("Evidence", shown),
    ...listed("Rests on", restsOn),
    ...overlaps.map(({ verdict, ...overlap }) => `It ${verdict} ${describe({ code: verdict, ...overlap })}`),
    "",
    refusal ? `Cannot be accepted: ${describe(refusal)}` : diff.trimEnd() || "The docs say this already.",
  ].join("\n");
}

export function viewTitle({ id, kind, module }: Candidate): string {
  return `${id}: ${kind} ${module ? `for ${module}` : "for the whole project"}`;
}
