import { findingsCausedBy } from "../../drift/caused.js";
import type { DriftFinding } from "../../drift/model.js";
import { findingThrough } from "../../memories/findings.js";
import { idsIn, nestedOf, pathsInside, projectAt } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { forkPoint, readHead } from "../../platform/git.js";
import type { Project } from "../../platform/project.js";
import { redactData } from "../../platform/redact.js";
import { factChangesSince, factsBearingOn, withoutLinkText, type BearingFact, type FactChanges } from "./facts.js";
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
  /** False names a link's facts without their words, for a report that others may read. */
  links?: boolean;
  /** What the person or agent has checked, in their words. */
  verified?: string;
}

/** Closes a piece of work: the report, then the checks, then the request, which can so name the checks that passed. */
export async function finish(project: Project, options: FinishActions): Promise<Finish> {
  const report = await finishReport(project, options);
  const work = {
    files: report.changedFiles,
    modules: report.modules.map(({ id }) => id),
    // Files named by hand may have been committed at any time.
    since: options.base ?? (options.changed ? undefined : "HEAD"),
  };
  const { others } = await readJoined(project.root);
  const doubts = await findingsCausedBy(project, work);
  for (const member of nestedOf(others)) {
    const theirs = {
      ...work,
      files: pathsInside(member.folder, work.files),
      modules: idsIn(member.name, work.modules),
    };
    doubts.push(...(await findingsCausedBy(projectAt(member), theirs)).map((one) => findingThrough(member, one)));
  }
  const fork = options.base ? forkPoint(project.root, options.base) : undefined;
  const since = options.changed ? undefined : (fork ?? readHead(project.root).commit);
  const bearing = await factsBearingOn(project, report.changedFiles, since);
  const facts = redactData(options.links === false ? withoutLinkText(bearing, others) : bearing);
  const factChanges =
    fork === undefined ? undefined : redactData(await factChangesSince(project.root, fork, nestedOf(others)));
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
