import type { CommandSpec } from "../command.js";

export const HOST_COMMANDS: CommandSpec[] = [];
