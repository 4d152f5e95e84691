// The package scripts that a doc's commands run.
import { readSource } from "../platform/files.js";
import { readManifest, type Manifest } from "../platform/manifest.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../platform/paths.js";
import { lineAt } from "../platform/text.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { Watch } from "./records.js";
import type { Scope } from "./scopes.js";
import type { Repository } from "./repository.js";

type ScriptMention = Mention & { kind: "script" };

const SEVERAL_PACKAGES = /[*{[!]/;

export function manifestAt(repo: Repository, file: string): Manifest {
  repo.consulted.add(file);
  return readManifest(`${repo.root}/${parentOf(file)}`);
}

/** The packages that a command picks by folder or by name. pnpm lets a name go without its scope. */
function picked(repo: Repository, all: string[], within: string): string[] {
  const wanted = within.replace(/^\.{3}\^?|\^?\.{3}$/g, "");
  const nameIn = (file: string): string | undefined => manifestAt(repo, file).name;
  const exact = all.filter((file) => parentOf(file) === normalisePath(wanted) || nameIn(file) === wanted);
  return exact.length > 0 ? exact : all.filter((file) => nameIn(file)?.endsWith(`/${wanted}`));
}

function manifests(repo: Repository): string[] {
  return repo.paths().filter((path) => nameOf(path) === "package.json");
}

/** The package.json files that a command may mean, the likeliest first. */
function manifestsFor(repo: Repository, scope: Scope, { within }: ScriptMention): string[] {
  const all = manifests(repo);
  if (within !== undefined) {
    const some = picked(repo, all, within);
    return some.length > 0 ? some : all;
  }
  const paths = repo.context.modules.flatMap(({ id, paths: own }) => (scope.modules.includes(id) ? own : []));
  const around = all.filter((file) => file === "package.json" || paths.some((path) => isWithin(path, parentOf(file))));
  return around.sort((a, b) => a.length - b.length);
}

function commandOf(repo: Repository, file: string, script: string): string | undefined {
  const { scripts } = manifestAt(repo, file);
  return Object.hasOwn(scripts, script) ? scripts[script] : undefined;
}

export function watchScript(repo: Repository, scope: Scope, mention: ScriptMention): Watch | undefined {
  const watches = manifestsFor(repo, scope, mention).map((file) => ({
    file,
    command: commandOf(repo, file, mention.script),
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
function homesOf(repo: Repository, scope: Scope, mention: ScriptMention, file: string): string[] {
  const { within } = mention;
  if (within !== undefined && SEVERAL_PACKAGES.test(within)) return manifests(repo);
  if (repo.exists(file)) return [file];
  // Another package's script of the same name is no stand-in for that of a package that is gone.
  return within === undefined ? manifestsFor(repo, scope, mention) : picked(repo, manifests(repo), within);
}

/** A verify command's script must exist, reviewed or not. In prose, only one that existed at review can be gone. */
export function checkScript(repo: Repository, scope: Scope, mention: ScriptMention, watch?: Watch): Suspicion[] {
  const { word, script, certain, line, statement } = mention;
  if (watch?.file === undefined && !(certain && statement.kind === "verify")) return [];
  const files =
    watch?.file === undefined ? manifestsFor(repo, scope, mention) : homesOf(repo, scope, mention, watch.file);
  if (files.some((file) => commandOf(repo, file, script) !== undefined)) return [];
  const path = watch?.file ?? files[0];
  // A package.json that cannot be read is the package manager's to report.
  if (path === undefined || (repo.exists(path) && manifestAt(repo, path).file !== "package.json")) return [];
  const text = readSource(repo.root, path) ?? "";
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
