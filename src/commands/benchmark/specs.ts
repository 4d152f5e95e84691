import type { CommandSpec, OptionSpec } from "../command.js";

function gate(name: string, help: string): OptionSpec {
  return { flags: `--${name} <percent>`, help, integer: [0, 100] };
}

export const BENCHMARK_COMMANDS: CommandSpec[] = [
  { usage: "benchmark", summary: "Measure how well tasks are routed", group: "check" },
  {
    usage: "benchmark route",
    summary: "Score route on tasks with known answers, and suggest an alias for each miss",
    example: "cmap benchmark route --file bench/tasks.jsonl --min-top1 80 --max-bad 0",
    options: [
      { flags: "--file <file>", help: "the tasks, as JSON Lines; - for stdin", default: "bench/tasks.jsonl" },
      gate("min-top1", "fail if the first module is right less often"),
      gate("min-top3", "fail if one of the first three is right less often"),
      gate("min-context", "fail if the expected context comes less often"),
      gate("max-bad", "fail if a bad module is in the first three more often (default: never allowed)"),
      { flags: "--baseline <file>", help: "fail if any rate is worse than in this saved --json result" },
    ],
    load: async () => (await import("./benchmark.js")).benchmarkRouteCommand,
  },
  {
    usage: "benchmark mine",
    summary: "Turn the project's small commits into tasks for benchmark route",
    example: "cmap benchmark mine --since v1.2.0 --out bench/tasks.jsonl",
    options: [
      { flags: "--limit <n>", help: "the most tasks", integer: [1], default: 150 },
      { flags: "--since <ref>", help: "only commits after this one" },
      { flags: "--out <file>", help: "add the tasks to this file, in place of printing them" },
    ],
    load: async () => (await import("./benchmark.js")).benchmarkMineCommand,
  },
];
