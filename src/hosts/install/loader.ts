// The file through which a host loads cmap as code. It holds the hooks' mode.
import type { Draft } from "../../context/writer/draft.js";
import { fillTemplate } from "../../platform/templates.js";
import { ADAPTERS, type Host } from "../adapters/index.js";
import { HOOK_MODES, isOneOf, modesOnlyNote, type HookMode, type HookProfile } from "../names.js";
import { fileOwnedByCmap } from "./files-by-host.js";

export function loaderText(host: Host, mode?: HookMode): string {
  return fillTemplate("hosts/loader.mjs", { host, mode: mode ?? "off" });
}

export function loaderMode(text = ""): HookMode | undefined {
  const mode = /\bhooks: ["'](\w+)["']/.exec(text)?.[1];
  return isOneOf(HOOK_MODES, mode) ? mode : undefined;
}

/** Writes the loader of a host that has one, and gives notes for the user. With no profile, the mode stays as it is. */
export function draftLoader(draft: Draft, host: Host, profile?: HookProfile): string[] {
  const { title, extension } = ADAPTERS[host];
  if (!extension) return [];
  const isMode = isOneOf(HOOK_MODES, profile);
  const notes = profile && !isMode ? [modesOnlyNote(title, profile)] : [];
  const mode = isMode ? profile : loaderMode(draft.read(extension.path));
  if (!mode && !extension.hasTools) return notes;
  fileOwnedByCmap(draft, extension.path).put(() => loaderText(host, mode));
  return extension.approval ? [...notes, extension.approval] : notes;
}
