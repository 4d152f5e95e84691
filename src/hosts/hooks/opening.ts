import { projectFactBlocks } from "../../briefing/blocks.js";
import { fit, type Block } from "../../briefing/budget.js";
import { checkpointBlocks } from "../../briefing/checkpoint-blocks.js";
import { readContext } from "../../context/read.js";
import { codeSpan, listItem } from "../../context/syntax/escape.js";
import { doubts } from "../../drift/doubts.js";
import { readHandoff } from "../../handoff/read.js";
import { pendingFiles } from "../../inbox/files.js";
import { docWarnings } from "../../platform/errors.js";
import { someOf } from "../../platform/lists.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";
import type { Session } from "./session.js";

const BUDGET = 1200;
const MOST_FILES = 15;

function block(heading: string, text: string, priority: number): Block {
  return { heading, text, priority, name: heading.replace("## ", "").toLowerCase() };
}

/** What an agent needs before any task; empty if there is nothing. `compacted` is from {@link saveWork}. */
export async function openingText(project: Project, compacted?: string): Promise<string> {
  const context = await readContext(project.root);
  const handoff = await readHandoff(project);
  const waiting = pendingFiles(project.root).length;
  const unread = docWarnings(context).length + handoff.warnings.length;
  const unchecked = await isFirstIndexPending(project.root);
  const facts = projectFactBlocks(context, 3, unchecked ? [] : await doubts(project, { modules: [] }));
  const blocks = [
    ...checkpointBlocks(handoff, 1, 4),
    block("## Before compaction (saved by a hook, unreviewed)", compacted ?? "", 2),
    ...facts,
    block("## Note", unchecked && facts.length > 0 ? UNCHECKED : "", 0),
    block(
      "## Inbox",
      waiting ? `${plural(waiting, "candidate")} waiting for a person's review: \`cmap inbox list\`` : "",
      0,
    ),
    block(
      "## Warning",
      unread ? `${plural(unread, "doc")} cannot be read, so facts may be missing: \`cmap verify\`` : "",
      0,
    ),
  ].filter(({ text }) => text);
  return blocks.length > 0 ? fit("# Project memory (cmap)", blocks, BUDGET).text : "";
}

/** Keeps the last task and the files touched, which a summary tends to lose. */
export function saveWork(session: Session): string {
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
  return text;
}
