import { GENERIC, type HookHost } from "../../hosts/adapters/index.js";
import { ingest } from "../../hosts/hooks/ingest.js";
import { simulateHook, startSession, stopSession } from "../../hosts/hooks/simulate.js";
import { doubtText } from "../../hosts/hooks/stop.js";
import { describe } from "../../platform/errors.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";

function hostOf({ host }: { host: HookHost | "generic" }): HookHost {
  return host === "generic" ? GENERIC : host;
}

export const ingestCommand: Handler<"hooks ingest"> = async (project, flags) => {
  const { output, failures, exitCode } = await ingest(project, { ...flags, host: hostOf(flags) });
  const data = exitCode === 0 ? (JSON.parse(output || "{}") as object) : { error: failures[0] };
  return { data, text: output, warnings: failures.map(describe), isHostReply: true, exitCode };
};

export const testCommand: Handler<"hooks test"> = async (project, flags) => {
  const { reply, output, failures } = await simulateHook(project, { ...flags, host: hostOf(flags) });
  const { verdict, context, message } = reply;
  const decision = verdict && `Decision: ${verdict.decision === "deny" ? "block" : "ask the user"}\n${verdict.reason}`;
  const text =
    [decision, context, message].filter(Boolean).join("\n") || `${flags.event}: logged, with nothing to add.`;
  return {
    data: { event: flags.event, ...reply, output: JSON.parse(output || "{}") as object, failures },
    text,
    warnings: failures.map(describe),
    exitCode: verdict?.decision === "deny" ? 1 : 0,
  };
};

export const sessionStartCommand: Handler<"hooks session-start"> = async (project, { profile }) => {
  const reminder = 'This project keeps its memory in .context/MAP.md and beside it. Before a task: cmap brief "<task>"';
  const opening = await startSession(project, profile);
  const text = profile === "observe" ? "" : [reminder, opening].filter(Boolean).join("\n\n");
  return { data: { profile, text }, text };
};

export const stopCommand: Handler<"hooks stop"> = async (project, flags) => {
  const result = await stopSession(project, flags);
  const modules = result.changes.map(({ module, files }) => `${module}: ${files.join(", ")}`);
  const lines = [
    ...listed(result.recorded ? "Recorded evidence for" : "Changed modules", modules),
    ...listed("No module owns", result.unowned),
    doubtText(result.doubts),
    "Before leaving: `cmap finish`; `cmap remember` for what was learned; `cmap checkpoint write` if work is left.",
  ];
  return { data: result, text: flags.profile === "observe" ? "Logged." : lines.filter(Boolean).join("\n") };
};
