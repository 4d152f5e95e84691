import type { CommandSpec } from "../command.js";

export const ADOPTION_COMMANDS: CommandSpec[] = [];
