import { adopt, ADOPTION, propose, type Proposed } from "../../adoption/propose.js";
import { reconcile } from "../../adoption/reconcile/reconcile.js";
import { firstPath, headline, NEXT_STEPS } from "../../adoption/summary.js";
import { skippedWarnings, badUsage } from "../../platform/errors.js";
import { groupBy, sortedBy } from "../../platform/order.js";
import { isTerminal } from "../../platform/stdio.js";
import { clip, plural } from "../../platform/text.js";
import { projectToSetUp, setUpWarnings } from "../../review/init.js";
import type { Handler } from "../handler.js";
import { candidateLines } from "../inbox/render.js";
import { writeOutcome } from "../outcome.js";
import { withProgress } from "../progress.js";

function columns(rows: string[][]): string[] {
  const width = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, at) => cell.padEnd(width(at))).join("  ")}`.trimEnd());
}

function tally({ filed, pending, moreFacts }: Proposed, verb = "Filed"): string {
  if (filed.length === 0)
    return `Nothing new to propose.${pending > 0 ? ` The inbox holds ${plural(pending, "candidate")}.` : ""}`;
  const kinds = [...groupBy(filed, ({ kind }) => kind)].map(([kind, { length }]) => `${length} ${kind}`);
  const more = moreFacts > 0 ? ` \`cmap propose facts\` has ${plural(moreFacts, "more fact")}.` : "";
  return `${verb} ${plural(filed.length, "candidate")}: ${kinds.join(", ")}.${more}`;
}

export const proposeCommand: Handler<"propose"> = async (project, { topics, refresh, dryRun, agent, module }) => {
  if (agent && topics.length > 0) throw badUsage("--agent takes no topics.", "Run: cmap propose --agent");
  if (module && !agent) throw badUsage("--module works only with --agent.", "Run: cmap propose --agent --module ID");
  if (agent) {
    const request = await (await import("../../adoption/agent-request.js")).agentRequest(project, { modules: module });
    // Without a terminal, the reader is the agent.
    const hints = isTerminal(1) ? ["Give this to your agent, or ask it to run this command."] : [];
    return { data: request, text: request.text, hints };
  }
  const result = await withProgress((onProgress) => propose(project, { topics, refresh, dryRun, onProgress }));
  const rows = sortedBy(result.filed, ({ module = "" }) => module).map(({ module = "", kind, summary }) => [
    module,
    kind,
    clip(summary, 80),
  ]);
  const text = [...columns(rows), tally(result, dryRun ? "Would file" : "Filed")].join("\n");
  const orAll = result.filed.some(({ needsReading }) => needsReading) ? "" : ", or `cmap inbox accept --all`";
  const next = result.pending > 0 && !dryRun ? [`Next: \`cmap inbox review\`${orAll}.`] : [];
  return { data: result, text, hints: next };
};

export const adoptCommand: Handler<"adopt"> = async (project, { here, dryRun }) => {
  const target = projectToSetUp(project, { here });
  const warnings = setUpWarnings(target);
  const result = await withProgress((onProgress) => adopt(target, { dryRun, onProgress }));
  const rows = result.modules
    .filter(({ proposed }) => proposed)
    .map(({ id, paths, sourceFiles }) => [
      id,
      sourceFiles > 0 ? plural(sourceFiles, "file") : "tests",
      firstPath(paths),
    ]);
  const isNew = result.filed.length > 0;
  const lines = [
    headline(result),
    ...(isNew ? columns(rows) : []),
    "",
    tally(result) + (isNew ? ` None is a fact until you accept it.\nThis summary is in ${ADOPTION}.` : ""),
    ...(result.pending > 0 ? ["", "Next:", ...columns(NEXT_STEPS)] : []),
  ];
  const narrow =
    here || target.root === project.root ? [] : [`Only this folder was adopted, not all of ${project.root}.`];
  return { ...writeOutcome(result, lines.join("\n")), warnings: [...narrow, ...warnings] };
};

export const reconcileCommand: Handler<"reconcile"> = async (project, input) => {
  const { diff, ...result } = await reconcile(project, input);
  const { sources, filed, unfiled, leftOut, notProposed, problems, dryRun } = result;
  if (sources.length === 0 && input.from !== undefined)
    return { data: result, text: `Found no file to read at ${input.from}.`, hints: ["Check the path."] };
  if (sources.length === 0)
    return { data: result, text: "Found no file to read.", hints: ["Name a file or folder with --from."] };
  const repeats =
    unfiled.length > 0
      ? ` Left out ${unfiled.length} that are already in the docs or the inbox, or were rejected.`
      : "";
  const head = `${dryRun ? "Would file" : "Filed"} ${plural(filed.length, "candidate")} from ${plural(sources.length, "file")}.${repeats}`;
  const unread = leftOut > 0 ? [`${leftOut} more were not read. Name fewer files with --from.`] : [];
  const warnings = [...skippedWarnings(problems), ...unread];
  const hints = diff ? ["Dry run: nothing was written. Pass --write-inbox."] : [];
  const withheld = notProposed.map(({ path, line, reason }) => `  ${path}:${line}: ${reason}`);
  const lines = [head, ...candidateLines(filed), ...(withheld.length > 0 ? ["Not proposed:", ...withheld] : [])];
  return { data: result, text: lines.join("\n"), warnings, hints };
};
