import path from "node:path";
import { PATHS, CONTEXT } from "../../context/layout.js";
import { requireContext } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { readText, statOf } from "../../platform/files.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { draftSkeleton, projectToSetUp } from "../../review/init.js";
import { draftWorkflow } from "../../verify/workflow.js";
import type { McpFile } from "../adapter.js";
import { ADAPTERS, HOOK_HOSTS, type HookHost, type Host } from "../adapters/index.js";
import { HOOK_MODES, isOneOf, modesOnlyNote, type HookMode, type HookProfile } from "../names.js";
import {
  hidesOwnRules,
  HOOK_TEMPLATES,
  hostsNamed,
  importsBlock,
  mcpFilesOf,
  textAbout,
  rulesFile,
  settingsFile,
  installedFiles,
} from "./files-by-host.js";
import { addHooks, ingestArguments, withHooks, withNewLines } from "./hook-settings.js";
import { changeHostFiles } from "./host-files.js";
import { ignoredByGit, IGNORED_FIX } from "./ignored.js";
import { Settings } from "./jsonc.js";
import { draftLoader } from "./loader.js";
import { serverIn, withServer } from "./mcp-settings.js";
import { addMergeDriver, requireClone } from "./merge-driver.js";
import { addOuterWorkflow, subfolderOf } from "./outer-workflow.js";
import { withRules } from "./rules-block.js";
import { draftSkill } from "./skill.js";
import { SKILL_PACK } from "./written-paths.js";

export interface InstallOptions extends WriteOptions {
  /** Names of hosts; `both` is Claude Code and Codex. */
  hosts: string[];
  hooks?: HookProfile;
  mcp?: boolean;
  skill?: boolean;
  /** Add a workflow that verifies the memory on each pull request. */
  ci?: "github";
  /** Have git merge `.context/` with cmap, in this clone. */
  mergeDriver?: boolean;
  /** Replace each rules file by cmap's block alone. The old file is backed up. */
  force?: boolean;
  backup?: boolean;
}

export interface Installation extends Receipt {
  hosts: Host[];
  /** What was left out, and what the user must still do. */
  notes: string[];
  /** The folder that holds the files as they were. */
  backup?: string;
  /** The clone had no merge driver, and now has. */
  addedMergeDriver?: boolean;
}

function draftRules(draft: Draft, host: Host, force?: boolean): void {
  const file = rulesFile(draft, host);
  const { rules } = ADAPTERS[host];
  const hides = file.path === rules.path ? rules.hides : undefined;
  if (hides && !force && !file.hasEntries && importsBlock(draft, host, draft.read(file.path) ?? "")) return;
  const mustImport = hides && !draft.exists(file.path) && hidesOwnRules(draft, host, "");
  const header = mustImport ? `${hides.importLine}\n` : (rules.header?.(file.path) ?? "");
  file.put((text) => withRules(force || text === "" ? header : text, file.path));
}

/** The settings by themselves, where cmap 0.2 left them to be copied by hand. */
function draftHookTemplate(draft: Draft, host: HookHost, profile: HookProfile): string {
  const byHand: Record<string, string> = { SessionStart: "session-start", Stop: "stop" };
  const argumentsFor = (event: string): string | undefined =>
    isOneOf(HOOK_MODES, profile)
      ? ingestArguments(host, profile)
      : byHand[event] && `${byHand[event]} --profile ${profile}`;
  const template = `${HOOK_TEMPLATES}/${host}-${profile}.json`;
  draft.write(template, addHooks(new Settings("", template), host, argumentsFor));
  return template;
}

function draftHooks(draft: Draft, host: Host, profile: HookProfile): string[] {
  if (!isOneOf(HOOK_HOSTS, host)) return [];
  const { title } = ADAPTERS[host];
  const { settings, hasTemplates, approval, inSubfolder } = ADAPTERS[host].hooks;
  const isSetUp = draft.exists(PATHS.map);
  if (!isOneOf(HOOK_MODES, profile)) {
    if (!hasTemplates) return [modesOnlyNote(title, profile)];
    if (!isSetUp) requireContext(draft.root);
    return [`${draftHookTemplate(draft, host, profile)} is a template: copy its hooks into ${settings} to use them.`];
  }
  if (hasTemplates && isSetUp) {
    for (const mode of HOOK_MODES) if (mode !== profile) draft.remove(`${HOOK_TEMPLATES}/${host}-${mode}.json`);
    draftHookTemplate(draft, host, profile);
  }
  settingsFile(draft, host, settings).put((text) => withHooks(text, settings, host, profile));
  if (inSubfolder && subfolderOf(draft.root)) return [inSubfolder];
  return approval ? [approval] : [];
}

function usesLocalCmap(root: string): boolean {
  const listed = readText(path.join(root, "package.json"))?.match(/"cmap-memory"\s*:/);
  return Boolean(listed ?? statOf(path.join(root, "node_modules/.bin/cmap")));
}

function draftServer(draft: Draft, host: Host, mcp: McpFile): string[] {
  settingsFile(draft, host, mcp.path).put((text) =>
    withServer(text, mcp, usesLocalCmap(draft.root) ? "local" : "global"),
  );
  return serverIn(draft.read(mcp.path) ?? "", mcp) === "custom"
    ? [`${mcp.path} has its own "cmap" server, which was kept.`]
    : [];
}

/** Renews the lines that an earlier version installed, whatever else is asked for. */
function draftUpgrade(draft: Draft, host: Host): void {
  for (const mcp of mcpFilesOf(draft, host)) {
    const text = textAbout(draft, mcp.path);
    if (text.includes("exec cmap mcp") && serverIn(text, mcp) === "shOnly") draftServer(draft, host, mcp);
  }
  if (!isOneOf(HOOK_HOSTS, host)) return;
  const copies = HOOK_MODES.map((mode) => `${HOOK_TEMPLATES}/${host}-${mode}.json`);
  for (const name of [ADAPTERS[host].hooks.settings, ...copies]) {
    if (!textAbout(draft, name).includes("cmap hooks ingest")) continue;
    if (copies.includes(name)) draft.write(name, withNewLines(textAbout(draft, name), name, host));
    else settingsFile(draft, host, name).put((text) => withNewLines(text, name, host));
  }
}

/** The edits of {@link install}, for a caller that has more to write in the same transaction. */
function draftInstall(draft: Draft, options: InstallOptions): Pick<Installation, "hosts" | "notes"> {
  const orderOf = (host: Host): number => ADAPTERS[host].rules.order ?? 0;
  const hosts = hostsNamed(options.hosts).toSorted((a, b) => orderOf(a) - orderOf(b));
  const notes = hosts.flatMap((host) => {
    draftRules(draft, host, options.force);
    draftUpgrade(draft, host);
    return [
      ...draftLoader(draft, host, options.hooks),
      ...(options.hooks ? draftHooks(draft, host, options.hooks) : []),
      ...(options.mcp ? mcpFilesOf(draft, host).flatMap((mcp) => draftServer(draft, host, mcp)) : []),
    ];
  });
  if (options.skill) draftSkill(draft, [SKILL_PACK, ...hosts.map((host) => ADAPTERS[host].skill)]);
  if (options.ci && !subfolderOf(draft.root)) notes.push(...draftWorkflow(draft, ".", options.force));
  const written = draft.edits().flatMap(({ path }) => (isWithin(path, CONTEXT) || !draft.exists(path) ? [] : path));
  const ignored = ignoredByGit(
    draft.root,
    unique([...hosts.flatMap((host) => installedFiles(draft, host)), ...written]),
  );
  if (ignored.length > 0) notes.push(`Git ignores ${someOf(ignored)}, which teammates will not get. ${IGNORED_FIX}`);
  return { hosts, notes };
}

/** Makes the edits inside the project, and then those outside it. */
async function wire(
  project: Project,
  options: InstallOptions,
  plan: (draft: Draft) => ReturnType<typeof draftInstall> | Promise<ReturnType<typeof draftInstall>>,
): Promise<Installation> {
  if (options.mergeDriver) requireClone(project.root);
  const done = await addOuterWorkflow(project, options, await changeHostFiles(project, options, plan));
  return options.mergeDriver ? { ...done, addedMergeDriver: addMergeDriver(project.root, options.dryRun) } : done;
}

/**
 * Wires cmap into hosts through the project's own files: the rules block, and as asked the hooks, the MCP server
 * and the skill. All else in those files stays. If one cannot be parsed, nothing is written.
 */
export async function install(project: Project, options: InstallOptions): Promise<Installation> {
  return wire(project, options, (draft) => draftInstall(draft, options));
}

/** Merges the hooks alone into `out`. By default that is the host's settings, or a file to copy from. */
export async function renderHooks(
  project: Project,
  { host, mode, out, dryRun }: WriteOptions & { host: HookHost; mode: HookMode; out?: string },
): Promise<Receipt & { path: string }> {
  const { settings, renderedFile } = ADAPTERS[host].hooks;
  const usual = renderedFile ? `${HOOK_TEMPLATES}/${renderedFile}` : settings;
  if (out === undefined && renderedFile) requireContext(project.root);
  const file = out === undefined ? usual : projectPath(project, out);
  return changeHostFiles(project, { dryRun }, (draft) => {
    settingsFile(draft, host, file).put((text) => withHooks(text, file, host, mode));
    return { path: file };
  });
}

export const START_HERE = `${PATHS.out}/start-here.md`;

/** As `install`, after creating `.context/` if `init` is set, and with a page of first steps. All lands or none. */
export async function bootstrap(given: Project, options: InstallOptions & { init?: boolean }): Promise<Installation> {
  const project = options.init ? projectToSetUp(given) : given;
  if (!options.init) requireContext(project.root);
  return wire(project, options, async (draft) => {
    if (options.init) await draftSkeleton(draft);
    draft.write(START_HERE, fillTemplate("hosts/start-here.md"));
    return draftInstall(draft, options);
  });
}
