import { ADAPTERS } from "../../hosts/adapters/index.js";
import { renderHooks } from "../../hosts/install/install.js";
import type { Handler } from "../handler.js";
import { writeOutcome } from "../outcome.js";

export const renderCommand: Handler<"hooks render"> = async (project, flags) => {
  const result = await renderHooks(project, flags);
  const text = result.changed.length > 0 ? `Wrote ${result.path}` : `${result.path} is up to date.`;
  const { title, hooks } = ADAPTERS[flags.host];
  const unread = `${title} does not read that file. To use the hooks: cmap install --host ${flags.host} --hooks ${flags.mode}`;
  return { ...writeOutcome(result, text), warnings: flags.out === undefined && hooks.renderedFile ? [unread] : [] };
};
