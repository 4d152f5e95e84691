import fs from "node:fs";
import path from "node:path";
import type { Draft } from "../../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { realPath, statOf } from "../../platform/files.js";
import { foldersAbove, nameOf, parentOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { draftWorkflowRemoval } from "../../verify/workflow.js";
import { ADAPTERS, HOSTS, type Host } from "../adapters/index.js";
import {
  fileOwnedByCmap,
  HOOK_TEMPLATES,
  hostsNamed,
  rulesFile,
  unsharedFiles,
  serverFiles,
  isWired,
  settingsFile,
} from "./files-by-host.js";
import { changeHostFiles, ifInside, type HostFile } from "./host-files.js";
import { removeMergeDriver } from "./merge-driver.js";
import { removeOuterWorkflow } from "./outer-workflow.js";
import { skillFiles } from "./skill.js";
import { SKILL_PACK } from "./written-paths.js";

export interface UninstallOptions extends WriteOptions {
  /** By default, every host, the CI workflow and the merge driver. */
  hosts?: string[];
}

function packIn(draft: Draft, folder: string): HostFile[] {
  return ifInside(() => skillFiles(folder).map(([file]) => fileOwnedByCmap(draft, file))) ?? [];
}

/** The rules file and the skill, which several hosts may share. */
function sharedFiles(draft: Draft, host: Host): HostFile[] {
  return [ifInside(() => rulesFile(draft, host)) ?? [], packIn(draft, ADAPTERS[host].skill)].flat();
}

/** The lists of servers that these hosts share with others, where no other is wired. */
function unneededServerFiles(draft: Draft, hosts: readonly Host[]): HostFile[] {
  const listsOf = (host: Host): string[] => ifInside(() => serverFiles(draft, host, { shared: true })) ?? [];
  const needed = HOSTS.filter((host) => !hosts.includes(host) && isWired(draft, host)).flatMap(listsOf);
  return hosts.flatMap((host) =>
    listsOf(host).flatMap((name) =>
      needed.includes(name) ? [] : (ifInside(() => settingsFile(draft, host, name)) ?? []),
    ),
  );
}

function draftUninstall(draft: Draft, hosts: readonly Host[]): void {
  const own = (host: Host): HostFile[] => ifInside(() => unsharedFiles(draft, host)) ?? [];
  const staying = HOSTS.filter((host) => !hosts.includes(host) && own(host).some((file) => file.hasEntries));
  const needed = new Set(staying.flatMap((host) => sharedFiles(draft, host)).map((file) => file.path));
  const shared = hosts.flatMap((host) => sharedFiles(draft, host)).filter((file) => !needed.has(file.path));
  for (const file of [...hosts.flatMap(own), ...unneededServerFiles(draft, hosts), ...shared]) file.takeOut();
  for (const template of draft.list(HOOK_TEMPLATES)) {
    const host = /^(\w+)(-[a-z]+|\.settings\.generated)\.json$/.exec(nameOf(template))?.[1];
    if (hosts.some((each) => each === host) && draft.read(template)?.includes("cmap hooks")) draft.remove(template);
  }
  if (HOSTS.some((host) => sharedFiles(draft, host).some((file) => file.hasEntries))) return;
  for (const file of packIn(draft, SKILL_PACK)) file.takeOut();
}

/** The absolute folders between a file and the root, the nearest first. */
function foldersHolding(root: string, file: string): string[] {
  return foldersAbove(parentOf(file)).flatMap((folder) => (folder === "." ? [] : path.join(root, folder)));
}

/** Where a host's folder is a symlink, the folder that it leads to. Without that the link would dangle. */
function linkedFolders(root: string): string[] {
  return Object.values(ADAPTERS)
    .flatMap(({ rules, skill, mcp, extension }) => [
      rules.path,
      `${skill}/SKILL.md`,
      ...[mcp ?? []].flat().map(({ path }) => path),
      extension?.path,
    ])
    .flatMap((file) => (file ? foldersHolding(root, file) : []))
    .filter((folder) => statOf(folder) && fs.lstatSync(folder).isSymbolicLink())
    .map((folder) => realPath(folder));
}

function removeEmptyFolders(root: string, file: string): void {
  const linked = linkedFolders(root);
  try {
    for (const folder of foldersHolding(root, file)) {
      if (linked.includes(realPath(folder))) return;
      fs.rmdirSync(folder);
    }
  } catch {
    // The first folder that still holds something ends it.
  }
}

/** Takes out what `install`, `hooks render` and `skill export` put in, and nothing else. The memory stays. */
export async function uninstall(
  project: Project,
  options: UninstallOptions = {},
): Promise<Receipt & { hosts: Host[]; removedMergeDriver?: boolean }> {
  const hosts = hostsNamed(options.hosts ?? HOSTS);
  const inside = await changeHostFiles(project, options, (draft) => {
    draftUninstall(draft, hosts);
    if (!options.hosts) ifInside(() => draftWorkflowRemoval(draft, "."));
    return { hosts };
  });
  const result = options.hosts ? inside : await removeOuterWorkflow(project, options, inside);
  if (!result.dryRun) for (const file of result.changed) removeEmptyFolders(project.root, file);
  return !options.hosts && removeMergeDriver(project.root, options.dryRun)
    ? { ...result, removedMergeDriver: true }
    : result;
}
