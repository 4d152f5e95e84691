import { qualifiedName } from "../../languages/model.js";
import type { LikelyDeclaration } from "../locate/declarations.js";

const MOST_NAMES = 4;

/** What to read in a file: its likely declarations with their lines or, without any, the symbols that fit the task. */
export function whatToRead(
  { path, symbols }: { path: string; symbols: string[] },
  declarations: LikelyDeclaration[] = [],
): string {
  const own = declarations.filter((each) => each.path === path);
  const placed = own.map(
    (each) => `${qualifiedName(each)}:${each.line}${each.endLine > each.line ? `-${each.endLine}` : ""}`,
  );
  return (placed.length > 0 ? placed : symbols).slice(0, MOST_NAMES).join(", ");
}
