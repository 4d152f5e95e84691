// Sorts a MapPatch's operations. What is routine is fixed here: a policy can turn one off, and never add one.
import { PATHS } from "../../context/layout.js";
import { findModule, unknownModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import type { Policy } from "../../context/policy.js";
import type { Draft } from "../../context/writer/draft.js";
import { moduleOf, type Change, type ChangeOf } from "../../inbox/change.js";
import { KINDS } from "../../inbox/kinds/index.js";
import { changeOf, noteOf, type Operation } from "../../inbox/operation.js";
import { attempt, CmapError } from "../../platform/errors.js";
import { isWithin } from "../../platform/paths.js";
import { missingEvidence } from "../cited-files.js";
import type { MapOperation } from "./schema.js";

export type RoutineChange = ChangeOf<"checkpoint" | "close-checkpoint" | "evidence">;

/** `stats.update` is the one operation that is applied with no change. */
export type Verdict =
  | { action: "apply"; change?: RoutineChange }
  | { action: "inbox"; change: Change; type: string; reason?: string }
  | { action: "reject"; reason: string };

export interface Setting {
  draft: Draft;
  context: Context;
  policy: Policy;
}

const ROUTINE = new Map<string, "routine_confidence" | "evidence_confidence">([
  ["checkpoint.write", "routine_confidence"],
  ["checkpoint.close", "routine_confidence"],
  ["stats.update", "routine_confidence"],
  ["evidence.append", "evidence_confidence"],
  ["verification.evidence", "evidence_confidence"],
]);

const { checkpoint, status, verify, decisionLog, brief, modules, decisions, generated } = PATHS;
const TARGETS = [checkpoint, status, verify, decisionLog, brief, modules, decisions, generated];

/** The change, or what is wrong with its fields. */
function tryChange(read: () => Change): Change | string {
  const change = attempt(read);
  return change instanceof CmapError ? change.message : change;
}

function gapIn(op: string, change: Change | string | undefined, context: Context): string | undefined {
  if (typeof change !== "object") return change;
  const module = moduleOf(change);
  if (module !== undefined && !findModule(context, module)) return unknownModule(context, module).message;
  if (op !== "evidence.append" || change.kind !== "evidence") return undefined;
  return module === undefined
    ? '"fields.module" is missing.'
    : change.files?.length
      ? undefined
      : '"fields.files" is missing.';
}

function doubtAbout(
  op: string,
  operation: MapOperation,
  change: Change | undefined,
  setting: Setting,
): string | undefined {
  const { draft, policy } = setting;
  const threshold = policy.thresholds[ROUTINE.get(op) ?? "routine_confidence"];
  if (!policy.auto_apply[op]) return "policy.yml does not let it apply by itself";
  if (operation.confidence < threshold) return `its confidence, ${operation.confidence}, is under ${threshold}`;
  if (op.startsWith("checkpoint.") && operation.risk === "high") return "it is marked high risk";
  const files = change?.kind === "evidence" ? (change.files ?? []) : [];
  const [missing] = [...missingEvidence(draft, operation.evidence), ...files.filter((file) => !draft.exists(file))];
  return missing && `it cites ${missing}, which does not exist`;
}

/** `operation` has its summary, and its paths from the root. */
export function classify(operation: MapOperation & Operation, setting: Setting): Verdict {
  const op = operation.op === "verification.record" ? "verification.evidence" : operation.op;
  const { target } = operation;
  const where = { within: "fields" };
  if (setting.policy.blocked[op] === true) return { action: "reject", reason: "policy.yml blocks it" };
  if (target !== undefined && !TARGETS.some((place) => isWithin(target, place))) {
    return { action: "reject", reason: `a patch cannot target ${target}` };
  }
  const inbox = (change: Change | string, reason?: string): Verdict =>
    typeof change === "string"
      ? { action: "reject", reason: change }
      : { action: "inbox", change, reason, type: op === "evidence.append" ? KINDS.evidence.type : op };
  const change = op === "stats.update" ? undefined : tryChange(() => changeOf(operation, where));
  if (change !== undefined && !ROUTINE.has(op)) return inbox(change);
  const note = (): Change | string => tryChange(() => noteOf(operation, where));
  const gap = gapIn(op, change, setting.context);
  if (gap || typeof change === "string") return inbox(note(), gap);
  const doubt = doubtAbout(op, operation, change, setting);
  return doubt ? inbox(change ?? note(), doubt) : { action: "apply", change: change as RoutineChange | undefined };
}
