import type { CommandSpec } from "../command.js";
import { ADOPTION_COMMANDS } from "./adoption.js";
import { BRIEFING_COMMANDS } from "./briefing.js";
import { CODE_COMMANDS } from "./code.js";
import { CORE_COMMANDS } from "./core.js";
import { EXPORT_COMMANDS } from "./export.js";
import { HANDOFF_COMMANDS } from "./handoff.js";
import { HEALTH_COMMANDS } from "./health.js";
import { HOST_COMMANDS } from "./hosts.js";
import { LOCATE_COMMANDS } from "./locate.js";
import { REVIEW_COMMAND_SPECS } from "./review.js";

export const COMMANDS: readonly CommandSpec[] = [
  ...BRIEFING_COMMANDS,
  ...REVIEW_COMMAND_SPECS,
  ...HANDOFF_COMMANDS,
  ...HEALTH_COMMANDS,
  ...ADOPTION_COMMANDS,
  ...CORE_COMMANDS,
  ...CODE_COMMANDS,
  ...LOCATE_COMMANDS,
  ...EXPORT_COMMANDS,
  ...HOST_COMMANDS,
];
