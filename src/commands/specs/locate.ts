import type { CommandSpec } from "../command.js";

export const LOCATE_COMMANDS: CommandSpec[] = [];
