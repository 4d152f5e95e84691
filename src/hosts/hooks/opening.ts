import { fitKeeping, type Block } from "../../briefing/budget.js";
import { checkpointBlocks } from "../../briefing/checkpoint-blocks.js";
import { factBlocks } from "../../briefing/facts/fact-blocks.js";
import { factIndexOf, recall } from "../../briefing/facts/recall.js";
import type { IsLoaded } from "../../briefing/facts/select.js";
import type { Context } from "../../context/model.js";
import { codeSpan, listItem } from "../../context/syntax/escape.js";
import { readHandoff } from "../../handoff/read.js";
import { LEADS, pendingAround } from "../../inbox/files.js";
import { cmapIn } from "../../memories/command.js";
import { readJoined } from "../../memories/read.js";
import { statOf } from "../../platform/files.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { plural, clip } from "../../platform/text.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";
import type { Session } from "./session.js";
import { OPENED } from "./told.js";

const BUDGET = 1200;
const MOST_FILES = 15;
const MOST_LEADS = 5;
const KEEP = { doubted: 2.5, specific: 3, module: () => 3, project: 3.5, nearby: 3.5 };

function block(heading: string, text: string, priority: number): Block {
  return { heading, text, priority, name: heading.replace("## ", "").toLowerCase() };
}

/** Those that still wait. A summary drops a correction as readily as anything else. */
function leadLines({ root }: Project, session?: Session): string {
  const leads = (session?.lines("leads") ?? []).map((line) => /^(\S+) (.*)/.exec(line) ?? []);
  const waiting = leads.filter(([, id]) => statOf(`${root}/${LEADS}/${id}.json`)).slice(-MOST_LEADS);
  return waiting.map(([, id, words = ""]) => listItem(`${JSON.stringify(clip(words, 240))} (${id})`)).join("\n");
}

function inboxLine({ root }: Project, { others, isSideBySide }: Context): string {
  const waiting = pendingAround(root, others);
  if (waiting.length === 0) return "";
  const folders = isSideBySide ? unique(waiting.map((file) => file.slice(0, file.indexOf("/")))) : ["."];
  const commands = folders.map((folder) => codeSpan(`${cmapIn(folder)} inbox list`));
  return `${plural(waiting.length, "candidate")} waiting for a person's review: ${someOf(commands)}`;
}

/** What an agent needs before any task; empty if there is nothing. `compacted` is from {@link saveWork}. */
export async function openingText(
  project: Project,
  session?: Session,
  compacted?: string,
  isLoaded?: IsLoaded,
): Promise<string> {
  const store = await readJoined(project.root);
  const { context } = store;
  const handoff = await readHandoff(project);
  const unread = context.problems.length + context.badEncodings.length + handoff.warnings.length;
  const unchecked = await isFirstIndexPending(project.root);
  const recalled = await recall(
    project,
    context,
    await factIndexOf(project.root, store),
    { projectFacts: true, isLoaded },
    { check: unchecked ? "none" : "watched" },
  );
  const facts = factBlocks(recalled.facts, { heading: "", moduleHeading: String, keep: KEEP });
  const blocks = [
    ...checkpointBlocks(handoff, 1, 5),
    block("## Before compaction (saved by a hook, unreviewed)", compacted ?? "", 2),
    block("## Leads from this session (unreviewed: quoted, and not yet facts)", leadLines(project, session), 2),
    ...facts,
    block("## Note", unchecked && facts.length > 0 ? UNCHECKED : "", 0),
    block("## Inbox", inboxLine(project, context), 0),
    block(
      "## Warning",
      unread ? `${plural(unread, "doc")} cannot be read, so facts may be missing: \`cmap verify\`` : "",
      0,
    ),
    ...(context.missingLinks ?? []).map(({ message }) => block("## Warning", message, 0)),
  ].filter(({ text }) => text);
  const { text, kept } = fitKeeping("# Project memory (cmap)", blocks, BUDGET);
  session?.claim([OPENED, ...kept.flatMap(({ key }) => key ?? [])]);
  return blocks.length > 0 ? text : "";
}

/** Keeps the last task and the files touched, which a summary tends to lose. */
export function saveWork(session: Session): void {
  const edited = session.files("edited");
  const named = (files: string[]): string => someOf(files.map(codeSpan), MOST_FILES);
  const fields = {
    "Last task": session.note("task"),
    Edited: named(edited),
    Read: named(session.files("read").filter((file) => !edited.includes(file))),
  };
  const text = Object.entries(fields)
    .flatMap(([label, value]) => (value ? [listItem(`${label}: ${value}`)] : []))
    .join("\n");
  session.setNote("compacted", text);
}
