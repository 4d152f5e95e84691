// A host puts its own rule files before the agent, so a hook need not repeat what they say.
import { relative } from "node:path";
import type { IsLoaded } from "../../briefing/facts/select.js";
import { listTree, readSource, realPath } from "../../platform/files.js";
import { memoize } from "../../platform/memo.js";
import { foldersAbove, isWithin, leavesRoot, normalisePath, parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { importsIn } from "../../platform/rule-imports.js";
import type { Loading, RuleFolder, HookAdapter } from "../adapter.js";
import { exportedFor } from "../rule-export/layout.js";

/** Words without what importing changes: markup, spacing, list markers and links' targets. */
function lettersOf(text: string): string {
  return text.replace(/\](\([^)]*\)|\[[^\]]*\])|^\s*\d+[.)] |[^\p{L}\p{N}]/gmu, "").toLowerCase();
}

/** Whether this host loads a file that still says a fact. No file is read until a fact names one. */
function sourcesLoadedBy(project: Project, { files, importHops = 0, bytes }: Loading): IsLoaded["fromSource"] {
  const { root, cwd } = project;
  const read = memoize((path: string) => (leavesRoot(path) ? undefined : readSource(root, path)));
  const loadedIn = memoize((folder: string): string[] => {
    const from = (name: string): string => normalisePath(`${folder}/${name}`);
    const view: RuleFolder = {
      read: (name) => read(from(name)),
      list: (name) => listTree(`${root}/${folder}`, name),
      holdsAgent: isWithin(normalisePath(relative(root, cwd)), folder),
    };
    const found = new Set(files(view).map(from));
    for (let hop = 0; hop < importHops; hop++)
      for (const path of [...found]) for (const next of importsIn(read(path) ?? "", path)) found.add(next);
    return [...found].map((path) => realPath(`${root}/${path}`));
  });
  const loadedText = memoize((source: string): string | undefined => {
    const text = read(source);
    const real = text && realPath(`${root}/${source}`);
    if (!real || !foldersAbove(parentOf(source)).some((folder) => loadedIn(folder).includes(real))) return undefined;
    const seen = bytes ? Buffer.from(text).subarray(0, bytes).toString() : text;
    return lettersOf(seen.replace(/<!--[^]*?-->/g, ""));
  });
  return (source, fact) => {
    const text = loadedText(source);
    // A fact joins a rule to lead-ins, cells and sub-items that stand apart in the file.
    return (
      text !== undefined &&
      fact()
        .split(/[:;,] |(?<!^ *\d+)\. |\n/m)
        .every((part) => text.includes(lettersOf(part)))
    );
  };
}

export function loadedBy(
  project: Project,
  { loading, scopedRules }: Pick<HookAdapter, "loading" | "scopedRules">,
): IsLoaded {
  return { fromSource: sourcesLoadedBy(project, loading), asExport: exportedFor(project.root, scopedRules) };
}
