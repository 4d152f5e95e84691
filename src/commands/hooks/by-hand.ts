// A session's start and end as plain text, for a host that is wired by hand.
import { requireContext } from "../../context/read.js";
import { doubts as findDoubts } from "../../drift/doubts.js";
import { logEvent } from "../../hosts/hooks/log.js";
import { openingText } from "../../hosts/hooks/opening.js";
import { changesByModule, doubtText, recordChanges } from "../../hosts/hooks/stop.js";
import { isHostFile } from "../../hosts/install/written-paths.js";
import { HOOK_MODES, isOneOf } from "../../hosts/names.js";
import { changedFiles } from "../../platform/git.js";
import { projectPath } from "../../platform/project.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";

export const sessionStartCommand: Handler<"hooks session-start"> = async (project, { profile }) => {
  requireContext(project.root);
  if (isOneOf(HOOK_MODES, profile)) logEvent(project.root, { event: "SessionStart", mode: profile });
  const reminder = 'This project keeps its memory in .context/MAP.md and beside it. Before a task: cmap brief "<task>"';
  const text = profile === "observe" ? "" : [reminder, await openingText(project)].filter(Boolean).join("\n\n");
  return { data: { profile, text }, text };
};

export const stopCommand: Handler<"hooks stop"> = async (project, { profile, changed, summary }) => {
  const { root } = project;
  requireContext(root);
  const files = changed?.map((file) => projectPath(project, file)) ?? changedFiles(root) ?? [];
  const changes = await changesByModule(root, files);
  if (isOneOf(HOOK_MODES, profile)) logEvent(root, { event: "Stop", mode: profile, summary, writes: files });
  const recorded = ["assist", "strict"].includes(profile) && (await recordChanges(project, changes, { summary }));
  const owned = new Set(changes.flatMap((change) => change.files));
  const unowned = files.filter((file) => !owned.has(file));
  const doubts = await findDoubts(project, { files });
  const modules = changes.map((change) => `${change.module}: ${change.files.join(", ")}`);
  const lines = [
    ...listed(recorded ? "Recorded evidence for" : "Changed modules", modules),
    ...listed(
      "No module owns",
      unowned.filter((file) => !isHostFile(file)),
    ),
    doubtText(doubts),
    "Before leaving: `cmap finish`; `cmap remember` for what was learned; `cmap checkpoint write` if work is left.",
  ];
  const text = profile === "observe" ? "Logged." : lines.filter(Boolean).join("\n");
  return { data: { changes, unowned, recorded, doubts }, text };
};
