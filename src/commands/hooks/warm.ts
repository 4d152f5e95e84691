import { warmIndex } from "../../hosts/hooks/warmer.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Outcome } from "../command.js";

export async function warmCommand(project: Project): Promise<Outcome> {
  const files = await warmIndex(project);
  return { data: { files }, text: `The code index holds ${plural(files, "file")}.` };
}
