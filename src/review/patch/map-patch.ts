import { PATHS } from "../../context/layout.js";
import { findModule } from "../../context/lookup.js";
import { requireContext, strictPolicy, type Store } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../../context/writer/transact.js";
import { draftCheckpoint, draftCloseCheckpoint } from "../../handoff/checkpoint.js";
import { appendBounded, draftEvidence } from "../../handoff/evidence-log.js";
import { type Proposal, type Quote, type Change, isFactChange, moduleOf } from "../../inbox/change.js";
import type { Filing } from "../../inbox/file.js";
import { findScope } from "../../inbox/home.js";
import { describeChange } from "../../inbox/kinds/index.js";
import { type Operation, changeOf } from "../../inbox/operation.js";
import { CmapError, attempt } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import { redactData, redact } from "../../platform/redact.js";
import { validate } from "../../platform/validate.js";
import { newErrors, refuseErrors } from "../checks.js";
import { recordChange } from "../undo/record.js";
import { classify, type Verdict, type RoutineChange } from "./classify.js";
import { sourceNamedBy, quoteChecker } from "./quotes.js";
import { patchJson, patchPath, withProjectPaths } from "./read.js";
import { caseFor, fileReported, type OperationReport } from "./report.js";
import { mapPatchSchema, type MapOperation, type MapPatch, AGENT_DRAFT } from "./schema.js";

export interface PatchOptions extends WriteOptions {
  /** Apply the routine operations, and file the rest. */
  applyRoutine?: boolean;
  /** Only file those that need review. With neither, nothing is written. */
  writeInbox?: boolean;
  /** The patch's file, for errors. */
  path?: string;
}

export interface PatchResult extends Filing, Receipt {
  operations: OperationReport[];
  /** How many routine operations were carried out. */
  applied: number;
  /** Undoes the patch, with `update rollback`. */
  backupId?: string;
}

const EVENTS = `${PATHS.generated}/stats/events.jsonl`;
const MOST_EVENTS = 1000;

/** Every operation in one shape, with its paths from the root. */
function operationsOf(root: string, patch: MapPatch): (MapOperation & { type: string; summary: string })[] {
  const older = patch.changes.map(({ kind, confidence, ...change }): MapOperation => {
    const share = typeof confidence === "number" ? confidence : 0.5;
    return { ...change, op: `candidate.${kind}`, risk: "high", confidence: share, fields: {} };
  });
  return [...patch.operations, ...older].map((operation, at) => {
    const within = at < patch.operations.length ? `operations[${at}]` : `changes[${at - patch.operations.length}]`;
    const { op, target, summary, fields, evidence } = operation;
    return {
      ...operation,
      type: op,
      summary: summary?.trim() || patch.summary,
      target: target ? patchPath(root, target, `${within}.target`) : undefined,
      fields: withProjectPaths(root, fields, evidence, within),
    };
  });
}

/** What tells an operation from the others: its own summary, or else what it would say. */
function labelOf(operation: MapOperation & Operation, patch: MapPatch): string {
  if (operation.summary !== patch.summary) return operation.summary;
  const change = attempt(() => changeOf(operation, { within: "fields" }));
  if (change instanceof CmapError || change.kind === "note") return operation.summary;
  return redact([moduleOf(change), describeChange(change)].filter(Boolean).join(": "));
}

function checkedQuotes(
  { quotes }: MapOperation,
  { source }: MapPatch,
  check: (quote: Quote) => Quote | string,
): { quotes?: Quote[]; refusal?: string } {
  if (!quotes?.length) return source === AGENT_DRAFT ? { refusal: 'it has no "quotes"' } : {};
  const checked = quotes.map(check);
  return {
    quotes: checked.filter((one) => typeof one !== "string"),
    refusal: checked.find((one) => typeof one === "string"),
  };
}

/** A draft is about today's code, so a path that is not there is a slip. */
async function withScopeChecked(root: string, verdict: Verdict): Promise<Verdict> {
  if (verdict.action !== "inbox" || !isFactChange(verdict.change)) return verdict;
  const [reason] = (await findScope(root, { appliesTo: verdict.change.appliesTo })).warnings;
  return reason ? { action: "reject", reason } : verdict;
}

/** A fact's source is the place that was checked, whatever the patch says. */
function withSource(change: Change, quote?: Quote): Change {
  return quote && isFactChange(change) ? { ...change, source: sourceNamedBy(quote) } : change;
}

/** A routine operation's place follows from what it is. Its `target` is never read. */
async function applyRoutine(
  draft: Draft,
  store: Store,
  patch: MapPatch,
  operation: MapOperation,
  change?: RoutineChange,
): Promise<void> {
  if (!change) {
    const event = { at: new Date().toISOString(), source: "mappatch", summary: operation.summary, ...operation.fields };
    return appendBounded(draft, EVENTS, redactData(event), MOST_EVENTS);
  }
  if (change.kind === "checkpoint") return void (await draftCheckpoint(draft, change));
  if (change.kind === "close-checkpoint") return void (await draftCloseCheckpoint(draft, change));
  const { module = "", text: summary, files, commands } = change;
  const moduleId = operation.op === "evidence.append" ? findModule(store.context, module)?.id : undefined;
  const { confidence } = operation;
  draftEvidence(draft, store.policy, {
    moduleId,
    source: "mappatch",
    task: patch.task,
    summary,
    files,
    commands,
    confidence,
  });
}

/**
 * Takes in a MapPatch, given as JSON or as Markdown with a `json` fence. Whatever the patch and the policy say, no
 * canonical file changes. Throws on a malformed patch, and on one that names a path outside the project.
 */
export async function applyMapPatch({ root }: Project, text: string, options: PatchOptions = {}): Promise<PatchResult> {
  requireContext(root);
  const where = { path: options.path, exitCode: 1 } as const;
  const patch = validate(mapPatchSchema, patchJson(text, where), { code: "bad-patch", ...where });
  const operations = operationsOf(root, patch);
  const dryRun = options.dryRun || !(options.applyRoutine || options.writeInbox);
  const applies = options.applyRoutine || !options.writeInbox;
  return transact(root, { dryRun }, async (draft) => {
    const store = await draft.store();
    const setting = { draft, context: store.context, policy: strictPolicy(store) };
    const checkQuote = quoteChecker(root, text);
    const reports: OperationReport[] = [];
    const proposals = new Map<OperationReport, Proposal>();
    for (const operation of operations) {
      const { op, summary } = operation;
      const { quotes, refusal } = checkedQuotes(operation, patch, checkQuote);
      const sorted: Verdict = refusal ? { action: "reject", reason: refusal } : classify(operation, setting);
      const verdict = patch.source === AGENT_DRAFT ? await withScopeChecked(root, sorted) : sorted;
      const report: OperationReport = { op, summary: labelOf(operation, patch), action: verdict.action };
      reports.push(report);
      if (verdict.action !== "apply") report.reason = verdict.reason;
      if (verdict.action === "inbox") {
        const { type } = verdict;
        const change = withSource(verdict.change, quotes?.[0]);
        const needsReading = patch.source === AGENT_DRAFT || undefined;
        const argued = caseFor({ ...operation, summary: needsReading ? undefined : summary }, patch);
        proposals.set(report, { change, type, source: "mappatch", quotes, needsReading, ...argued });
      }
      if (verdict.action !== "apply" || !applies) continue;
      const saved = draft.savepoint();
      await applyRoutine(draft, store, patch, operation, verdict.change).catch((error: unknown) => {
        if (!(error instanceof CmapError)) throw error;
        saved.restore();
        Object.assign(report, { action: "reject", reason: error.message });
      });
    }
    const filing = await fileReported(draft, proposals);
    const applied = applies && !dryRun ? reports.filter(({ action }) => action === "apply").length : 0;
    if (applied > 0) refuseErrors(await newErrors(draft));
    const items = reports.map(({ op, action, summary }, at) => ({
      text: `${op} (${action}): ${summary}`,
      evidence: operations[at]?.evidence,
    }));
    const backupId =
      !dryRun && draft.edits().length > 0
        ? recordChange(draft, { action: "update", by: patch.agent, items })
        : undefined;
    return { ...filing, operations: reports, applied, backupId };
  });
}
