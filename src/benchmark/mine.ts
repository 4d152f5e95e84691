import { PATHS } from "../context/layout.js";
import type { ModuleDoc } from "../context/model.js";
import { readStore } from "../context/read.js";
import { parseSubject, readHistory, type Commit } from "../evidence/history.js";
import { buildOwnership } from "../graph/ownership.js";
import { plainTokens } from "../graph/rank-aliases.js";
import { rolesUnder } from "../languages/roles.js";
import { CmapError } from "../platform/errors.js";
import { commitsAfter, git, gitPaths } from "../platform/git.js";
import { listProjectFiles } from "../platform/list-files.js";
import { unique, uniqueBy } from "../platform/order.js";
import { projectPath, type Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";

export interface MineOptions {
  /** The most fixtures. Default 150. */
  limit?: number;
  /** Only commits after this one. */
  since?: string;
  /** A file to add the fixtures to. Rows that it has stay, and none is added twice. */
  out?: string;
}

/** A row for `benchmark route`. */
export interface MinedFixture {
  task: string;
  /** Absent in a project that has no modules yet. */
  expected_modules?: string[];
  expected_files: string[];
  commit: string;
}

export interface Mined {
  /** Newest first. */
  fixtures: MinedFixture[];
  /** How many come from commits that the keywords may have been drawn from. */
  seenByKeywords: number;
  /** With `out`: the file, and how many rows it gained. */
  out?: string;
  added?: number;
  warnings: string[];
}

const MOST_FILES = 4;
const LEAST_WORDS = 4;
const UPKEEP = /^(chore|docs?|style|ci|build|release|tests?|deps|revert|wip)$/;
const NOT_A_TASK = /^((merge|revert|release|bump)\b|(fixup|squash|amend)!|\[\S+\.ci\])/i;
/** A line of a module doc that holds keywords, in either list style. */
const KEYWORD_LINE = "-G^[Kk]eywords:|\\^[0-9]";

/** The scope is left out: it often names the module, which a person's task would not. */
function taskOf({ subject }: Commit): string | undefined {
  const { type = "", text } = parseSubject(subject);
  const words = plainTokens(text);
  return UPKEEP.test(type) || NOT_A_TASK.test(text) || words.length < LEAST_WORDS ? undefined : redact(text);
}

/** The commit that last changed any keywords, or undefined if that change is not committed yet. */
function lastKeywordChange(root: string, drafted: ModuleDoc[]): string | undefined {
  const tracked = new Set(gitPaths(root, ["ls-files", "-z", "--", PATHS.modules]));
  const edited = git(root, ["diff", "--name-only", KEYWORD_LINE, "HEAD", "--", PATHS.modules]);
  if (edited || drafted.some((module) => !tracked.has(module.docPath))) return undefined;
  return git(root, ["log", "-1", "--no-show-signature", "--format=%H", KEYWORD_LINE, "--", PATHS.modules])?.trim();
}

function leakOf(root: string, modules: ModuleDoc[], fixtures: MinedFixture[]): { seen: number; warnings: string[] } {
  const drafted = modules.filter((module) => module.keywords.length > 0);
  if (drafted.length === 0) return { seen: 0, warnings: [] };
  const change = lastKeywordChange(root, drafted);
  const later = change ? commitsAfter(root, change) : new Set();
  const seen = fixtures.filter((fixture) => !later.has(fixture.commit)).length;
  const remedy = change
    ? `For a fair one, pass --since ${change.slice(0, 10)}.`
    : "For a fair one, commit the keywords and mine later commits with --since.";
  const warning = `${seen} of these ${fixtures.length} commits came before the keywords, which were likely drawn from them, so the score will be too high. ${remedy}`;
  return { seen, warnings: seen > 0 ? [warning] : [] };
}

async function appendFixtures(root: string, out: string, fixtures: MinedFixture[]): Promise<Partial<Mined>> {
  const { transact } = await import("../context/writer/transact.js");
  const { added } = await transact(root, {}, (draft) => {
    const text = draft.read(out) ?? "";
    const fresh = fixtures.filter(({ task }) => !text.includes(JSON.stringify(task)));
    if (fresh.length > 0) draft.append(out, fresh.map((fixture) => JSON.stringify(fixture)).join("\n"));
    return { added: fresh.length };
  });
  return { out, added };
}

/** Turns small commits into fixtures: the subject is the task, and the source files that it changed are the answer. */
export async function mineFixtures(project: Project, { limit = 150, since, out }: MineOptions = {}): Promise<Mined> {
  const { root } = project;
  const { commits, note } = readHistory(root);
  const { context, policy } = await readStore(root);
  const { modules } = context;
  const ownership = buildOwnership(modules);
  const present = new Set(listProjectFiles(root).map((file) => file.path.normalize("NFC")));
  const allowed = since === undefined ? undefined : commitsAfter(root, since);
  const all = commits.flatMap((commit): MinedFixture[] => {
    const changed = commit.files.filter(rolesUnder(policy.roles).isProduct);
    const task = changed.length <= MOST_FILES && allowed?.has(commit.hash) !== false && taskOf(commit);
    const files = task ? changed.filter((file) => present.has(file)) : [];
    const owners = unique(files.flatMap((file) => ownership.ownersOf(file)));
    if (!task || files.length === 0 || (modules.length > 0 && owners.length === 0)) return [];
    return [
      { task, expected_modules: owners.length > 0 ? owners : undefined, expected_files: files, commit: commit.hash },
    ];
  });
  const fixtures = uniqueBy(all, (fixture) => fixture.task).slice(0, limit);
  if (fixtures.length === 0) {
    const fix =
      note ??
      `A commit needs a subject of ${LEAST_WORDS} words or more, and 1 to ${MOST_FILES} source files that a module owns.`;
    throw new CmapError({
      code: "nothing-to-mine",
      message: "No commit here can be turned into a task.",
      fix,
      exitCode: 1,
    });
  }
  const { seen, warnings } = leakOf(root, modules, fixtures);
  const written = out === undefined ? {} : await appendFixtures(root, projectPath(project, out), fixtures);
  return { fixtures, seenByKeywords: seen, ...written, warnings: note ? [note, ...warnings] : warnings };
}
