import { ADOPTION_COMMANDS } from "./adoption/specs.js";
import { BENCHMARK_COMMANDS } from "./benchmark/specs.js";
import { BRIEFING_COMMANDS } from "./briefing/specs.js";
import { CODE_COMMANDS } from "./code/specs.js";
import { CODEX_COMMANDS } from "./codex/specs.js";
import type { CommandSpec } from "./command.js";
import { EDIT_COMMANDS } from "./edit/specs.js";
import { EVIDENCE_COMMANDS } from "./evidence/specs.js";
import { EXPORT_COMMANDS } from "./export/specs.js";
import { FRESHNESS_COMMANDS } from "./freshness/specs.js";
import { GRAPH_COMMANDS } from "./graph/specs.js";
import { HANDOFF_COMMANDS } from "./handoff/specs.js";
import { HOOK_COMMANDS } from "./hooks/specs.js";
import { HOST_COMMANDS } from "./hosts/specs.js";
import { INBOX_COMMANDS } from "./inbox/specs.js";
import { PATCH_COMMANDS } from "./patches/specs.js";
import { LINK_COMMANDS } from "./links/specs.js";
import { SETUP_COMMANDS } from "./setup/specs.js";
import { VERIFY_COMMANDS } from "./verify/specs.js";

/** Every command. Help lists those of one group in this order. */
const SPECS = [
  ...BRIEFING_COMMANDS,
  ...INBOX_COMMANDS,
  ...PATCH_COMMANDS,
  ...EVIDENCE_COMMANDS,
  ...EDIT_COMMANDS,
  ...HANDOFF_COMMANDS,
  ...VERIFY_COMMANDS,
  ...FRESHNESS_COMMANDS,
  ...ADOPTION_COMMANDS,
  ...SETUP_COMMANDS,
  ...LINK_COMMANDS,
  ...GRAPH_COMMANDS,
  ...CODE_COMMANDS,
  ...BENCHMARK_COMMANDS,
  ...EXPORT_COMMANDS,
  ...HOST_COMMANDS,
  ...HOOK_COMMANDS,
  ...CODEX_COMMANDS,
] as const;

export type KnownSpec = (typeof SPECS)[number];
export const COMMANDS: readonly CommandSpec[] = SPECS;
