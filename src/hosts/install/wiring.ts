// The files that cmap may have written to for a host, each with the way to take its entries out.
import { CONTEXT } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import { fillTemplate } from "../../platform/templates.js";
import { PROTOCOLS } from "../hooks/protocol.js";
import { HOOK_HOSTS, isOneOf, type HookHost, type Host } from "../names.js";
import { withoutRules } from "./blocks.js";
import { withoutHooks } from "./hook-settings.js";
import { HostFile } from "./host-files.js";
import { withoutServer } from "./mcp-settings.js";
import { mcpFileOf, PI_LOADER, rulesFileOf } from "./places.js";

export const HOOK_TEMPLATES = `${CONTEXT}/hooks`;

/** What a rules file needs above the block. */
export function rulesHeader(path: string): string {
  return path.endsWith(".mdc") ? fillTemplate("hosts/cursor-header.mdc") : "";
}

export function rulesFile(draft: Draft, host: Host): HostFile {
  return new HostFile(draft, rulesFileOf(draft, host), (text, path) => {
    const rest = withoutRules(text, path);
    return rest !== text && rest === rulesHeader(path) ? undefined : rest;
  });
}

/** Gemini keeps hooks and servers in one file, so every settings file is stripped of both. */
export function settingsFile(draft: Draft, host: Host, name: string): HostFile {
  const mcp = mcpFileOf(draft, host);
  return new HostFile(draft, name, (text, path) => {
    const rest = name === mcp?.path ? withoutServer(text, mcp) : text;
    return rest === undefined || path.endsWith(".toml") ? rest : withoutHooks(rest, path);
  });
}

/** A file that is cmap's from top to bottom, known by a mark in it. */
export function ownFile(draft: Draft, name: string): HostFile {
  return new HostFile(draft, name, (text) => (text.includes("cmap uninstall") ? undefined : text));
}

export function hookFileOf(host: Host): string | undefined {
  return isOneOf<HookHost>(HOOK_HOSTS, host) ? PROTOCOLS[host].settings : undefined;
}

/** The files that are one host's alone, unlike its rules and its skill. */
export function privateFiles(draft: Draft, host: Host): HostFile[] {
  const settings = [hookFileOf(host), mcpFileOf(draft, host)?.path].flatMap((name) => name ?? []);
  const files = settings.map((name) => settingsFile(draft, host, name));
  return host === "pi" ? [...files, ownFile(draft, PI_LOADER)] : files;
}
