import { normaliseFact } from "../../context/fact-id.js";
import type { FactScope, Foreign } from "../../context/model.js";
import { scopeWords } from "../../context/scope.js";
import { type Candidate, type Quote, isFactChange } from "../../inbox/change.js";
import { isLead } from "../../inbox/files.js";
import { describeChange } from "../../inbox/kinds/index.js";
import type { Overlap } from "../../inbox/overlaps.js";
import { describe } from "../../platform/errors.js";
import { groupBy } from "../../platform/order.js";
import { clip } from "../../platform/text.js";
import type { CandidateView } from "../../review/show.js";
import { listed } from "../outcome.js";

const WHOLE_PROJECT = "(whole project)";

function groupOf({ module, path, needsReading, origin }: Candidate & Foreign): string {
  if (origin) return module ?? `(all of ${origin})`;
  if (isLead(path)) return "Leads from an agent's work (outside git until accepted)";
  return needsReading ? "Drafted facts, best first" : (module ?? WHOLE_PROJECT);
}

/** Candidates under their modules, each with what it would change: a summary is the proposer's word. */
export function candidateLines(candidates: Candidate[]): string[] {
  const width = Math.max(0, ...candidates.map(({ id }) => id.length));
  return [...groupBy(candidates, groupOf)].flatMap(([module, group]) =>
    listed(module, group, ({ id, kind, change, verdict }) => {
      const label = id.startsWith(`${kind}-`) ? "" : `${kind}: `;
      const words = [describeChange(change), scopeWords(change as Partial<FactScope>)].map((part) => clip(part, 120));
      return `${id.padEnd(width)}  ${label}${words.filter(Boolean).join(" ")}${verdict ? `\n${verdict.reason}` : ""}`;
    }),
  );
}

const quoteLine = ({ source, text }: Quote): string => `${source}: "${text}"`;

const overlapLine = ({ verdict, ...overlap }: Overlap): string =>
  `It ${verdict} ${describe({ code: verdict, ...overlap })}`;

/** A drafted fact in a few lines. Its diff would only say its words again. */
export function draftText({ change, quotes = [], evidence, overlaps, refusal, path }: CandidateView): string {
  const words = describeChange(change);
  const isSaid = ({ text }: Quote): boolean => normaliseFact(words).includes(normaliseFact(text));
  const { when } = change as Partial<FactScope>;
  return [
    words,
    ...(when ? [`  When: ${when}`] : []),
    ...quotes.map((quote) => `  ${isSaid(quote) ? `Quoted from ${quote.source}` : quoteLine(quote)}`),
    ...(isLead(path)
      ? [...evidence.map((line) => `  ${line}`), "  Accepting puts these words in git. Edit them first if need be."]
      : []),
    ...overlaps.map(overlapLine),
    ...(refusal ? [`Cannot be accepted: ${describe(refusal)}`] : []),
  ].join("\n");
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
    ...listed("Quotes", view.quotes ?? [], quoteLine),
    ...listed("Evidence", shown),
    ...listed("Needs these proposed modules", restsOn),
    ...overlaps.map(overlapLine),
    "",
    refusal ? `Cannot be accepted: ${describe(refusal)}` : diff.trimEnd() || "The docs say this already.",
  ].join("\n");
}

/** What a candidate is for, in words. */
export function placeOf({ change, module, origin }: Candidate & Foreign): string {
  const places = isFactChange(change) ? [...(change.symbols ?? []), ...(change.appliesTo ?? [])].join(", ") : "";
  return places && module
    ? `${module} (${places})`
    : places || (module ?? (origin ? `all of ${origin}` : "the whole project"));
}

export function viewTitle(candidate: Candidate): string {
  return `${candidate.id}: ${candidate.kind} for ${placeOf(candidate)}`;
}
