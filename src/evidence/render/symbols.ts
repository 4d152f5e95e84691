import type { FindResult } from "../queries/find.js";
import { page, symbolLine } from "./lines.js";

export function renderFind(result: FindResult): string {
  const hint = result.suggestion ? ` Did you mean "${result.suggestion}"?` : "";
  const lines =
    result.total > 0 ? result.matches.map(symbolLine) : [`No declaration matches "${result.query}".${hint}`];
  return page(result, lines, result.matches.length);
}
