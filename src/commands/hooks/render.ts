import { renderHooks } from "../../hosts/install/install.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";

export const renderCommand: Handler<"hooks render"> = async (project, flags) => {
  const result = await renderHooks(project, flags);
  const text = result.changed.length > 0 ? `Wrote ${result.path}` : `${result.path} is up to date.`;
  const unread = `Claude Code does not read that file. To use the hooks: cmap install --host claude --hooks ${flags.mode}`;
  return writeOutcome(result, text, flags.out === undefined && flags.host === "claude" ? [unread] : []);
};
