import { readContext } from "../../context/read.js";
import { Draft } from "../../context/writer/draft.js";
import { asCmapError } from "../../platform/errors.js";
import { hasContext, type Project } from "../../platform/project.js";
import { ADAPTERS, HOSTS, type Host } from "../adapters/index.js";
import { isWired } from "../install/files-by-host.js";
import { checkExtension, checkHooks, checkRules, checkServers, checkShared } from "./host-checks.js";
import type { Sample } from "./probe.js";
import { checkContext, checkFailures, checkIndex, checkRelease, checkSkills } from "./project-checks.js";
import { warning, type CheckResult, type ReportLine } from "./result.js";

export interface DoctorReport {
  /** False if any check is an error. */
  passed: boolean;
  /** The hosts that cmap is wired into. */
  hosts: Host[];
  checks: ReportLine[];
}

async function sampleOf(root: string): Promise<Sample> {
  const module = (await readContext(root)).modules.find(({ paths }) => paths.length > 0);
  return { file: module?.paths[0] ?? "README.md", prompt: `Change ${module?.id ?? "the project"}` };
}

const NO_HOST = "cmap is not set up in any agent host: AGENTS.md and CLAUDE.md have no cmap block.";

/** Checks the memory, the code index and each host's wiring, and runs each installed hook once. Changes only the cache. */
export async function doctor(project: Project, { release = false }: { release?: boolean } = {}): Promise<DoctorReport> {
  const { root } = project;
  const draft = new Draft(root);
  const hosts = HOSTS.filter((host) => isWired(draft, host));
  const sample = await sampleOf(root);
  const plan: [area: string, check: () => CheckResult[] | Promise<CheckResult[]>][] = [
    ["Context", () => checkContext(project)],
    ["Code index", () => (hasContext(root) ? checkIndex(project) : [])],
    [
      "Hosts",
      () => (hosts.length > 0 ? [] : [warning("no-host", undefined, NO_HOST, "Run: cmap install --host both --hooks")]),
    ],
    ...hosts.flatMap((host) =>
      [checkRules, checkHooks, checkExtension, checkServers, checkShared].map((check): (typeof plan)[number] => [
        ADAPTERS[host].title,
        () => check(draft, host, sample),
      ]),
    ),
    ["Skill", () => checkSkills(draft)],
    ["Hook log", () => checkFailures(root)],
    ["Release", () => (release ? checkRelease(draft) : [])],
  ];
  const checks: ReportLine[] = [];
  for (const [area, check] of plan) {
    try {
      checks.push(...(await check()).map((result) => ({ ...result, area })));
    } catch (error) {
      // A check that cannot finish is a finding too, and the others still run.
      checks.push({ ...asCmapError(error).toJSON(), level: "error", area });
    }
  }
  return { passed: checks.every(({ level }) => level !== "error"), hosts, checks };
}
