import { benchmarkRoute, type Benchmark, type Miss } from "../../benchmark/route.js";
import { clip, plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";

function renderMiss(miss: Miss): string {
  const { expected, got, suggestion, missingContext, badModules } = miss;
  return [
    `line ${miss.line}${miss.isNew ? " (new)" : ""}: ${clip(miss.task, 100)}`,
    `expected ${expected.join(" or ") || "a file that no module owns"}, got ${got.join(", ") || "nothing"}`,
    missingContext.length > 0 && `missing from the context: ${missingContext.join(", ")}`,
    badModules.length > 0 && `bad: ${badModules.join(", ")}`,
    suggestion && `the alias "${suggestion.alias}" on ${suggestion.module} would fix it`,
  ]
    .filter(Boolean)
    .join("\n");
}

function renderBenchmark(result: Benchmark): string {
  const { tasks, top1, top3, contextTasks, bad, confident, lowConfidence } = result;
  const context = contextTasks > 0 ? `, context ${result.context}% of ${contextTasks}` : "";
  const part = (name: string, rates: Benchmark["confident"]): string[] =>
    rates.tasks > 0 && lowConfidence.tasks > 0
      ? [`  ${rates.tasks} ${name}: top-1 ${rates.top1}%, top-3 ${rates.top3}%`]
      : [];
  return [
    ...listed("Misses", result.misses.map(renderMiss)),
    `${plural(tasks, "task")}: top-1 ${top1}%, top-3 ${top3}%${context}, bad ${bad}%`,
    ...part("confident", confident),
    ...part("with low confidence", lowConfidence),
    ...listed("Failed", result.failures),
  ].join("\n");
}

export const benchmarkRouteCommand: Handler<"benchmark route"> = async (project, options) => {
  const result = await benchmarkRoute(project, options);
  return { data: result, text: renderBenchmark(result), exitCode: result.passed ? 0 : 1 };
};

export const benchmarkMineCommand: Handler<"benchmark mine"> = async (project, options) => {
  const mined = await (await import("../../benchmark/mine.js")).mineFixtures(project, options);
  const text = mined.out
    ? `Added ${plural(mined.added ?? 0, "task")} to ${mined.out}`
    : mined.fixtures.map((fixture) => JSON.stringify(fixture)).join("\n");
  return { data: mined, text };
};
