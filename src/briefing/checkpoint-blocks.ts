import { listItem } from "../context/syntax/escape.js";
import type { Checkpoint } from "../handoff/model.js";
import { isFromOtherBranch, type Handoff } from "../handoff/read.js";
import type { Head } from "../platform/git.js";
import { someOf } from "../platform/lists.js";
import type { Block } from "./budget.js";

const MOST_MENTIONS = 3;

/** Says that a checkpoint exists, without its content: it belongs to other work. */
function mention(checkpoint: Checkpoint, head: Head): string {
  const origin = isFromOtherBranch(checkpoint, head) ? ` from branch ${checkpoint.branch}` : "";
  const flag = checkpoint.name ? ` --name ${checkpoint.name}` : "";
  return `- An open checkpoint${origin} is not shown: \`cmap checkpoint read${flag}\``;
}

/** The open checkpoint. The task and next step get `priority`; the details are the first to go. */
export function checkpointBlocks(
  { current, others, head }: Handoff,
  priority: number,
  detailPriority: number,
): Block[] {
  const heading = `## Checkpoint${current?.updatedAt ? ` (${current.updatedAt.slice(0, 10)})` : ""}`;
  const items = (fields: Record<string, string | undefined>): string =>
    Object.entries(fields)
      .flatMap(([label, text]) => (text ? [listItem(`${label}: ${text}`)] : []))
      .join("\n");
  const { task, next, doNotRedo, hypothesis, verified, failed, files = [] } = current ?? ({} as Partial<Checkpoint>);
  const mentions = others.slice(0, MOST_MENTIONS).map((other) => mention(other, head));
  if (others.length > mentions.length)
    mentions.push(`- ${others.length - mentions.length} more in .context/checkpoints/`);
  const details = { Hypothesis: hypothesis, Files: someOf(files), Verified: verified, "Failed or pending": failed };
  return [
    { heading, text: items({ Task: task, Next: next, "Do not redo": doNotRedo }), name: "the checkpoint", priority },
    { heading, text: items(details), name: "checkpoint details", priority: detailPriority, detail: true },
    { heading, text: mentions.join("\n"), name: "other checkpoints", priority: detailPriority },
  ].filter(({ text }) => text);
}
