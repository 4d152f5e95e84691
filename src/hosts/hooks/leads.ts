// Keeps what an agent's work has taught as a lead, and asks the agent to word it.
import { codeSpan } from "../../context/syntax/escape.js";
import { pathsIn, tailsOf } from "../../graph/rank-paths.js";
import { LEADS, LOCAL_ARCHIVE } from "../../inbox/files.js";
import type { Lead } from "../../inbox/lead.js";
import { listFolder, statOf } from "../../platform/files.js";
import { unique } from "../../platform/order.js";
import { leavesRoot } from "../../platform/paths.js";
import { hasContext } from "../../platform/project.js";
import { shellQuote } from "../../platform/text.js";
import type { HookRun } from "./assist.js";
import type { FailedRun } from "./command-runs.js";
import { speaksOfWholeProject } from "./corrections.js";
import { replaceGenerated } from "./generated-files.js";

const MOST_FILES = 3;
/** Past this many, nobody is reading them. */
const MOST_LEADS = 100;

/** Gives its id, unless it is known or has had a verdict. */
async function keep({ project: { root }, session, afterwards }: HookRun, lead: Lead): Promise<string | undefined> {
  if (session.isReadOnly || !hasContext(root)) return undefined;
  const { leadCandidate } = await import("../../inbox/lead.js");
  const { candidateText } = await import("../../inbox/format.js");
  const candidate = leadCandidate(lead);
  const { id, path, summary } = candidate;
  const waiting = listFolder(`${root}/${LEADS}`);
  const seen = [...waiting, ...listFolder(`${root}/${LOCAL_ARCHIVE}`)];
  if (waiting.length >= MOST_LEADS || seen.some((name) => name.endsWith(`${id}.json`))) return undefined;
  afterwards(() => {
    replaceGenerated(root, path, candidateText(candidate));
    session.addLine("leads", `${id} ${summary}`);
  });
  return id;
}

function rememberCall(id: string, { kind, files, isLocal }: Lead): string {
  const scope = isLocal ? files.map((file) => ` --file ${shellQuote(file)}`).join("") : "";
  return codeSpan(`cmap remember "…" --kind ${kind}${scope} --lead ${id}`);
}

/** The files that the words name, or else those that the agent touched last. */
function filesInPlay({ project: { root }, session }: HookRun, words: string): string[] {
  const [edited, read] = [session.files("edited"), session.files("read")];
  const named = pathsIn(words).flatMap(
    (typed) =>
      [...edited, ...read].find((file) => tailsOf(file).includes(typed)) ??
      (!leavesRoot(typed) && statOf(`${root}/${typed}`) ? typed : []),
  );
  return unique([named, edited, read.slice(0, 1)].find((files) => files.length > 0) ?? []).slice(0, MOST_FILES);
}

/** `words` are the user's own. */
export async function noteCorrection(run: HookRun, words: string): Promise<string | undefined> {
  const files = filesInPlay(run, words);
  const task = run.session.note("task");
  const circumstances = task ? [`Said during the task: ${task}`] : [];
  const lead: Lead = { kind: "constraint", text: words, files, isLocal: !speaksOfWholeProject(words), circumstances };
  const id = await keep(run, lead);
  return (
    id &&
    `cmap: the user may have just stated a lasting rule, and their words are kept outside git. If it holds beyond this task, the team wants it as one sentence with its reason: ${rememberCall(id, lead)}\n`
  );
}

/** A command has passed after these failures. */
export async function noteRecovery(run: HookRun, command: string, failures: FailedRun[]): Promise<string | undefined> {
  const [first] = failures;
  const isFresh = (file: string): boolean =>
    (statOf(`${run.project.root}/${file}`)?.mtimeMs ?? Infinity) >= (first?.at ?? 0);
  const files = run.session.files("edited").filter(isFresh).slice(0, MOST_FILES);
  const failed = `${codeSpan(first?.command ?? command)} failed ${failures.length} times`;
  const passed = first?.command === command ? "passed" : `passed as ${codeSpan(command)}`;
  const error = failures.findLast((one) => one.error)?.error;
  const text = `${failed}${error ? ` (${error})` : ""}, then ${passed}${files.length > 0 ? ` after edits to ${files.join(", ")}` : ""}.`;
  const lead: Lead = { kind: "trap", text, files, isLocal: true, circumstances: [] };
  const id = await keep(run, lead);
  return (
    id &&
    `cmap: ${failed} before it passed. If the cause would trip up the next person too, and was no slip in this change, the team wants it as one sentence: ${rememberCall(id, lead)}\n`
  );
}
