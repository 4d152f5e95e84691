import { GENERIC, type HookHost } from "../../hosts/adapters/index.js";
import { ingest } from "../../hosts/hooks/ingest.js";
import { simulateHook } from "../../hosts/hooks/simulate.js";
import { describe } from "../../platform/errors.js";
import type { Handler } from "../handler.js";

function hostOf({ host }: { host: HookHost | "generic" }): { host: HookHost; isGeneric: boolean } {
  return host === "generic" ? { host: GENERIC, isGeneric: true } : { host, isGeneric: false };
}

export const ingestCommand: Handler<"hooks ingest"> = async (project, flags) => {
  const { output, failures, exitCode } = await ingest(project, { ...flags, ...hostOf(flags) });
  const data = exitCode === 0 ? (JSON.parse(output || "{}") as object) : { error: failures[0] };
  return { data, text: output, warnings: failures.map(describe), isHostReply: true, exitCode };
};

export const testCommand: Handler<"hooks test"> = async (project, flags) => {
  const { reply, output, failures } = await simulateHook(project, { ...flags, ...hostOf(flags) });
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
