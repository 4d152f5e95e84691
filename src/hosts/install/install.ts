import path from "node:path";
import { PATHS } from "../../context/layout.js";
import { requireContext } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { readText, statOf } from "../../platform/files.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { draftSkeleton, projectToSetUp } from "../../review/init.js";
import { draftWorkflow, WORKFLOW } from "../../verify/workflow.js";
import { ADAPTERS, HOOK_HOSTS, type HookHost, type Host } from "../adapters/index.js";
import { hookCommand } from "../command-lines.js";
import { HOOK_MODES, isOneOf, type HookMode, type HookProfile } from "../names.js";
import {
  hidesOwnRules,
  HOOK_TEMPLATES,
  hostsNamed,
  importsBlock,
  mcpFileOf,
  rulesFile,
  settingsFile,
} from "./files-by-host.js";
import { addHooks, installedCommand, withHooks } from "./hook-settings.js";
import { changeHostFiles } from "./host-files.js";
import { Settings } from "./jsonc.js";
import { draftLoader } from "./loader.js";
import { serverIn, withServer } from "./mcp-settings.js";
import { withRules } from "./rules-block.js";
import { draftSkill, SKILL_PACK } from "./skill.js";

export interface InstallOptions extends WriteOptions {
  /** Names of hosts; `both` is Claude Code and Codex. */
  hosts: string[];
  hooks?: HookProfile;
  mcp?: boolean;
  skill?: boolean;
  /** Add a workflow that verifies the memory on each pull request. */
  ci?: "github";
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
  const commandFor = (event: string): string | undefined =>
    isOneOf(HOOK_MODES, profile)
      ? installedCommand(host, profile)
      : byHand[event] && hookCommand(`${byHand[event]} --profile ${profile}`);
  const template = `${HOOK_TEMPLATES}/${host}-${profile}.json`;
  draft.write(template, addHooks(new Settings("", template), host, commandFor));
  return template;
}

function draftHooks(draft: Draft, host: Host, profile: HookProfile): string[] {
  const { title, extension } = ADAPTERS[host];
  if (extension) return [];
  if (!isOneOf(HOOK_HOSTS, host)) return [`cmap has no hooks for ${title}, which relies on the rules block.`];
  const { settings, hasTemplates, approval } = ADAPTERS[host].hooks;
  const isSetUp = draft.exists(PATHS.map);
  if (!isOneOf(HOOK_MODES, profile)) {
    if (!hasTemplates) return [`${title} takes the modes ${HOOK_MODES.join(", ")}, not ${profile}.`];
    if (!isSetUp) requireContext(draft.root);
    return [`${draftHookTemplate(draft, host, profile)} is a template: copy its hooks into ${settings} to use them.`];
  }
  if (hasTemplates && isSetUp) {
    for (const mode of HOOK_MODES) if (mode !== profile) draft.remove(`${HOOK_TEMPLATES}/${host}-${mode}.json`);
    draftHookTemplate(draft, host, profile);
  }
  settingsFile(draft, host, settings).put((text) => withHooks(text, settings, host, profile));
  return approval ? [approval] : [];
}

function usesLocalCmap(root: string): boolean {
  const listed = readText(path.join(root, "package.json"))?.match(/"cmap-memory"\s*:/);
  return Boolean(listed ?? statOf(path.join(root, "node_modules/.bin/cmap")));
}

function draftServer(draft: Draft, host: Host): string[] {
  const mcp = mcpFileOf(draft, host);
  if (!mcp) return [];
  settingsFile(draft, host, mcp.path).put((text) =>
    withServer(text, mcp, usesLocalCmap(draft.root) ? "local" : "global"),
  );
  return serverIn(draft.read(mcp.path) ?? "", mcp) === "custom"
    ? [`${mcp.path} has its own "cmap" server, which was kept.`]
    : [];
}

/** The edits of {@link install}, for a caller that has more to write in the same transaction. */
function draftInstall(draft: Draft, options: InstallOptions): Pick<Installation, "hosts" | "notes"> {
  const orderOf = (host: Host): number => ADAPTERS[host].rules.order ?? 0;
  const hosts = hostsNamed(options.hosts).toSorted((a, b) => orderOf(a) - orderOf(b));
  const notes = hosts.flatMap((host) => {
    draftRules(draft, host, options.force);
    return [
      ...draftLoader(draft, host, options.hooks),
      ...(options.hooks ? draftHooks(draft, host, options.hooks) : []),
      ...(options.mcp ? draftServer(draft, host) : []),
    ];
  });
  if (options.skill) draftSkill(draft, [SKILL_PACK, ...hosts.map((host) => ADAPTERS[host].skill)]);
  if (options.ci && draftWorkflow(draft, options) === "kept") {
    notes.push(`${WORKFLOW} has been edited, so it was kept; --force replaces it.`);
  }
  return { hosts, notes };
}

/**
 * Wires cmap into hosts through the project's own files: the rules block, and as asked the hooks, the MCP server
 * and the skill. All else in those files stays. If one cannot be parsed, nothing is written.
 */
export async function install(project: Project, options: InstallOptions): Promise<Installation> {
  return changeHostFiles(project, options, (draft) => draftInstall(draft, options));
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
  return changeHostFiles(project, options, async (draft) => {
    if (options.init) await draftSkeleton(draft);
    draft.write(START_HERE, fillTemplate("hosts/start-here.md"));
    return draftInstall(draft, options);
  });
}
