import { fileTime, PATHS } from "../../context/layout.js";
import { transact } from "../../context/writer/transact.js";
import { jsonText } from "../../platform/json.js";
import type { Project } from "../../platform/project.js";
import { redactData } from "../../platform/redact.js";
import { fillTemplate } from "../../platform/templates.js";
import type { FinishReport } from "./report.js";

/** Writes a MapPatch for an agent to complete, and gives its path. As written, it records only what is known. */
export async function writePatchRequest(
  { root }: Project,
  { changedFiles, modules }: FinishReport,
  { task = "Finish the current change", verified }: { task?: string; verified?: string },
): Promise<string> {
  const path = `${PATHS.out}/update-request-${fileTime()}.md`;
  await transact(root, {}, (draft) => {
    const docs = modules.map(({ docPath }) => docPath).join(", ");
    const next = docs ? `Check that these docs still hold: ${docs}` : "Review the change.";
    const checkpoint = {
      op: "checkpoint.write",
      confidence: 0.8,
      fields: { task, next, files: changedFiles, verified },
    };
    const evidence = modules.flatMap(({ id, origin, files }) => {
      const fields = { module: id, files: files.filter((file) => draft.exists(file)) };
      return verified && !origin && fields.files.length > 0
        ? [{ op: "evidence.append", confidence: 0.8, summary: verified, fields }]
        : [];
    });
    const patch = redactData({
      schema: "cmap.map_patch.v1",
      summary: task,
      task,
      operations: [checkpoint, ...evidence],
    });
    draft.write(path, fillTemplate("requests/update.md", { path, patch: jsonText(patch).trimEnd() }));
  });
  return path;
}
