// The files that cmap may have written to for a host, each with the way to take its entries out.
import { CONTEXT } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import { badUsage } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import type { McpFile } from "../adapter.js";
import { ADAPTERS, BOTH, HOSTS, type Host } from "../adapters/index.js";
import { isOneOf } from "../names.js";
import { withoutHooks } from "./hook-settings.js";
import { HostFile, ifInside, realName } from "./host-files.js";
import { withoutServer } from "./mcp-settings.js";
import { withoutRules } from "./rules-block.js";

export const HOOK_TEMPLATES = `${CONTEXT}/hooks`;

export function hostsNamed(names: readonly string[]): Host[] {
  return unique(
    names.flatMap((name): Host[] => {
      if (name === "both") return BOTH;
      if (isOneOf(HOSTS, name)) return [name];
      throw badUsage(`"${name}" is not a host.`, `Use: both, ${HOSTS.join(", ")}.`);
    }),
  );
}

export function mcpFilesOf(draft: Draft, host: Host): McpFile[] {
  return [ADAPTERS[host].mcp ?? []]
    .flat()
    .map((mcp) => (mcp.preferredPath && draft.exists(mcp.preferredPath) ? { ...mcp, path: mcp.preferredPath } : mcp));
}

/** A settings file that mentions cmap. Any other is not cmap's to judge. */
export function textAbout(draft: Draft, path: string): string {
  const text = ifInside(() => draft.read(path));
  return text?.includes("cmap") ? text : "";
}

export function rulesFile(draft: Draft, host: Host): HostFile {
  const { path: own, fallback, header } = ADAPTERS[host].rules;
  const name = fallback && !draft.exists(own) && draft.exists(fallback) ? fallback : own;
  return new HostFile(draft, name, (text, path) => {
    const rest = withoutRules(text, path);
    return rest !== text && rest === header?.(path) ? undefined : rest;
  });
}

/** Whether the host's rules file, with this text, takes cmap's block in from the file that it hides. */
export function importsBlock(draft: Draft, host: Host, text: string): boolean {
  const { hides } = ADAPTERS[host].rules;
  return Boolean(hides?.isImportedBy(text) && ifInside(() => new HostFile(draft, hides.path, withoutRules).hasEntries));
}

/** Whether the host's rules file, with this text, keeps it from rules of the project's own. */
export function hidesOwnRules(draft: Draft, host: Host, text: string): boolean {
  const { hides } = ADAPTERS[host].rules;
  if (!hides || hides.isImportedBy(text)) return false;
  return Boolean(withoutRules(ifInside(() => draft.read(hides.path)) ?? "", hides.path)?.trim());
}

/** A host may keep hooks and servers in one file, so every settings file is stripped of both. */
export function settingsFile(draft: Draft, host: Host, name: string): HostFile {
  const mcp = mcpFilesOf(draft, host).find(({ path }) => path === name);
  return new HostFile(draft, name, (text, path) => {
    const rest = mcp ? withoutServer(text, mcp) : text;
    return rest === undefined || path.endsWith(".toml") ? rest : withoutHooks(rest, path, host);
  });
}

/** A file that is cmap's from top to bottom, known by a mark in it. */
export function fileOwnedByCmap(draft: Draft, name: string): HostFile {
  return new HostFile(draft, name, (text) => (text.includes("cmap uninstall") ? undefined : text));
}

function isSharedServerFile(draft: Draft, path: string): boolean {
  return HOSTS.filter((host) => mcpFilesOf(draft, host).some((file) => file.path === path)).length > 1;
}

/** The host's lists of servers: those that another host reads too, or the rest. */
export function serverFiles(draft: Draft, host: Host, { shared }: { shared: boolean }): string[] {
  return mcpFilesOf(draft, host).flatMap(({ path }) => (isSharedServerFile(draft, path) === shared ? path : []));
}

/** The files that are one host's alone, unlike its rules and its skill. */
export function unsharedFiles(draft: Draft, host: Host): HostFile[] {
  const { hooks, extension } = ADAPTERS[host];
  const settings = [hooks?.settings ?? [], serverFiles(draft, host, { shared: false })].flat();
  const files = settings.map((name) => settingsFile(draft, host, name));
  return extension ? [...files, fileOwnedByCmap(draft, extension.path)] : files;
}

/**
 * A rules file that several hosts share stands, by itself, only for the one that has no fallback. A list of servers
 * that they share stands only for a host that imports the rules block.
 */
export function isWired(draft: Draft, host: Host): boolean {
  const { rules, hooks, extension } = ADAPTERS[host];
  const textOf = (path: string): string => ifInside(() => draft.read(path, Infinity)) ?? "";
  const has = (path: string | undefined, mark: RegExp): boolean => path !== undefined && mark.test(textOf(path));
  const hasServer = (shared: boolean): boolean =>
    serverFiles(draft, host, { shared }).some((path) => has(path, /["._]cmap["\]]/));
  return (
    (!rules.fallback && has(rules.path, /^<!-- cmap:start -->/m)) ||
    has(hooks?.settings, /cmap hooks /) ||
    has(extension?.path, /cmap/) ||
    hasServer(false) ||
    (hasServer(true) && importsBlock(draft, host, textOf(rules.path)))
  );
}

/** The files in which cmap stands for the host. They are meant to be committed. */
export function installedFiles(draft: Draft, host: Host): string[] {
  const { rules, skill, hooks, extension } = ADAPTERS[host];
  const servers = mcpFilesOf(draft, host).map(({ path }) => path);
  const names = [rules.path, hooks?.settings, ...servers, extension?.path, `${skill}/SKILL.md`];
  const found = names.flatMap((name) => (name && textAbout(draft, name) ? realName(draft.root, name) : []));
  return unique(found);
}
