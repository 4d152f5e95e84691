import { isProjectWide, type BearingFact } from "../../briefing/finish/facts.js";
import { finish, type Finish } from "../../briefing/finish/finish.js";
import type { TouchedModule } from "../../briefing/finish/report.js";
import { markOf } from "../../briefing/marks.js";
import { isHostFile } from "../../hosts/install/written-paths.js";
import { commandKey } from "../../platform/commands.js";
import { gitPrefix } from "../../platform/git.js";
import { atMost, someOf } from "../../platform/lists.js";
import type { Project } from "../../platform/project.js";
import { print } from "../../platform/stdio.js";
import { clip, plural, visible } from "../../platform/text.js";
import type { Handler, Inputs } from "../handler.js";
import { listed } from "../outcome.js";

type Layout = Inputs["finish"];

function moduleLines({ id, docPath, files, dependents }: TouchedModule, { compact, maxFiles }: Layout): string {
  const head = `${id} (${plural(files.length, "file")}): ${docPath}`;
  if (compact) return head;
  const users = dependents.length > 0 ? [`used by: ${atMost(dependents, 8).join(", ")}`] : [];
  return [head, ...atMost(files, maxFiles), ...users].join("\n");
}

function factLine(fact: BearingFact): string {
  const { kind, id, text, files, origin, doubts } = fact;
  const where = isProjectWide(fact) ? "the whole project" : someOf(files, 2);
  return `${kind} ${id}: ${clip(text, 200)}${markOf(doubts)} (${origin ? `from ${origin}; ` : ""}${where})`;
}

function doubtLine({ grade, path, line, message, fix }: Finish["doubts"][number]): string {
  return `${grade} ${path}:${line}: ${message}\nfix: ${fix}`;
}

function finishText(result: Finish, layout: Layout): string {
  const { changedFiles, modules, verifyCommands, requiredCommands, results, request } = result;
  const unowned = result.unowned.filter((file) => !isHostFile(file));
  const unrun = (commands: string[]): string[] =>
    commands.filter((one) => !results?.some(({ command }) => commandKey(command) === commandKey(one)));
  return [
    changedFiles.length > 0
      ? `${plural(changedFiles.length, "file")} changed, in ${plural(modules.length, "module")}.`
      : result.changesKnown
        ? "No file has changed."
        : "Which files changed is not known.",
    ...listed("Facts that this change put in doubt", atMost(result.doubts.map(doubtLine), 20)),
    ...listed("Check the change against these facts", layout.compact ? [] : atMost(result.facts.map(factLine), 20)),
    ...listed("Check that these docs still hold", modules, (module) => moduleLines(module, layout)),
    ...listed("No module owns", atMost(unowned, layout.maxFiles)),
    ...listed("Checks of these modules (`cmap finish --run` runs them)", unrun(verifyCommands)),
    ...listed(
      "Checks of the whole project",
      unrun(requiredCommands).filter((one) => !verifyCommands.map(commandKey).includes(commandKey(one))),
    ),
    ...listed("Ran", results ?? [], ({ command, passed, exitCode }) =>
      passed ? `passed: ${command}` : `FAILED (${exitCode === null ? "stopped" : `exit ${exitCode}`}): ${command}`,
    ),
    ...(layout.verified ? [`Verified: ${layout.verified}`] : []),
    ...(request
      ? [`Wrote ${request}`, `Complete its patch, then: cmap update --agent --from ${request} --apply-routine`]
      : []),
  ].join("\n");
}

function hintsFor({ results, modules, requiredCommands, pendingCandidates, request }: Finish): string[] {
  const others =
    requiredCommands.length > 0
      ? ". Add --required to run the checks of the whole project."
      : ", and VERIFY.md has no required one.";
  return [
    results?.length === 0 && `Nothing ran: no changed module has a verify command${others}`,
    modules.length > 0 &&
      !request &&
      'Learned something the code does not say? cmap remember "…" --kind trap --file PATH',
    pendingCandidates > 0 && `${plural(pendingCandidates, "candidate")} in the inbox: cmap inbox review`,
  ].filter((hint) => hint !== false);
}

async function render({ root }: Project, result: Finish, layout: Layout): Promise<string> {
  if (layout.format !== "markdown" && layout.format !== "github") return finishText(result, layout);
  const { finishAnnotations, finishMarkdown } = await import("../../briefing/finish/pull-request.js");
  return layout.format === "markdown" ? finishMarkdown(result) : finishAnnotations(result, gitPrefix(root) ?? "");
}

export const finishCommand: Handler<"finish"> = async (project, input) => {
  const links = !!input.links || !["markdown", "github"].includes(input.format);
  const result = await finish(project, { ...input, links, announce: (command) => print(2, `$ ${visible(command)}\n`) });
  const hints = input.compact ? [] : hintsFor(result);
  return { data: result, text: await render(project, result, input), hints, exitCode: result.passed ? 0 : 1 };
};
