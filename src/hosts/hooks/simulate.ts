import path from "node:path";
import { requireContext } from "../../context/read.js";
import { reachesMemory } from "../../platform/checkouts.js";
import { badUsage } from "../../platform/errors.js";
import { projectPath, type Project } from "../../platform/project.js";
import { ADAPTERS, type HookHost } from "../adapters/index.js";
import type { HookMode } from "../names.js";
import { subscriptionOf } from "./protocol.js";
import { respond, type HookCall, type HookResult } from "./respond.js";

export interface Simulation extends Pick<HookCall, "isGeneric"> {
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
  const { host, mode, isGeneric, file, command, pattern, prompt, session = `test-${Date.now()}` } = simulation;
  if (!reachesMemory(project.root)) requireContext(project.root);
  const subscription = subscriptionOf(ADAPTERS[host].hooks, simulation.event);
  if (!subscription) {
    const fix = `Use one of: ${ADAPTERS[host].hooks.subscriptions.map(({ name }) => name).join(", ")}.`;
    throw badUsage(`cmap has no hook for "${simulation.event}" in ${host}.`, fix);
  }
  const name = simulation.tool ?? (command ? "Bash" : pattern ? "Grep" : file && "Edit");
  const paths = file === undefined ? [] : [path.join(project.root, projectPath(project, file))];
  const tool = name ? { name, paths, command, pattern } : undefined;
  return respond(project, { host, mode, isGeneric, subscription, payload: { session, prompt, tool } });
}
