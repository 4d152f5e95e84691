import { changeMemory } from "../context/writer/transact.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { clip } from "../platform/text.js";
import { fileCandidates, type Filing } from "./file.js";

/** Notes in the inbox that a task found no module, so that a person can add the alias that would route it. */
export async function fileAliasRequest(project: Project, task: string): Promise<Filing> {
  // The inbox is committed, and a task may be a pasted log.
  const text = `No alias routes this task: ${clip(redact(task).replace(/[\p{Cc}\p{Cf}]/gu, " "), 300)}`;
  const proposal = { change: { kind: "note", text }, type: "module.alias.request", source: "route" } as const;
  const { filed, unfiled } = await changeMemory(project, {}, (draft) => fileCandidates(draft, [proposal]));
  return { filed, unfiled };
}
