import { findingsCausedBy } from "../../drift/caused.js";
import type { DriftFinding } from "../../drift/model.js";
import { forkPoint, readHead } from "../../platform/git.js";
import type { Project } from "../../platform/project.js";
import { redactData } from "../../platform/redact.js";
import { type BearingFact, type FactChanges, factsBearingOn, factChangesSince } from "./facts.js";
import { finishReport, type FinishOptions, type FinishReport } from "./report.js";
import type { CheckResult, RunOptions } from "./run.js";

export interface Finish extends FinishReport {
  /** The facts that the change broke or changed. */
  doubts: DriftFinding[];
  /** The facts that bear on the changed files and symbols, those in doubt first. */
  facts: BearingFact[];
  /** With `base`: what the branch did to the memory. */
  factChanges?: FactChanges;
  /** With `run`. */
  results?: CheckResult[];
  /** False if a command that was run failed. */
  passed: boolean;
  /** With `agent`: the patch request's file. */
  request?: string;
}

export interface FinishActions extends FinishOptions, RunOptions {
  run?: boolean;
  agent?: boolean;
  /** What the person or agent has checked, in their words. */
  verified?: string;
}

/** Closes a piece of work: the report, then the checks, then the request, which can so name the checks that passed. */
export async function finish(project: Project, options: FinishActions): Promise<Finish> {
  const report = await finishReport(project, options);
  const doubts = await findingsCausedBy(project, {
    files: report.changedFiles,
    modules: report.modules.map(({ id }) => id),
    // Files named by hand may have been committed at any time.
    since: options.base ?? (options.changed ? undefined : "HEAD"),
  });
  const fork = options.base ? forkPoint(project.root, options.base) : undefined;
  const since = options.changed ? undefined : (fork ?? readHead(project.root).commit);
  const facts = redactData(await factsBearingOn(project, report.changedFiles, since));
  const factChanges = fork === undefined ? undefined : redactData(await factChangesSince(project.root, fork));
  const results = options.run ? await (await import("./run.js")).runChecks(project, report, options) : undefined;
  const ran = (results ?? []).map(({ command, passed }) => `${command} ${passed ? "passed" : "failed"}`);
  const verified = [options.verified, ...ran].filter(Boolean).join("; ") || undefined;
  const request = options.agent
    ? await (await import("./request.js")).writePatchRequest(project, report, { task: options.task, verified })
    : undefined;
  return {
    ...report,
    doubts,
    facts,
    factChanges,
    results,
    passed: results?.every(({ passed }) => passed) ?? true,
    request,
  };
}
