// The only place where anything read from `.context/` is executed.
import { spawnSync } from "node:child_process";
import { readStore, strictPolicy } from "../../context/read.js";
import { transact } from "../../context/writer/transact.js";
import { draftEvidence } from "../../handoff/evidence-log.js";
import { uniqueCommands, commandKey } from "../../platform/commands.js";
import type { Project } from "../../platform/project.js";
import type { FinishReport } from "./report.js";

export interface CheckResult {
  command: string;
  /** The touched modules that list it; none for one of the whole project. */
  modules: string[];
  passed: boolean;
  /** Null if a signal ended it. */
  exitCode: number | null;
  durationMs: number;
}

export interface RunOptions {
  /** Run VERIFY.md's required commands too. */
  required?: boolean;
  task?: string;
  /** Called with each command before it starts. */
  announce: (command: string) => void;
}

/** Runs the report's reviewed commands from the root, all of them, with their output on stderr, and records each. */
export async function runChecks({ root }: Project, report: FinishReport, options: RunOptions): Promise<CheckResult[]> {
  const policy = strictPolicy(await readStore(root));
  const results: CheckResult[] = [];
  for (const command of uniqueCommands([
    ...report.verifyCommands,
    ...(options.required ? report.requiredCommands : []),
  ])) {
    options.announce(command);
    const started = Date.now();
    const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
    const modules = report.modules.filter(({ verifyCommands }) =>
      verifyCommands.map(commandKey).includes(commandKey(command)),
    );
    const passed = status === 0;
    results.push({
      command,
      modules: modules.map(({ id }) => id),
      passed,
      exitCode: status,
      durationMs: Date.now() - started,
    });
    const summary = `${passed ? "Passed" : "Failed"}: ${command}`;
    const evidence = {
      source: "finish",
      task: options.task,
      summary,
      commands: [command],
      confidence: 1,
      exitCode: status ?? undefined,
    };
    // The lock is not held while a command runs: it may be long, and may be cmap.
    await transact(root, {}, (draft) => {
      const own = modules.filter(({ origin }) => !origin);
      for (const { id, files } of own) draftEvidence(draft, policy, { ...evidence, moduleId: id, files });
      if (own.length === 0) draftEvidence(draft, policy, { ...evidence, files: report.changedFiles });
    });
  }
  return results;
}
