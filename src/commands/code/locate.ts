import { locateAcross } from "../../briefing/locate.js";
import type { Located } from "../../evidence/locate.js";
import { whatToRead } from "../../evidence/render/likely.js";
import type { Handler } from "../handler.js";
import { withProgress } from "../progress.js";
import { textFrom } from "../text-input.js";

function renderFile(file: Located["files"][number], { declarations }: Located): string[] {
  const { path, score, module, tests } = file;
  const names = whatToRead(file, declarations);
  const share = score < 0.005 ? "<1%" : score >= 0.995 ? ">99%" : `${Math.round(100 * score)}%`;
  const head = `${share.padStart(4)}  ${path}${module ? ` [${module}]` : ""}${names && `: ${names}`}`;
  return tests.length > 0 && score >= 0.05 ? [head, `        tests: ${tests.join(", ")}`] : [head];
}

export const locateCommand: Handler<"code locate"> = async (project, { task, limit }) => {
  const located = await withProgress(
    (onProgress) => locateAcross(project, textFrom(task), { limit: limit || Infinity, onProgress }),
    { logged: true },
  );
  const { files, lowConfidence, notes: warnings } = located;
  if (files.length === 0) return { data: located, text: "No file matches this task.", warnings, exitCode: 1 };
  const doubt = lowConfidence ? ["Low confidence: the task's words say little about any file."] : [];
  return { data: located, text: files.flatMap((file) => renderFile(file, located)).join("\n"), warnings, hints: doubt };
};
