import { searchText } from "../../briefing/search-text.js";
import { search } from "../../briefing/search.js";
import { why } from "../../briefing/why.js";
import type { Handler } from "../handler.js";
import { fittedOutcome } from "../outcome.js";
import { withProgress } from "../progress.js";
import { textFrom } from "../text-input.js";

export const whyCommand: Handler<"why"> = async (project, { files, budget }) => {
  return fittedOutcome(await why(project, files, { budget }), budget);
};

export const searchCommand: Handler<"search"> = async (project, { words, limit }) => {
  const result = await withProgress((onProgress) => search(project, textFrom(words), { limit, onProgress }));
  return { data: result, text: searchText(result) };
};
