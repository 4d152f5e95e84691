import type { CommandSpec } from "../command.js";

export const CODE_COMMANDS: CommandSpec[] = [
  { usage: "code", summary: "Ask the code itself: symbols, callers, imports, tests", group: "ask" },
];
