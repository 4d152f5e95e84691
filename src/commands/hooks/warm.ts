import { refreshIndexNow } from "../../hosts/hooks/index-worker.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";

export const warmCommand: Handler<"hooks warm"> = async (project) => {
  const files = await refreshIndexNow(project);
  return { data: { files }, text: `The code index holds ${plural(files, "file")}.` };
};
