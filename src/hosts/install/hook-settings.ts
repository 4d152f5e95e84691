import { isDeepStrictEqual } from "node:util";
import { ADAPTERS, type HookHost, type Host } from "../adapters/index.js";
import { hookArguments } from "../command-lines.js";
import { type Lines, LINE_KEYS } from "../hooks/protocol.js";
import { HOOK_MODES, isOneOf, type HookMode } from "../names.js";
import { Settings } from "./jsonc.js";

interface Entry extends Lines {
  matcher?: string;
  hooks?: Entry[];
}

/** One of cmap's hooks in a settings file. */
export interface InstalledHook {
  event: string;
  matcher?: string;
  /** What follows `cmap hooks`. */
  args: string;
  /** A key that holds a line of the user's own is undefined here. */
  lines: Lines;
  mode: HookMode;
  /** Where its lines stand. */
  handler: (string | number)[];
  /** What to remove with it. */
  location: (string | number)[];
}

export function ingestArguments(host: HookHost, mode: HookMode): string {
  return `ingest --host ${host} --mode ${mode}`;
}

function ownLines(handler: Entry | null): Lines {
  const keys = [...LINE_KEYS.posix, ...LINE_KEYS.windows].filter((key) => handler?.[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, hookArguments(handler?.[key]) && handler?.[key]]));
}

/** Adds a hook for each event that has arguments for `cmap hooks`, by the host's name for the event. */
export function addHooks(
  settings: Settings,
  host: HookHost,
  argumentsFor: (event: string) => string | undefined,
): string {
  const protocol = ADAPTERS[host].hooks;
  for (const [key, value] of Object.entries(protocol.preamble ?? {})) {
    if (settings.get([key]) === undefined) settings.add([key], value);
  }
  for (const { name, matcher } of protocol.subscriptions) {
    const args = argumentsFor(name);
    if (args) settings.add(["hooks", name, -1], protocol.entry(protocol.lines(args), matcher));
  }
  return settings.text;
}

export function installedHooks(settings: Settings): InstalledHook[] {
  const listed = (value: unknown): (Entry | null)[] => (Array.isArray(value) ? (value as Entry[]) : []);
  return Object.entries(settings.get(["hooks"]) ?? {}).flatMap(([event, entries]) =>
    listed(entries).flatMap((entry, at) => {
      const handlers = entry?.hooks ? listed(entry.hooks) : [entry];
      return handlers.flatMap((handler, inner) => {
        const args = hookArguments(handler?.bash ?? handler?.command);
        if (!args) return [];
        const mode = /--mode (\w+)/.exec(args)?.[1];
        const group = ["hooks", event, at];
        const own = entry?.hooks ? [...group, "hooks", inner] : group;
        // A group goes with its last handler.
        const place = { handler: own, location: handlers.length > 1 ? own : group };
        const lines = ownLines(handler);
        return [
          { event, matcher: entry?.matcher, args, lines, mode: isOneOf(HOOK_MODES, mode) ? mode : "assist", ...place },
        ];
      });
    }),
  );
}

/** Whether these hooks take the events that this version would, whatever their lines. */
export function takeAllEvents(hooks: InstalledHook[], host: HookHost, mode: HookMode): boolean {
  const args = ingestArguments(host, mode);
  const wanted = ADAPTERS[host].hooks.subscriptions.map(({ name, matcher }) => [name, matcher, args].join());
  const found = hooks.map((hook) => [hook.event, hook.matcher, hook.args].join());
  return isDeepStrictEqual(found.sort(), wanted.sort());
}

/** Whether these are the hooks that this version would install. A timeout that the user changed does not count. */
function areCurrent(hooks: InstalledHook[], host: HookHost, mode: HookMode): boolean {
  return takeAllEvents(hooks, host, mode) && !hooks.some((hook) => hasOldLine(hook, host));
}

/** The lines that this version would write in place of an earlier one's, or beside it. */
function newLines({ lines, args }: InstalledHook, host: HookHost): [key: keyof Lines, line: string][] {
  const wanted = Object.entries(ADAPTERS[host].hooks.lines(args)) as [keyof Lines, string][];
  return wanted.filter(([key, line]) => !(key in lines) || (lines[key] ?? line) !== line);
}

export function hasOldLine(hook: InstalledHook, host: HookHost): boolean {
  return newLines(hook, host).length > 0;
}

/** The text with each old line renewed. Events, modes and timeouts stay as the user has them. */
export function withNewLines(text: string, path: string, host: HookHost): string {
  const settings = new Settings(text, path);
  for (const hook of installedHooks(settings)) {
    for (const [key, line] of newLines(hook, host)) {
      if (key in hook.lines) settings.replace([...hook.handler, key], line);
      else settings.add([...hook.handler, key], line);
    }
  }
  return settings.text;
}

function removeHooks(settings: Settings): void {
  for (let [hook] = installedHooks(settings); hook; [hook] = installedHooks(settings)) settings.remove(hook.location);
}

export function withHooks(text: string, path: string, host: HookHost, mode: HookMode): string {
  const settings = new Settings(text, path);
  if (areCurrent(installedHooks(settings), host, mode)) return text;
  removeHooks(settings);
  return addHooks(settings, host, () => ingestArguments(host, mode));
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
