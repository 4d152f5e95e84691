import { isDeepStrictEqual } from "node:util";
import { ADAPTERS, type HookHost, type Host } from "../adapters/index.js";
import { hookArguments, hookCommand } from "../command-lines.js";
import { HOOK_MODES, isOneOf, type HookMode } from "../names.js";
import { Settings } from "./jsonc.js";

interface Entry {
  matcher?: string;
  command?: string;
  hooks?: Entry[];
}

/** One of cmap's hooks in a settings file. */
export interface InstalledHook {
  event: string;
  matcher?: string;
  command: string;
  mode: HookMode;
  location: (string | number)[];
}

export function installedCommand(host: HookHost, mode: HookMode): string {
  return hookCommand(`ingest --host ${host} --mode ${mode}`);
}

/** Adds a hook for each event that has a command, by the host's name for the event. */
export function addHooks(
  settings: Settings,
  host: HookHost,
  commandFor: (event: string) => string | undefined,
): string {
  const protocol = ADAPTERS[host].hooks;
  for (const [key, value] of Object.entries(protocol.preamble ?? {})) {
    if (settings.get([key]) === undefined) settings.add([key], value);
  }
  for (const { name, matcher } of protocol.subscriptions) {
    const command = commandFor(name);
    if (command) settings.add(["hooks", name, -1], protocol.entry(command, matcher));
  }
  return settings.text;
}

export function installedHooks(settings: Settings): InstalledHook[] {
  const listed = (value: unknown): (Entry | null)[] => (Array.isArray(value) ? (value as Entry[]) : []);
  return Object.entries(settings.get(["hooks"]) ?? {}).flatMap(([event, entries]) =>
    listed(entries).flatMap((entry, at) => {
      const handlers = entry?.hooks ? listed(entry.hooks) : [entry];
      return handlers.flatMap((handler, inner) => {
        const args = hookArguments(handler?.command);
        if (!args) return [];
        const mode = /--mode (\w+)/.exec(args)?.[1];
        // A group goes with its last handler.
        const location = handlers.length > 1 ? ["hooks", event, at, "hooks", inner] : ["hooks", event, at];
        const { command = "" } = handler ?? {};
        return [
          { event, matcher: entry?.matcher, command, mode: isOneOf(HOOK_MODES, mode) ? mode : "assist", location },
        ];
      });
    }),
  );
}

/** Whether these are the hooks that this version would install. A timeout that the user changed does not count. */
export function areCurrent(hooks: InstalledHook[], host: HookHost, mode: HookMode): boolean {
  const command = installedCommand(host, mode);
  const wanted = ADAPTERS[host].hooks.subscriptions.map(({ name, matcher }) => [name, matcher, command].join());
  return isDeepStrictEqual(hooks.map((hook) => [hook.event, hook.matcher, hook.command].join()).sort(), wanted.sort());
}

function removeHooks(settings: Settings): void {
  for (let [hook] = installedHooks(settings); hook; [hook] = installedHooks(settings)) settings.remove(hook.location);
}

export function withHooks(text: string, path: string, host: HookHost, mode: HookMode): string {
  const settings = new Settings(text, path);
  if (areCurrent(installedHooks(settings), host, mode)) return text;
  removeHooks(settings);
  return addHooks(settings, host, () => installedCommand(host, mode));
}

/** The text without cmap's hooks; undefined if they were all that it held. */
export function withoutHooks(text: string, path: string, host: Host): string | undefined {
  const settings = new Settings(text, path);
  if (installedHooks(settings).length === 0) return text;
  removeHooks(settings);
  const inside = (json: string): string => json.trim().slice(1, -1).trim();
  const preamble = JSON.stringify(ADAPTERS[host].hooks?.preamble ?? {}, null, 2);
  return inside(settings.text) === inside(preamble) ? undefined : settings.remainder;
}
