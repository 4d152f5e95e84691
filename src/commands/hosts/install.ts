import type { Receipt } from "../../context/writer/transact.js";
import { ADAPTERS, HOOK_HOSTS } from "../../hosts/adapters/index.js";
import {
  bootstrap,
  install,
  renderHooks,
  START_HERE,
  type Installation,
  type InstallOptions,
} from "../../hosts/install/install.js";
import { lacksMergeDriver } from "../../hosts/install/merge-driver.js";
import { rulesBlock } from "../../hosts/install/rules-block.js";
import { checkSkill, exportSkill } from "../../hosts/install/skill.js";
import { uninstall } from "../../hosts/install/uninstall.js";
import { isOneOf } from "../../hosts/names.js";
import { reachesMemory } from "../../platform/checkouts.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Outcome } from "../command.js";
import type { Handler, Inputs } from "../handler.js";
import { listed, writeOutcome } from "../outcome.js";

type InstallFlags = Inputs["bootstrap"];

function optionsOf({ host, hooks, ...flags }: InstallFlags): InstallOptions {
  const needsNoHost = (flags.ci ?? flags.mergeDriver) && !hooks && !flags.mcp && !flags.skill;
  return { ...flags, hosts: host ?? (needsNoHost ? [] : ["both"]), hooks: hooks === true ? "assist" : hooks };
}

const DRIVER = "the merge driver in this clone's git settings";

/** The driver is in no file that a diff could show. */
function withDriver(outcome: Outcome, { dryRun, diff }: Receipt, verb: string): Outcome {
  return dryRun ? { ...outcome, text: `${diff}Would ${verb} ${DRIVER}.` } : outcome;
}

function installOutcome(
  { root }: Project,
  result: Installation,
  { hooks, ci }: InstallFlags,
  done: string[] = [],
): Outcome {
  const { hosts, backup, notes } = result;
  const names = hosts.map((host) => ADAPTERS[host].title).join(", ") || (ci ? "CI" : "git");
  const files = result.changed.filter((file) => done.length === 0 || !isWithin(file, ".context"));
  const added = [...files, ...(result.addedMergeDriver ? [DRIVER] : [])];
  const lines = added.length > 0 ? listed(`Set cmap up for ${names}`, added) : [`cmap is already set up for ${names}.`];
  // Hook settings that changed without --hooks were upgraded.
  const isUpgrade = hosts.some((host) => isOneOf(HOOK_HOSTS, host) && files.includes(ADAPTERS[host].hooks.settings));
  const couldHook = !hooks && !isUpgrade && files.length > 0 && hosts.some((host) => isOneOf(HOOK_HOSTS, host));
  const next = couldHook
    ? "Add --hooks so that agents get the facts without asking, and --mcp for the tools."
    : "Check it with: cmap doctor";
  const text = [...done, ...lines, ...(backup ? [`The files as they were: ${backup}/`] : [])].join("\n");
  const offer =
    files.length > 0 && lacksMergeDriver(root)
      ? ["Add --merge-driver so that git merges .context/ with fewer conflicts."]
      : [];
  const outcome = writeOutcome(result, text, [...notes, ...offer, next]);
  return result.addedMergeDriver ? withDriver(outcome, result, "add") : outcome;
}

export const installCommand: Handler<"install"> = async (project, flags) => {
  if (flags.mode === "print") return { data: { text: rulesBlock() }, text: rulesBlock() };
  const outcome = installOutcome(project, await install(project, optionsOf(flags)), flags);
  return { ...outcome, warnings: reachesMemory(project.root) ? [] : ["There is no .context/ yet. Run: cmap adopt"] };
};

export const bootstrapCommand: Handler<"bootstrap"> = async (project, flags) => {
  const result = await bootstrap(project, optionsOf(flags));
  const made = result.changed.filter((file) => isWithin(file, ".context") && file !== START_HERE);
  const created = made.length > 0 ? [`Wrote ${plural(made.length, "file")} in .context/.`] : [];
  return installOutcome(project, result, flags, [...created, `First steps: ${START_HERE}`]);
};

export const uninstallCommand: Handler<"uninstall"> = async (project, flags) => {
  const result = await uninstall(project, { ...flags, hosts: flags.host });
  const places = [...result.changed, ...(result.removedMergeDriver ? ["this clone's git settings"] : [])];
  const outcome = writeOutcome(result, listed("Removed cmap from", places).join("\n") || "There is nothing to remove.");
  return result.removedMergeDriver ? withDriver(outcome, result, "remove") : outcome;
};

export const skillExportCommand: Handler<"skill export"> = async (project, flags) => {
  if (!flags.check) {
    const result = await exportSkill(project, flags);
    return writeOutcome(result, listed("Exported the skill", result.changed).join("\n") || "The skill is up to date.");
  }
  const stale = checkSkill(project, flags);
  const data = { upToDate: stale.length === 0, stale };
  if (data.upToDate) return { data, text: "The skill is up to date." };
  const text = listed("The skill is missing or stale", stale).join("\n");
  return { data, text, hints: ["Run this command without --check."], exitCode: 1 };
};

export const renderCommand: Handler<"hooks render"> = async (project, flags) => {
  const result = await renderHooks(project, flags);
  const text = result.changed.length > 0 ? `Wrote ${result.path}` : `${result.path} is up to date.`;
  const { title, hooks } = ADAPTERS[flags.host];
  const unread = `${title} does not read that file. To use the hooks: cmap install --host ${flags.host} --hooks ${flags.mode}`;
  return { ...writeOutcome(result, text), warnings: flags.out === undefined && hooks.renderedFile ? [unread] : [] };
};
