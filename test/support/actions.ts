// Plays the `run` steps of a GitHub workflow or action as the runner does. Steps that say `uses` are left out.
import { execFile, type ExecFileOptions } from "node:child_process";
import path from "node:path";
import { parse } from "yaml";
import { ENV, Sandbox, type Result } from "./sandbox.js";

export type Step = { name?: string; run?: string; shell?: string; env?: object; "working-directory"?: string };

/** Runs a program to its end, without holding up the other tests. */
export function execute(program: string, args: string[], options: ExecFileOptions) {
  return new Promise<Result>((resolve) => {
    const child = execFile(program, args, { maxBuffer: 1 << 26, ...options }, (error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout: String(stdout), stderr: String(stderr || (error?.message ?? "")) }),
    );
    child.stdin?.end();
  });
}

export class Job {
  readonly temp = new Sandbox({ env: "", summary: "" });

  /** `context` has the value of each `${{ expression }}`; any other is empty. */
  constructor(
    private readonly workspace: string,
    private readonly context: Record<string, string> = {},
    private readonly env: object = {},
  ) {}

  /** What steps have put in GITHUB_ENV. */
  get exported() {
    return Object.fromEntries([...this.temp.read("env").matchAll(/^(\w+)=(.*)$/gm)].map((line) => line.slice(1)));
  }

  get summary() {
    return this.temp.read("summary");
  }

  private expand(text: string) {
    return text.replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => this.context[expression] ?? "");
  }

  run(step: Step) {
    const own = Object.entries({ ...this.env, ...step.env }).map(([name, value]) => [name, this.expand(value)]);
    const env = {
      ...ENV,
      RUNNER_TEMP: this.temp.root,
      GITHUB_ENV: this.temp.path("env"),
      GITHUB_STEP_SUMMARY: this.temp.path("summary"),
      ...this.exported,
      ...Object.fromEntries(own),
    };
    const script = this.temp.write({ script: step.run ?? "" }).path("script");
    const [shell, ...args] = step.shell === "bash" ? ["bash", "-eo", "pipefail", "{0}"] : String(step.shell).split(" ");
    const cwd = path.resolve(this.workspace, this.expand(step["working-directory"] ?? "."));
    return execute(shell, args.with(args.indexOf("{0}"), script), { cwd, env });
  }

  /** The result of the first step that fails, or else of the last. */
  async runAll(steps: Step[]) {
    let result: Result | undefined;
    for (const step of steps.filter(({ run }) => run)) if (!result?.status) result = await this.run(step);
    return result;
  }
}

/** The job of a workflow that cmap wrote, and its steps with the job's defaults. */
export function workflowJob(repository: Sandbox, file: string, context: Record<string, string> = {}, env = {}) {
  const { defaults, steps, env: own } = parse(repository.read(file)).jobs.memory;
  const job = new Job(repository.root, context, { ...own, ...env });
  return { job, steps: steps.map((step: Step) => ({ ...defaults.run, ...step })) as Step[] };
}
