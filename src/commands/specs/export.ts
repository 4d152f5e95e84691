import type { CommandSpec } from "../command.js";

export const EXPORT_COMMANDS: CommandSpec[] = [];
