// One report for a memory and those nested in it. Each is checked under its own policy and review records.
import { findingThrough } from "../memories/findings.js";
import type { Member } from "../memories/members.js";
import { idsIn, nestedOf, projectAt, qualified, splitId } from "../memories/names.js";
import { readJoined } from "../memories/read.js";
import { uniqueBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import type { Findings, VerifyOptions } from "./verify.js";

type Look = (project: Project, options: VerifyOptions) => Promise<Findings>;

function addTo(report: Findings, member: Member, theirs: Findings): void {
  const id = (own: string): string => qualified(member.name, own);
  report.ok = report.ok.filter((line) => theirs.ok.includes(line) || theirs.issues.length === 0);
  report.issues.push(...theirs.issues.map((issue) => findingThrough(member, issue)));
  report.unwatched.push(...theirs.unwatched.map(id));
  report.drift?.push(...(theirs.drift ?? []).map((module) => ({ ...module, id: id(module.id) })));
}

export async function withNested(project: Project, options: VerifyOptions, look: Look): Promise<Findings> {
  const joined = await readJoined(project.root, { survey: "fresh" });
  if (!joined.context.others) return look(project, options);
  const nested = nestedOf(joined.others);
  const own = options.modules?.filter((id) => !nested.some(({ name }) => splitId(id)?.origin === name));
  const report = await look(project, { ...options, modules: own });
  for (const member of nested) {
    const modules = options.modules && idsIn(member.name, options.modules);
    // Who owns which file is asked once, of all the memories together.
    const asked = { ...options, modules, coverage: false, changed: false, changedFiles: undefined };
    if (modules?.length !== 0) addTo(report, member, await look(projectAt(member), asked));
  }
  if (options.drift) {
    const bans = await (await import("./bans-across.js")).bansAcross(project.root, joined, options.base);
    report.issues.push(...bans.filter(({ module = "" }) => options.modules?.includes(module) ?? true));
  }
  // A nested memory misses the root's links too.
  return {
    ...report,
    issues: uniqueBy(report.issues, ({ code, path, line, message }) => `${code} ${path} ${line} ${message}`),
  };
}
