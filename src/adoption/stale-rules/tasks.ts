// The package scripts, make targets and just recipes that a rule file tells its reader to run.
import { isFixture } from "../../context/usual-roles.js";
import { findChangePoint, textAt } from "../../evidence/file-history.js";
import { covers } from "../../graph/ownership.js";
import { readBlobs } from "../../platform/git.js";
import { isWithin, nameOf, parentOf } from "../../platform/paths.js";
import { decodeText } from "../../platform/text.js";
import type { Claim, Evidence, Runner, Verdict } from "./model.js";
import { tailOf } from "./paths.js";

/** A package manager runs these with or without a script of the name. */
const BUILT_IN = /^(i|install|add|remove|update|upgrade|audit|pack|publish|version|deploy|setup|exec|dlx|link|ci)$/;
const LINES_IN_MIND = 20;

/** A kind of file that holds named tasks. */
interface TaskFile {
  name: RegExp;
  /** What each task runs. Undefined if the text cannot be read. */
  tasksIn: (text: string) => Map<string, string> | undefined;
}

function packageIn(text: string): { name?: unknown; scripts?: unknown } | undefined {
  try {
    return (JSON.parse(text) as object | null) ?? undefined;
  } catch {
    // A broken package.json is the package manager's to report.
    return undefined;
  }
}

function recipesIn(text: string, rule: RegExp): Map<string, string> {
  return new Map(
    [...text.matchAll(rule)].flatMap(([, names = "", recipe = ""]) =>
      names.split(/\s+/).map((name): [string, string] => [name, recipe.trim()]),
    ),
  );
}

/** A makefile whose rules, such as `$(TASKS):`, have the words of their variables in place of them. */
function withTargetsSpelled(makefile: string): string {
  const text = makefile.replace(/\\\n\s*/g, " ");
  const settings = [...text.matchAll(/^(\w+)\s*[:+?]*=(.*)/gm)];
  const wordsOf = (_: string, variable: string): string =>
    settings.flatMap(([, name, value]) => (name === variable && value?.match(/[\w%./-]+/g)) || []).join(" ");
  return text.replace(/^[^\s#:=][^\n:=]*(?=:)/gm, (targets) => targets.replace(/\$[({](\w+)[)}]/g, wordsOf).trim());
}

const TASK_FILES: Record<"script" | Runner, TaskFile> = {
  script: {
    name: /(^|\/)package\.json$/,
    tasksIn(text) {
      const manifest = packageIn(text);
      return manifest && new Map(Object.entries(manifest.scripts ?? {}).map(([name, run]) => [name, String(run)]));
    },
  },
  make: {
    name: /(^|\/)(GNUm|M|m)akefile(\.\w+)?$|\.(mk|mak|make)$/,
    tasksIn: (text) => recipesIn(withTargetsSpelled(text), /^([\w%][\w%./ -]*)::?(?![:=]).*((?:\n\t.*)*)/gm),
  },
  just: {
    name: /(^|\/)\.?justfile$|\.just$/i,
    tasksIn: (text) => recipesIn(text, /^(?:alias |@)?([\w-]+)[^:\n]*:.*((?:\n[ \t].*)*)/gm),
  },
};

/** The make targets and just recipes that a shell command runs. */
export function taskCalls(command: string): Pick<Claim, "kind" | "word">[] {
  const calls = command.matchAll(
    /(?:^|&&|;)\s*(?:\w+=\S*\s+)*(make|just)(?:\s+(?:-C\s+\S+|-\S+|\w+=\S*))*\s+(\w[\w.-]*)(?=\s|$)/g,
  );
  return [...calls].map(([, kind, word = ""]) => ({ kind: kind as Runner, word }));
}

/** Whether the command's `--filter`, `--prefix` or `cd` picks this file's package. */
function isPicked(within: string, file: string, text: string): boolean {
  const name = packageIn(text)?.name;
  return [parentOf(file), typeof name === "string" ? name : ""].some(
    (one) => `/${one}`.endsWith(`/${tailOf(within)}`) || one === within,
  );
}

export async function judgeTask(
  { files, today, past }: Evidence,
  claim: Claim,
  kind: "script" | Runner,
): Promise<Verdict> {
  const { word, call, folder } = claim;
  const { name, tasksIn } = TASK_FILES[kind];
  const { root } = files;
  const isTaskFile = (path: string): boolean => name.test(path) && !isFixture(path);
  const has = (text: string | undefined): boolean => {
    if (text === undefined) return false;
    const tasks = tasksIn(text);
    const fits = (task: string): boolean => task.includes("%") && covers(task.replace("%", "*"), word);
    return !tasks || tasks.has(word) || [...tasks.keys()].some(fits);
  };
  const isMeant = (file: string, text = ""): boolean =>
    call?.within === undefined ? isWithin(folder, parentOf(file)) : isPicked(call.within, file, text);
  const current = today.files.filter(isTaskFile).map((file) => ({ file, text: files.textOf(file) }));
  const holders = current.filter(({ text }) => has(text));
  if (call && !call.certain && BUILT_IN.test(word)) return "foreign";
  if (holders.some(({ file, text }) => isMeant(file, text))) return "holds";
  // `pnpm vitest` runs a dependency's program once no script has its name.
  if (call && !call.certain && current.some(({ text }) => text.includes(`"${word}":`))) return "holds";
  // The text above a command may have sent its reader to another package, which still has the task.
  const above = files.textOf(claim.path).split("\n").slice(0, claim.line).slice(-LINES_IN_MIND).join("\n");
  const isInMind = ({ file }: { file: string }): boolean =>
    above.toLowerCase().includes(nameOf(parentOf(file)).toLowerCase());
  if (holders.some((holder) => kind !== "script" || (call?.within === undefined && isInMind(holder)))) return "holds";
  for (const revision of past.revisionsFor(claim)) {
    const paths = past.listingAt(revision).files.filter(isTaskFile);
    const texts = readBlobs(
      root,
      paths.map((file) => `${revision}:./${file}`),
    ).map((bytes) => bytes && decodeText(bytes));
    const had = paths.flatMap((file, at) => (has(texts[at]) ? { file, text: texts[at] } : []));
    const was =
      had.find(({ file, text }) => isMeant(file, text))?.file ?? (holders.length === 0 ? had[0]?.file : undefined);
    if (was === undefined) continue;
    const point = await findChangePoint(root, was, (text) => !has(text));
    const before = tasksIn((point && textAt(root, point.before, was)) ?? "");
    const [same, twin] = [...(tasksIn(files.textOf(was)) ?? [])].filter(
      ([task, runs]) => runs && runs === before?.get(word) && !before.has(task),
    );
    const moved = holders.length === 1 ? holders[0]?.file : undefined;
    return same && !twin
      ? { was, point, now: same[0], source: { path: was } }
      : { was, point, source: moved ? { path: moved } : undefined };
  }
  if (holders.length > 0) return "holds";
  return call?.certain === false || current.length === 0 ? "foreign" : "unknown";
}
