import { Draft } from "../../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { packageFile } from "../../platform/build-info.js";
import { listFolder } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { ADAPTERS } from "../adapters/index.js";
import { fileOwnedByCmap, hostsNamed } from "./files-by-host.js";
import { changeHostFiles, ifInside, notOurs } from "./host-files.js";
import { SKILL_PACK } from "./written-paths.js";

const SKILL_FOLDERS = unique([SKILL_PACK, ...Object.values(ADAPTERS).map(({ skill }) => skill)]);

export interface SkillOptions extends WriteOptions {
  /** A host, or `generic` for none. */
  host?: string;
  /** One folder to write to, in place of the usual ones. */
  out?: string;
}

/** The pack's text by path, for a pack in `folder`. */
export function skillFiles(folder: string): [path: string, text: string][] {
  return listFolder(packageFile("templates/skill/cmap")).map((name) => [
    `${folder}/${name}`.replace(/^\.\//, ""),
    fillTemplate(`skill/cmap/${name}`),
  ]);
}

export function draftSkill(draft: Draft, folders: string[]): void {
  for (const [path, text] of unique(folders).flatMap(skillFiles)) {
    const file = fileOwnedByCmap(draft, path);
    // What stands in the pack's own folder is an export of cmap 0.2.
    if (draft.exists(path) && !file.hasEntries && !isWithin(path, SKILL_PACK)) throw notOurs(path);
    file.put(() => text);
  }
}

/** The usual folders that hold a pack from cmap. */
export function exportedFolders(draft: Draft): string[] {
  return SKILL_FOLDERS.filter((folder) => ifInside(() => fileOwnedByCmap(draft, `${folder}/SKILL.md`).hasEntries));
}

function foldersFor(project: Project, draft: Draft, { host = "generic", out }: SkillOptions): string[] {
  if (out !== undefined) return [projectPath(project, out)];
  const own = hostsNamed(host === "generic" ? [] : [host]).map((each) => ADAPTERS[each].skill);
  return unique([SKILL_PACK, ...own, ...exportedFolders(draft)]);
}

export function staleSkillFiles(draft: Draft, folders: string[]): string[] {
  return folders.flatMap(skillFiles).flatMap(([path, text]) => (draft.read(path) === text ? [] : [path]));
}

/** The files that {@link exportSkill} would write, because they are missing or out of date. */
export function checkSkill(project: Project, options: SkillOptions = {}): string[] {
  const draft = new Draft(project.root);
  return staleSkillFiles(draft, foldersFor(project, draft, options));
}

/** Writes the skill pack, also where the host finds it by itself, and renews every copy that exists. */
export async function exportSkill(
  project: Project,
  options: SkillOptions = {},
): Promise<Receipt & { folders: string[] }> {
  return changeHostFiles(project, options, (draft) => {
    const folders = foldersFor(project, draft, options);
    draftSkill(draft, folders);
    return { folders };
  });
}
