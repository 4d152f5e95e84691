import type { CommandSpec } from "../command.js";
import { CODE_COMMANDS } from "./code.js";
import { CORE_COMMANDS } from "./core.js";
import { LOCATE_COMMANDS } from "./locate.js";

export const COMMANDS: readonly CommandSpec[] = [...CORE_COMMANDS, ...CODE_COMMANDS, ...LOCATE_COMMANDS];
