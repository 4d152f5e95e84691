// The files that cmap may have written to for a host, each with the way to take its entries out.
import { CONTEXT } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import { badUsage } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import type { McpFile } from "../adapter.js";
import { ADAPTERS, BOTH, HOSTS, type Host } from "../adapters/index.js";
import { isOneOf } from "../names.js";
import { withoutHooks } from "./hook-settings.js";
import { HostFile, ifInside } from "./host-files.js";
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

export function mcpFileOf(draft: Draft, host: Host): McpFile | undefined {
  const { mcp } = ADAPTERS[host];
  return mcp?.preferredPath && draft.exists(mcp.preferredPath) ? { ...mcp, path: mcp.preferredPath } : mcp;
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
  const mcp = mcpFileOf(draft, host);
  return new HostFile(draft, name, (text, path) => {
    const rest = name === mcp?.path ? withoutServer(text, mcp) : text;
    return rest === undefined || path.endsWith(".toml") ? rest : withoutHooks(rest, path, host);
  });
}

/** A file that is cmap's from top to bottom, known by a mark in it. */
export function fileOwnedByCmap(draft: Draft, name: string): HostFile {
  return new HostFile(draft, name, (text) => (text.includes("cmap uninstall") ? undefined : text));
}

/** The files that are one host's alone, unlike its rules and its skill. */
export function unsharedFiles(draft: Draft, host: Host): HostFile[] {
  const { hooks, extension } = ADAPTERS[host];
  const settings = [hooks?.settings, mcpFileOf(draft, host)?.path].flatMap((name) => name ?? []);
  const files = settings.map((name) => settingsFile(draft, host, name));
  return extension ? [...files, fileOwnedByCmap(draft, extension.path)] : files;
}
