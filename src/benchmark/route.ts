import { loadRouter, type Router } from "../briefing/router.js";
import { requireContext } from "../context/read.js";
import { docWarnings } from "../platform/errors.js";
import type { Project } from "../platform/project.js";
import { readFixtures, type Fixture } from "./fixtures.js";
import { failuresOf, readBaseline, type Gates, type Rates } from "./gates.js";
import { aliasSuggester, type Suggestion } from "./suggest.js";

export interface BenchmarkOptions extends Gates {
  /** JSON Lines, from the current folder or the root. */
  file: string;
  /** The JSON of an earlier run. Any rate that is now worse fails this one. */
  baseline?: string;
}

export interface Miss extends Pick<Fixture, "line" | "task" | "expected"> {
  /** The first three direct modules. */
  got: string[];
  failed: ("top1" | "top3" | "context" | "bad")[];
  missingContext: string[];
  badModules: string[];
  lowConfidence: boolean;
  /** With a baseline: it did not miss this task. */
  isNew?: boolean;
  /** An alias that would put an expected module first, and cost no other row its top-1. */
  suggestion?: Suggestion;
}

type Accuracy = Pick<Rates, "tasks" | "top1" | "top3">;

export interface Benchmark extends Rates {
  passed: boolean;
  /** A sentence for each gate that failed. */
  failures: string[];
  /** The rates again, apart for the tasks without and with `lowConfidence`. */
  confident: Accuracy;
  lowConfidence: Accuracy;
  misses: Miss[];
  warnings: string[];
}

function routeFixture(router: Router, { line, task, expected, bad, context }: Fixture): Miss {
  const { modules, contextModules, lowConfidence } = router.route(task, { maxContext: 6 });
  const got = modules.slice(0, 3).map(({ id }) => id);
  const missingContext = context.filter((id) => !contextModules.some((module) => module.id === id));
  const badModules = got.filter((id) => bad.includes(id));
  const failed: Miss["failed"] = [];
  if (!expected.includes(got[0] ?? "")) failed.push("top1");
  if (!got.some((id) => expected.includes(id))) failed.push("top3");
  if (missingContext.length > 0) failed.push("context");
  if (badModules.length > 0) failed.push("bad");
  return { line, task, expected, got, failed, missingContext, badModules, lowConfidence };
}

function percent(count: number, total: number): number {
  return total === 0 ? 0 : Math.round((100 * count) / total);
}

function countFailing(rows: Miss[], check: Miss["failed"][number]): number {
  return rows.filter((row) => row.failed.includes(check)).length;
}

function accuracyOf(rows: Miss[]): Accuracy {
  const passing = (check: "top1" | "top3"): number => percent(rows.length - countFailing(rows, check), rows.length);
  return { tasks: rows.length, top1: passing("top1"), top3: passing("top3") };
}

/** Routes each task of a fixture file and scores the answers. An empty file or an unknown module is an error. */
export async function benchmarkRoute(project: Project, options: BenchmarkOptions): Promise<Benchmark> {
  requireContext(project.root);
  const router = await loadRouter(project);
  const { fixtures, warnings } = readFixtures(project, options.file, router.context);
  const baseline = options.baseline === undefined ? undefined : readBaseline(project, options.baseline);
  const rows = fixtures.map((fixture) => routeFixture(router, fixture));
  const contextTasks = fixtures.filter((fixture) => fixture.context.length > 0).length;
  const badTasks = countFailing(rows, "bad");
  const rates: Rates = {
    ...accuracyOf(rows),
    context: percent(contextTasks - countFailing(rows, "context"), contextTasks),
    contextTasks,
    bad: percent(badTasks, rows.length),
    badTasks,
  };

  const suggest = aliasSuggester(router.context, fixtures);
  const misses = fixtures.flatMap((fixture, at) => {
    const row = rows[at];
    if (!row?.failed.length) return [];
    const isNew = baseline?.missed && !baseline.missed.includes(row.task);
    return { ...row, isNew, suggestion: row.failed.includes("top1") ? suggest(fixture) : undefined };
  });
  if ((baseline?.tasks ?? rows.length) !== rows.length)
    warnings.push(`The baseline had ${baseline?.tasks} tasks, and this run has ${rows.length}.`);
  const failures = failuresOf(rates, options, baseline);
  return {
    ...rates,
    passed: failures.length === 0,
    failures,
    confident: accuracyOf(rows.filter((row) => !row.lowConfidence)),
    lowConfidence: accuracyOf(rows.filter((row) => row.lowConfidence)),
    misses,
    warnings: [...docWarnings(router.context), ...warnings],
  };
}
