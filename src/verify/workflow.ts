import type { Draft } from "../context/writer/draft.js";
import { CmapError } from "../platform/errors.js";
import { gitPrefix } from "../platform/git.js";
import { sha256 } from "../platform/hash.js";
import { fillTemplate } from "../platform/templates.js";

export const WORKFLOW = ".github/workflows/cmap.yml";

/** `kept`: the file is not as cmap writes it, so it is the user's. */
export type WorkflowState = "written" | "unchanged" | "kept";

const template = (): string => fillTemplate("ci/github.yml");

/** The hashes of what earlier releases wrote, which is cmap's to replace or remove. */
const EARLIER = ["80bac6b2383c0464"];

function isOurs(text: string | undefined): boolean {
  return text !== undefined && (text === template() || EARLIER.includes(sha256(text, 16)));
}

/** Writes the GitHub workflow that verifies the memory and gates routing. `force` replaces an edited one. */
export function draftWorkflow(draft: Draft, { force = false }: { force?: boolean } = {}): WorkflowState {
  if (gitPrefix(draft.root)) {
    throw new CmapError({
      code: "not-repository-root",
      message: "GitHub reads workflows only at the repository's root, and this project is in a subfolder.",
      fix: "Add a step to a workflow there that runs: cmap -C FOLDER verify --drift --format github",
    });
  }
  const now = draft.read(WORKFLOW);
  if (now === template()) return "unchanged";
  if (now !== undefined && !isOurs(now) && !force) return "kept";
  draft.write(WORKFLOW, template());
  return "written";
}

/** Removes the workflow unless it was edited. Gives whether it did. */
export function draftWorkflowRemoval(draft: Draft): boolean {
  const removes = isOurs(draft.read(WORKFLOW));
  if (removes) draft.remove(WORKFLOW);
  return removes;
}
