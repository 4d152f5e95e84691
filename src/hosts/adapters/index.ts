import type { ExtensionAdapter, HookAdapter } from "../adapter.js";
import type { Events } from "../hooks/protocol.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import { pi } from "./pi.js";

/** Every host, by the name that `--host` takes. */
export const ADAPTERS = { claude, codex, cursor, gemini, copilot, opencode, pi };

export type Host = keyof typeof ADAPTERS;
export type HookHost = { [Name in Host]: (typeof ADAPTERS)[Name] extends HookAdapter ? Name : never }[Host];

export const HOSTS = Object.keys(ADAPTERS) as Host[];
export const HOOK_HOSTS = HOSTS.filter((host): host is HookHost => ADAPTERS[host].hooks !== undefined);
/** What `--host both` stands for. */
export const BOTH: Host[] = ["codex", "claude"];
/** Whose protocol `--host generic` speaks. */
export const GENERIC: HookHost = "claude";

type ExtensionHost = { [Name in Host]: (typeof ADAPTERS)[Name] extends ExtensionAdapter ? Name : never }[Host];
/** A host whose events cmap answers, through its settings or an extension. */
export type EventHost = HookHost | ExtensionHost;
export const EVENT_HOSTS = HOSTS.filter(
  (host): host is EventHost => !!(ADAPTERS[host].hooks ?? ADAPTERS[host].extension),
);

export function eventsOf(host: EventHost): Events {
  return ADAPTERS[host].hooks ?? ADAPTERS[host as ExtensionHost].extension;
}
