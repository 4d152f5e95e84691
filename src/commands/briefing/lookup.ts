import { searchText, whyText } from "../../briefing/render.js";
import { search } from "../../briefing/search.js";
import { why } from "../../briefing/why.js";
import type { Handler } from "../handler.js";
import { textFrom } from "../text-input.js";

export const whyCommand: Handler<"why"> = async (project, { files }) => {
  const result = await why(project, files);
  return { data: result, text: whyText(result) };
};

export const searchCommand: Handler<"search"> = async (project, { words, limit }) => {
  const result = await search(project, textFrom(words), { limit });
  return { data: result, text: searchText(result) };
};
