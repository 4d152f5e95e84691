// The package scripts that a doc's commands run.
import { readManifest, type Manifest } from "../../platform/manifest.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { lineAt } from "../../platform/text.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Survey } from "./survey.js";

type ScriptMention = Mention & { kind: "script" };

export function manifestAt(survey: Survey, file: string): Manifest {
  survey.consulted.add(file);
  return readManifest(`${survey.root}/${parentOf(file)}`);
}

/** The package.json files that a command may mean, the likeliest first. */
function manifestsFor(survey: Survey, scope: Scope, { within }: ScriptMention): string[] {
  const all = survey.paths().filter((path) => nameOf(path) === "package.json");
  if (within !== undefined) {
    const picked = all.filter(
      (file) => parentOf(file) === normalisePath(within) || manifestAt(survey, file).name === within,
    );
    return picked.length > 0 ? picked : all;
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

/** A verify command's script must exist, reviewed or not. In prose, only one that existed at review can be gone. */
export function checkScript(survey: Survey, scope: Scope, mention: ScriptMention, watch?: Watch): Suspicion[] {
  const { word, script, certain, line, statement } = mention;
  if (watch?.file === undefined && !(certain && statement.kind === "verify")) return [];
  const stays = watch?.file !== undefined && survey.exists(watch.file);
  const files = stays ? [watch.file ?? ""] : manifestsFor(survey, scope, mention);
  if (files.some((file) => commandOf(survey, file, script) !== undefined)) return [];
  const path = watch?.file ?? files[0];
  // A package.json that cannot be read is the package manager's to report.
  if (path === undefined || (survey.exists(path) && manifestAt(survey, path).file !== "package.json")) return [];
  const text = survey.prints.text(path) ?? "";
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
