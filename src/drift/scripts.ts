// The package scripts that a doc's commands run.
import { readSource } from "../platform/files.js";
import { readManifest, type Manifest } from "../platform/manifest.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../platform/paths.js";
import { lineAt } from "../platform/text.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Survey } from "./survey.js";

type ScriptMention = Mention & { kind: "script" };

const SEVERAL_PACKAGES = /[*{[!]/;

export function manifestAt(survey: Survey, file: string): Manifest {
  survey.consulted.add(file);
  return readManifest(`${survey.root}/${parentOf(file)}`);
}

/** The packages that a command picks by folder or by name. pnpm lets a name go without its scope. */
function picked(survey: Survey, all: string[], within: string): string[] {
  const wanted = within.replace(/^\.{3}\^?|\^?\.{3}$/g, "");
  const nameIn = (file: string): string | undefined => manifestAt(survey, file).name;
  const exact = all.filter((file) => parentOf(file) === normalisePath(wanted) || nameIn(file) === wanted);
  return exact.length > 0 ? exact : all.filter((file) => nameIn(file)?.endsWith(`/${wanted}`));
}

function manifests(survey: Survey): string[] {
  return survey.paths().filter((path) => nameOf(path) === "package.json");
}

/** The package.json files that a command may mean, the likeliest first. */
function manifestsFor(survey: Survey, scope: Scope, { within }: ScriptMention): string[] {
  const all = manifests(survey);
  if (within !== undefined) {
    const some = picked(survey, all, within);
    return some.length > 0 ? some : all;
  }
  const paths = survey.context.modules.flatMap(({ id, paths: own }) => (scope.modules.includes(id) ? own : []));
  const around = all.filter((file) => file === "package.json" || paths.some((path) => isWithin(path, parentOf(file))));
  return around.sort((a, b) => a.length - b.length);
}

function commandOf(survey: Survey, file: string, script: string): string | undefined {
  const { scripts } = manifestAt(survey, file);
  return Object.hasOwn(scripts, script) ? scripts[script] : undefined;
}

export function watchScript(survey: Survey, scope: Scope, mention: ScriptMention): Watch | undefined {
  const watches = manifestsFor(survey, scope, mention).map((file) => ({
    file,
    command: commandOf(survey, file, mention.script),
  }));
  return watches.find(({ command }) => command !== undefined);
}

function hasScript(text: string | undefined, script: string): boolean {
  try {
    return Object.hasOwn((JSON.parse(text ?? "") as Manifest).scripts, script);
  } catch {
    return false;
  }
}

/** Where a script that `file` had at review has to be now. */
function homesOf(survey: Survey, scope: Scope, mention: ScriptMention, file: string): string[] {
  const { within } = mention;
  if (within !== undefined && SEVERAL_PACKAGES.test(within)) return manifests(survey);
  if (survey.exists(file)) return [file];
  // Another package's script of the same name is no stand-in for that of a package that is gone.
  return within === undefined ? manifestsFor(survey, scope, mention) : picked(survey, manifests(survey), within);
}

/** A verify command's script must exist, reviewed or not. In prose, only one that existed at review can be gone. */
export function checkScript(survey: Survey, scope: Scope, mention: ScriptMention, watch?: Watch): Suspicion[] {
  const { word, script, certain, line, statement } = mention;
  if (watch?.file === undefined && !(certain && statement.kind === "verify")) return [];
  const files =
    watch?.file === undefined ? manifestsFor(survey, scope, mention) : homesOf(survey, scope, mention, watch.file);
  if (files.some((file) => commandOf(survey, file, script) !== undefined)) return [];
  const path = watch?.file ?? files[0];
  // A package.json that cannot be read is the package manager's to report.
  if (path === undefined || (survey.exists(path) && manifestAt(survey, path).file !== "package.json")) return [];
  const text = readSource(survey.root, path) ?? "";
  return [
    {
      grade: "broken",
      code: "script-gone",
      scope,
      statement,
      line,
      reason: `the package script \`${script}\` is gone`,
      source: { path, line: lineAt(text, text.indexOf('"scripts"')) },
      shownBy: (version) => !hasScript(version, script),
      loss: { kind: "script", word, script, command: watch?.command },
    },
  ];
}
