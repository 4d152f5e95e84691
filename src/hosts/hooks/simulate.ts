import path from "node:path";
import { requireContext } from "../../context/read.js";
import { doubts } from "../../drift/doubts.js";
import type { Doubt } from "../../drift/model.js";
import { CmapError } from "../../platform/errors.js";
import { changedFiles } from "../../platform/git.js";
import { projectPath, type Project } from "../../platform/project.js";
import { ADAPTERS, type HookHost } from "../adapters/index.js";
import { HOOK_MODES, isOneOf, type HookMode, type HookProfile } from "../names.js";
import { logEvent } from "./log.js";
import { openingText } from "./opening.js";
import { subscriptionOf } from "./protocol.js";
import { respond, type HookResult } from "./respond.js";
import { changesByModule, recordChanges, type ModuleChange } from "./stop.js";

export interface Simulation {
  event: string;
  host: HookHost;
  mode: HookMode;
  tool?: string;
  file?: string;
  command?: string;
  pattern?: string;
  prompt?: string;
  /** By default a new one, so that nothing counts as already told. */
  session?: string;
}

/** Runs a hook on an event made from these fields, as the host would. It logs and records as the real one does. */
export async function simulateHook(project: Project, simulation: Simulation): Promise<HookResult> {
  const { host, mode, file, command, pattern, prompt, session = `test-${Date.now()}` } = simulation;
  requireContext(project.root);
  const subscription = subscriptionOf(ADAPTERS[host].hooks, simulation.event);
  if (!subscription) {
    const fix = `Use one of: ${ADAPTERS[host].hooks.subscriptions.map(({ name }) => name).join(", ")}.`;
    throw new CmapError({ code: "bad-usage", message: `cmap has no hook for "${simulation.event}" in ${host}.`, fix });
  }
  const name = simulation.tool ?? (command ? "Bash" : pattern ? "Grep" : file && "Edit");
  const paths = file === undefined ? [] : [path.join(project.root, projectPath(project, file))];
  const tool = name ? { name, paths, command, pattern } : undefined;
  return respond(project, { host, mode, subscription, payload: { session, prompt, tool } });
}

/** The opening of a session as plain text, for a host that is wired by hand. */
export async function startSession(project: Project, profile: HookProfile): Promise<string> {
  requireContext(project.root);
  if (isOneOf(HOOK_MODES, profile)) logEvent(project.root, { event: "SessionStart", mode: profile });
  return profile === "observe" ? "" : openingText(project);
}

/** The end of a session by hand: which modules changed, with evidence recorded in assist and strict. */
export async function stopSession(
  project: Project,
  { profile, changed, summary }: { profile: HookProfile; changed?: string[]; summary?: string },
): Promise<{ changes: ModuleChange[]; unowned: string[]; recorded: boolean; doubts: Doubt[] }> {
  const { root } = project;
  requireContext(root);
  const files = changed?.map((file) => projectPath(project, file)) ?? changedFiles(root) ?? [];
  const changes = await changesByModule(root, files);
  if (isOneOf(HOOK_MODES, profile)) logEvent(root, { event: "Stop", mode: profile, summary, writes: files });
  const recorded = ["assist", "strict"].includes(profile) && (await recordChanges(project, changes, { summary }));
  const owned = new Set(changes.flatMap((change) => change.files));
  return {
    changes,
    unowned: files.filter((file) => !owned.has(file)),
    recorded,
    doubts: await doubts(project, { files }),
  };
}
