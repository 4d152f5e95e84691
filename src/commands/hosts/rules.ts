import { exportRules } from "../../hosts/rule-export/export.js";
import type { Handler } from "../handler.js";
import { writeOutcome, listed } from "../outcome.js";

export const rulesExportCommand: Handler<"rules export"> = async (project, { host, links, check, dryRun }) => {
  const result = await exportRules(project, { host, links, dryRun: check || dryRun });
  const { changed, files } = result;
  const current = files.length > 0 ? "The exported rules are up to date." : "There is no reviewed fact to export.";
  if (!check)
    return writeOutcome(
      result,
      listed("Exported the rules, by writing or removing", changed).join("\n") || current,
      changed.length > 0 ? ["Commit these files."] : [],
    );
  const data = { ...result, upToDate: changed.length === 0, stale: changed };
  if (data.upToDate) return { data, text: current };
  return {
    data,
    text: listed("The exported rules are missing or stale", changed).join("\n"),
    hints: ["Run this command without --check."],
    exitCode: 1,
  };
};
