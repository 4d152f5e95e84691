import type { FindResult } from "../queries/find.js";
import { listPage, symbolLine } from "./lines.js";

export function renderFind(result: FindResult): string {
  const hint = result.suggestion ? ` Did you mean "${result.suggestion}"?` : "";
  return listPage(result, result.matches.map(symbolLine), `No declaration matches "${result.query}".${hint}`);
}
