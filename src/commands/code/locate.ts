import { locateAcross } from "../../briefing/locate.js";
import type { Located } from "../../evidence/locate.js";
import type { Handler } from "../handler.js";
import { textFrom } from "../text-input.js";

function renderFile({ path, score, module, symbols, tests }: Located["files"][number]): string[] {
  const share = score < 0.005 ? "<1%" : `${Math.round(100 * score)}%`;
  const head = `${share.padStart(4)}  ${path}${module ? ` [${module}]` : ""}${symbols.length > 0 ? `: ${symbols.join(", ")}` : ""}`;
  return tests.length > 0 && score >= 0.05 ? [head, `        tests: ${tests.join(", ")}`] : [head];
}

export const locateCommand: Handler<"code locate"> = async (project, { task, limit }) => {
  const located = await locateAcross(project, textFrom(task), { limit: limit || Infinity });
  const { files, lowConfidence, notes: warnings } = located;
  if (files.length === 0) return { data: located, text: "No file matches this task.", warnings, exitCode: 1 };
  const doubt = lowConfidence ? ["Low confidence: the task's words say little about any file."] : [];
  return { data: located, text: files.flatMap(renderFile).join("\n"), warnings, hints: doubt };
};
