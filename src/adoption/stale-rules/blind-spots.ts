// What keeps a rule file from being checked, or a clone from showing whether a missing thing was ever there.
import type { Diagnostic } from "../../platform/errors.js";
import { git, isPartialClone, throwIfRefused } from "../../platform/git.js";

export interface BlindSpot extends Diagnostic {
  /** No old version can be read at all. */
  hidesPast?: true;
}

export function historyBlindSpot(root: string): BlindSpot | undefined {
  // An outer repository knows nothing of a folder that it ignores.
  if (!git(root, ["ls-tree", "HEAD"])) {
    throwIfRefused(root);
    const fix = "Run this in a git clone of the project.";
    return { code: "no-history", message: "There is no git history here", fix, hidesPast: true };
  }
  if (isPartialClone(root)) {
    const fix = "Run this in a clone made without --filter.";
    return { code: "no-history", message: "This partial clone lacks old files", fix, hidesPast: true };
  }
  if (git(root, ["rev-parse", "--is-shallow-repository"])?.trim() !== "true") return undefined;
  const fix = "Run: git fetch --unshallow. In GitHub Actions, check out with `fetch-depth: 0`.";
  return { code: "shallow-clone", message: "This clone is shallow", fix };
}

export const SPARSE: Diagnostic = {
  code: "sparse-checkout",
  message: "This checkout is sparse, so symbols, scripts and the rule files outside it were not checked.",
  fix: "Run this in a whole checkout.",
};

export const OUTSIDE: Diagnostic = {
  code: "outside-project",
  message: "This rule file is a link to a file outside the project, so it was not checked.",
  fix: "To have it checked, replace the link with a copy.",
};
