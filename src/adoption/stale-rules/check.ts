// `drift --rules`: what the hosts' rule files name that is gone. It needs no `.context/`, and writes nothing.
import { codeSpan } from "../../context/syntax/escape.js";
import { isFixture, isVendored } from "../../context/usual-roles.js";
import { type Diagnostic, unlessUnreadable } from "../../platform/errors.js";
import { pathFrom, readText, realPath } from "../../platform/files.js";
import { commitsAfter } from "../../platform/git.js";
import { LIMITS } from "../../platform/limits.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { leavesRoot } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { importsIn } from "../../platform/rule-imports.js";
import { plural, requireText } from "../../platform/text.js";
import type { VerifyOptions, VerifyReport } from "../../verify/verify.js";
import { RULE_FILE, RULE_FORMATS, USUAL_RULE_FILES } from "../reconcile/rules/files.js";
import { historyBlindSpot, OUTSIDE, SPARSE } from "./blind-spots.js";
import { claimsIn } from "./claims.js";
import { issuesFor, type Loss, type RuleIssue } from "./issues.js";
import { judgeAll } from "./judge.js";
import type { Claim } from "./model.js";
import { Past } from "./past.js";
import { projectFiles, type ProjectFiles } from "./project-files.js";

interface RuleMention {
  kind: string;
  word: string;
  path: string;
  line: number;
}

export interface RulesReport extends VerifyReport {
  issues: RuleIssue[];
  /** The rule files that were read. */
  files: string[];
  /** How many mentions were found to hold, or to be gone. */
  checked: number;
  /** Not here, and not known to have been when the line was written: examples, generated files or mistakes. */
  unknown: RuleMention[];
  /** Gone, but no finding, since the text around it reads as a ban, an example or history. */
  skipped: RuleMention[];
}

const NO_FILES = "Found no AGENTS.md, CLAUDE.md or other rule file.";

/** Such a rule file describes the project that it will be copied into. */
const TEMPLATE = /(^|\/)templates?\//;

/** Each rule file and what it brings in with `@path`, once, under its real name if it is a link. */
function readRuleFiles({ root, today, exists }: ProjectFiles, problems: Diagnostic[]): Map<string, Claim[]> {
  const isOwn = (path: string): boolean => !isFixture(path) && !isVendored(path) && !TEMPLATE.test(path);
  const listed = today.files.filter((path) => RULE_FILE.test(path) && RULE_FORMATS.test(path) && isOwn(path));
  // Hosts read a rule file that git ignores too.
  const queue = new Set([...listed, ...[...USUAL_RULE_FILES, "CLAUDE.local.md"].filter(exists)]);
  const claims = new Map<string, Claim[]>();
  for (const name of queue) {
    const path = pathFrom(root, realPath(`${root}/${name}`));
    if (leavesRoot(path) && !leavesRoot(name)) problems.push({ ...OUTSIDE, path: name });
    if (leavesRoot(path) || claims.has(path)) continue;
    unlessUnreadable(path, problems, () => {
      const text = readText(`${root}/${path}`, LIMITS.document, path, requireText);
      if (text === undefined) return;
      claims.set(path, claimsIn(text, path, today));
      for (const imported of importsIn(text, path)) queue.add(imported);
    });
  }
  return claims;
}

function notesOn({ files, checked, unknown, skipped }: Omit<RulesReport, keyof VerifyReport>): string[] {
  const places = skipped.map(({ word, path, line }) => `${codeSpan(word)} (${path}:${line})`);
  const rest = ` ${unknown.length} more may be examples or generated files, and could not be checked; --json lists them.`;
  return [
    ...(places.length > 0
      ? [`Also gone, but skipped because the text reads as a ban, an example or history: ${someOf(places, 6)}.`]
      : []),
    `Checked ${plural(checked, "mention")} in ${plural(files.length, "rule file")}.${unknown.length > 0 ? rest : ""}`,
  ];
}

/** A warning on each rule file that names missing things, where the clone cannot show whether they were ever there. */
function unchecked(spot: Diagnostic, unknown: RuleMention[]): Diagnostic[] {
  return unique(unknown.map(({ path }) => path)).map((path) => {
    const own = unknown.filter((one) => one.path === path);
    const words = unique(own.map(({ word }) => `\`${word}\``));
    const message = `${spot.message}, so cmap cannot tell whether these were removed or never here: ${someOf(words, 6)}.`;
    return { ...spot, message, path, line: own[0]?.line };
  });
}

/** With `base`, only what was removed since the branch left that git ref. */
export async function checkRuleFiles(
  { root }: Project,
  { base }: Pick<VerifyOptions, "base"> = {},
): Promise<RulesReport> {
  const branch = base === undefined ? undefined : commitsAfter(root, base);
  const spot = historyBlindSpot(root);
  const project = projectFiles(root);
  const problems: Diagnostic[] = [];
  const read = readRuleFiles(project, problems);
  const files = [...read.keys()].sort();
  const claims = files.flatMap((path) => read.get(path) ?? []);
  const losses: Loss[] = [];
  const unknown: RuleMention[] = [];
  const skipped: RuleMention[] = [];
  let checked = 0;
  for (const [claim, verdict] of await judgeAll(project, new Past(root, files, !spot?.hidesPast), claims)) {
    const { kind, word, path, line, isExcused } = claim;
    const mention = (): RuleMention => ({ kind, word: redact(word), path, line });
    if (verdict === "unknown" && !isExcused) unknown.push(mention());
    if (verdict !== "unknown" && verdict !== "foreign" && !isExcused) checked++;
    if (typeof verdict === "string") continue;
    const commit = verdict.point?.commit;
    const isOnBranch = commit ? branch?.has(commit) : verdict.point !== undefined;
    if (branch && !isOnBranch) continue;
    if (isExcused) skipped.push(mention());
    else losses.push({ ...claim, ...verdict });
  }
  const sparse = project.isSparse ? [{ ...SPARSE, path: files[0] ?? ".", line: 1 }] : [];
  const warnings = [...problems, ...sparse, ...(spot ? unchecked(spot, unknown) : [])].map(
    ({ code, message, path, line = 1, fix }): RuleIssue => ({ level: "warning", code, message, path, line, fix }),
  );
  const issues = [...issuesFor(root, losses), ...warnings];
  const clean = files.filter((file) => !issues.some(({ path }) => path === file));
  return {
    passed: losses.length === 0,
    ok: clean.map((file) => `${file} names nothing that ${branch ? "this branch removed" : "is known to be gone"}`),
    issues,
    unwatched: [],
    notes:
      files.length + problems.length > 0
        ? notesOn({ files, checked, skipped, unknown: spot ? [] : unknown })
        : [NO_FILES],
    files,
    checked,
    unknown,
    skipped,
  };
}
