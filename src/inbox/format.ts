// A candidate on disk: `cmap.candidate.v1`, and the two other shapes that cmap 0.2 wrote.
import * as z from "zod/mini";
import { PATHS } from "../context/layout.js";
import { parseDocument, sectionsOf } from "../context/syntax/document.js";
import { jsonText, parseJson } from "../platform/json.js";
import { clip, refuseOpenConflict } from "../platform/text.js";
import { validate } from "../platform/validate.js";
import { moduleOf, RISKS, type Candidate, type Proposal, type Risk } from "./change.js";
import { idOfFile } from "./files.js";
import { fingerprintOf } from "./identity.js";
import { describeChange, kindOf, KINDS } from "./kinds/index.js";
import { changeOf, noteOf } from "./operation.js";

const SCHEMA = "cmap.candidate.v1";
const optionalText = z.optional(z.string());

const common = {
  createdAt: optionalText,
  author: optionalText,
  risk: z.optional(z.enum(RISKS)),
  confidence: z.optional(z.number().check(z.gte(0), z.lte(1))),
  summary: optionalText,
  replaces: optionalText,
  verdict: z.optional(z.object({ reason: z.string(), reviewer: optionalText, at: optionalText })),
  evidence: z.optional(z.array(z.string())),
  quotes: z.optional(z.array(z.object({ source: z.string(), text: z.string() }))),
  needsReading: z.optional(z.boolean()),
};

const stored = z.discriminatedUnion(
  "schema",
  [
    z.object({
      ...common,
      schema: z.literal(SCHEMA),
      source: z._default(z.string(), "manual"),
      type: z.string(),
      target: optionalText,
      /** An operation that was filed for reading, because it could not be carried out. */
      note: z.optional(z.boolean()),
      fields: z._default(z.record(z.string(), z.unknown()), {}),
    }),
    z.object({
      ...common,
      schema: z.literal("cmap.relation_candidate.v1"),
      operation: optionalText,
      relation: optionalText,
      from: optionalText,
      to: optionalText,
    }),
  ],
  `must be "${SCHEMA}"`,
);

/** Fills in what a proposal leaves out. */
export function toCandidate(
  proposal: Proposal & Pick<Candidate, "createdAt" | "replaces" | "verdict">,
  path: string,
): Candidate {
  const { change, source, author, createdAt, quotes, needsReading, replaces, verdict } = proposal;
  const usual = KINDS[change.kind];
  return {
    id: idOfFile(path),
    type: proposal.type ?? usual.type,
    kind: change.kind,
    module: moduleOf(change),
    risk: RISKS.findLast((risk) => risk === usual.risk || risk === proposal.risk) ?? usual.risk,
    summary: clip(proposal.summary || describeChange(change), 500),
    confidence: proposal.confidence ?? 0.5,
    source,
    author,
    createdAt,
    evidence: proposal.evidence ?? [],
    quotes,
    needsReading,
    change,
    replaces,
    verdict,
    path,
  };
}

function readJson(text: string, path: string): Candidate {
  refuseOpenConflict(text, path);
  const record = validate(stored, parseJson(text, { path }), { code: "bad-candidate", path });
  const summary = record.summary ?? "";
  if (record.schema === SCHEMA) {
    const read = record.note ? noteOf : changeOf;
    return toCandidate({ ...record, change: read({ ...record, summary }, { path, within: "fields" }) }, path);
  }
  // 0.2 lost the value of an alias or path filed here, which leaves a note.
  const type = record.relation && record.to ? KINDS.relation.type : (record.operation ?? "note");
  const fields = { module: record.from, relation: record.relation, to: record.to };
  const change = changeOf({ type, summary, fields }, { path, within: "" });
  return toCandidate({ ...record, source: "relate", type, change }, path);
}

function readMarkdown(text: string, path: string): Candidate {
  const doc = parseDocument(text, path);
  const { front } = doc;
  const [first] = sectionsOf(doc);
  const type = front.text("type") ?? "note";
  const fields = Object.fromEntries(["module", "alias", "path"].map((name) => [name, front.text(name)]));
  const summary = front.label("summary") ?? (first?.heading || first?.text || idOfFile(path));
  const change = changeOf({ type, summary, fields }, { path, within: "" });
  const confidence = Number(front.text("confidence"));
  const proposal = {
    change,
    type,
    source: front.label("source") ?? "manual",
    risk: front.text("risk") as Risk | undefined,
    confidence: confidence >= 0 && confidence <= 1 ? confidence : undefined,
    evidence: front.list("evidence"),
  };
  return toCandidate(proposal, path);
}

/** Throws an error that names the file and the field. */
export function parseCandidate(text: string, path: string): Candidate {
  return path.endsWith(".json") ? readJson(text, path) : readMarkdown(text, path);
}

export function candidateText(candidate: Candidate): string {
  const { id, createdAt, source, author, type, risk, confidence, summary, evidence, change, replaces, verdict } =
    candidate;
  const target =
    kindOf(change).file?.(change) ?? (candidate.module ? `${PATHS.modules}/${candidate.module}.md` : PATHS.brief);
  const fields = { ...change, kind: undefined };
  const note = change.kind === "note" || undefined;
  const facts = { createdAt, source, author, type, note, target, risk, confidence, summary, evidence, fields };
  return jsonText(
    {
      schema: SCHEMA,
      id,
      fingerprint: fingerprintOf(change),
      ...facts,
      quotes: candidate.quotes,
      needsReading: candidate.needsReading,
      replaces,
      canonical: false,
      verdict,
    },
    2,
  );
}
