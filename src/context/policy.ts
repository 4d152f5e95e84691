/** `support` builds, configures or documents the product; `example` shows or measures it. */
export type Role = "source" | "support" | "example" | "test";

/** policy.yml merged over its defaults. Keys are spelled as in the file. */
export interface Policy {
  version: number;
  auto_apply: Record<string, boolean>;
  candidate_only: Record<string, boolean>;
  blocked: Record<string, boolean>;
  thresholds: {
    routine_confidence: number;
    evidence_confidence: number;
    max_inbox_pending: number;
    max_high_risk: number;
    generated_evidence_max_entries: number;
  };
  drift: { enabled: boolean; threshold: number; write_signals: boolean; test_weight: number; exclude_globs: string[] };
  checkpoints: { per_branch: boolean };
  /** Paths and globs whose role is not what their names suggest. */
  roles: Record<Role, string[]>;
  /** `allow` has the values that only look like secrets, and that `verify` does not warn of. */
  secrets: { allow: string[] };
  /** By name, the way from the root to each linked memory's folder. */
  links: Record<string, string>;
}

/** It stands before the colon of `NAME:module`, and `root` is taken. */
export const LINK_NAME = /^(?!root$)[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;
export const LINK_NAME_RULE = 'Use letters, digits, ".", "-" and "_", and not the name "root".';

function allTrue(...operations: string[]): Record<string, boolean> {
  return Object.fromEntries(operations.map((operation) => [operation, true]));
}

export const DEFAULT_POLICY: Policy = {
  version: 2,
  auto_apply: allTrue(
    "checkpoint.write",
    "checkpoint.close",
    "evidence.append",
    "verification.evidence",
    "stats.update",
  ),
  candidate_only: allTrue(
    "status.update",
    "module.alias.add",
    "module.path.add",
    "module.semantic.update",
    "decision.record",
    "verify.policy.update",
  ),
  blocked: allTrue("code.write", "shell.run", "module.delete", "module.rename", "map.semantic.overwrite"),
  thresholds: {
    routine_confidence: 0.75,
    evidence_confidence: 0.7,
    max_inbox_pending: 0,
    max_high_risk: 0,
    generated_evidence_max_entries: 50,
  },
  drift: { enabled: true, threshold: 0.3, write_signals: false, test_weight: 0.05, exclude_globs: [] },
  checkpoints: { per_branch: false },
  roles: { source: [], support: [], example: [], test: [] },
  secrets: { allow: [] },
  links: {},
};
