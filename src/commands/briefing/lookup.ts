import { searchText, whyText } from "../../briefing/render.js";
import { search } from "../../briefing/search.js";
import { why } from "../../briefing/why.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";
import { warned } from "../outcome.js";
import { textFrom } from "../text-input.js";

export async function whyCommand(project: Project, { files }: { files: string[] }): Promise<Outcome> {
  const result = await why(project, files);
  return { data: result, text: whyText(result), notes: warned(result.warnings) };
}

export async function searchCommand(
  project: Project,
  { words, limit }: { words: string[]; limit: number },
): Promise<Outcome> {
  const result = await search(project, textFrom(words), { limit });
  return { data: result, text: searchText(result), notes: warned(result.warnings) };
}
