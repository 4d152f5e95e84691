import type { CommandSpec } from "../command.js";

export const REVIEW_COMMAND_SPECS: CommandSpec[] = [];
