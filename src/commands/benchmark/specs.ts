import type { Specs } from "../command.js";

const PERCENT = [0, 100] as const;

export const BENCHMARK_COMMANDS = [
  { usage: "benchmark", summary: "Measure how well tasks are routed", group: "check" },
  {
    usage: "benchmark route",
    summary: "Score route on tasks with known answers, and suggest an alias for each miss",
    example: "cmap benchmark route --file bench/tasks.jsonl --min-top1 80 --max-bad 0",
    options: [
      { flags: "--file <file>", help: "the tasks, as JSON Lines; - for stdin", default: "bench/tasks.jsonl" },
      { flags: "--min-top1 <percent>", help: "fail if the first module is right less often", integer: PERCENT },
      { flags: "--min-top3 <percent>", help: "fail if one of the first three is right less often", integer: PERCENT },
      { flags: "--min-context <percent>", help: "fail if the expected context comes less often", integer: PERCENT },
      {
        flags: "--max-bad <percent>",
        help: "fail if a bad module is in the first three more often (default: never allowed)",
        integer: PERCENT,
      },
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
] as const satisfies Specs;
