import { propose } from "../adoption/propose.js";
import type { Project } from "../platform/project.js";
import { plural } from "../platform/text.js";
import type { Outcome } from "./command.js";
import { writeOutcome } from "./outcome.js";

export async function proposeCommand(
  project: Project,
  { topics, dryRun }: { topics: string[]; dryRun?: boolean },
): Promise<Outcome> {
  const result = await propose(project, topics, { dryRun });
  return writeOutcome(result, `Filed ${plural(result.filed.length, "candidate")}.`);
}
