import { requireModule } from "../../context/lookup.js";
import { RELATION_TYPES } from "../../context/model.js";
import { readContext, requireContext } from "../../context/read.js";
import { codeSpan, listItem } from "../../context/syntax/escape.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { buildOwnership } from "../../graph/ownership.js";
import type { Change, Proposal } from "../../inbox/change.js";
import type { Filing } from "../../inbox/file.js";
import { parseChange } from "../../inbox/kinds/index.js";
import { badUsage } from "../../platform/errors.js";
import { jsonText } from "../../platform/json.js";
import { projectPath, type Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { fillTemplate } from "../../platform/templates.js";
import { clip } from "../../platform/text.js";
import { validate } from "../../platform/validate.js";
import { missingEvidence } from "../cited-files.js";
import type { PatchOptions } from "./map-patch.js";
import { patchJson, withProjectPaths } from "./read.js";
import { caseFor, fileReported, type OperationReport } from "./report.js";
import { RELATION_PATCH_NAME, relationPatchSchema, type RelationOperation } from "./schema.js";

function changeFor(operation: RelationOperation, within: string): Change {
  if (operation.op === "relation.candidate.add") {
    const { from, to, relation, summary } = operation;
    return parseChange(
      "relation",
      { module: from, relations: [{ type: relation, target: to, why: clip(summary, 200) }] },
      { within },
    );
  }
  const module = operation.target_module;
  return operation.op === "alias.candidate.add"
    ? parseChange("alias", { module, aliases: [operation.alias] }, { within })
    : parseChange("path", { module, paths: [operation.path] }, { within });
}

/** Checks a RelationPatch and, with `writeInbox`, files it. An unknown module or missing evidence rejects one operation. */
export async function ingestRelationPatch(
  { root }: Project,
  text: string,
  options: Omit<PatchOptions, "applyRoutine"> = {},
): Promise<Filing & Receipt & { operations: OperationReport[] }> {
  requireContext(root);
  const where = { path: options.path, exitCode: 2 } as const;
  const patch = validate(relationPatchSchema, patchJson(text, where), { code: "bad-patch", ...where });
  return transact(root, { dryRun: options.dryRun || !options.writeInbox }, async (draft) => {
    const proposals = new Map<OperationReport, Proposal>();
    const operations = patch.operations.map((given, at): OperationReport => {
      const within = `operations[${at}]`;
      const operation = withProjectPaths(root, given, given.evidence, within);
      const { op, summary, evidence } = operation;
      const [missing] = missingEvidence(draft, evidence);
      if (missing) return { op, summary, action: "reject", reason: `it cites ${missing}, which does not exist` };
      const report: OperationReport = { op, summary, action: "inbox" };
      proposals.set(report, { change: changeFor(operation, within), source: "relate", ...caseFor(operation, patch) });
      return report;
    });
    return { operations, ...(await fileReported(draft, proposals)) };
  });
}

export interface RelationRequest {
  task?: string;
  changed?: string[];
  from?: string;
  to?: string;
  relation?: string;
}

/** A prompt that asks an agent for a RelationPatch, with the map as it stands. */
export async function requestRelations(project: Project, request: RelationRequest): Promise<{ text: string }> {
  requireContext(project.root);
  const context = await readContext(project.root);
  const { task = "", relation = "depends_on" } = request;
  if (!RELATION_TYPES.includes(relation)) {
    throw badUsage(`"${relation}" is not a relation.`, `Use one of: ${RELATION_TYPES.join(", ")}`);
  }
  const ownership = buildOwnership(context.modules);
  const changed = (request.changed ?? []).map((file) => projectPath(project, file));
  const [from, to] = [request.from, request.to].map((id) => id && requireModule(context, id).id);
  const example = {
    op: "relation.candidate.add",
    from: from ?? (changed[0] && ownership.ownerOf(changed[0])) ?? "MODULE",
    to: to ?? "MODULE",
    relation,
    summary: "Why, in one line",
    evidence: changed.slice(0, 3),
    confidence: 0.5,
  };
  const modules = context.modules.map(({ id, paths, relations }) => {
    const known = relations.map(({ type, target }) => `; ${type} ${target}`).join("");
    return listItem(`${id}: ${paths.slice(0, 3).map(codeSpan).join(", ")}${known}`);
  });
  const text = fillTemplate("requests/relations.md", {
    task: listItem(redact(task) || "No task was given."),
    changed:
      changed.map((file) => `- ${codeSpan(file)}: ${ownership.ownerOf(file) ?? "no owner"}`).join("\n") ||
      "- None given.",
    modules: modules.join("\n"),
    relations: RELATION_TYPES.join(", "),
    patch: jsonText({ schema: RELATION_PATCH_NAME, task: redact(task), operations: [example] }).trimEnd(),
  });
  return { text };
}
