// One fact or table row that both branches changed.
import type { FactScope } from "../../context/model.js";
import { isScoped } from "../../context/scope.js";
import { unescapeBlock } from "../../context/syntax/escape.js";
import { factMarkdown, splitScope } from "../../context/syntax/scope-items.js";
import { MODULE_ROW, splitMarker, wordsOf, type Block } from "./outline.js";
import { each, mergeSets, pick, type Three } from "./three-way.js";

/** The base is empty where both branches added it. */
type Texts = Three<string>;

function mergeScopes(texts: Texts): FactScope {
  const scopes = each(texts, (text) => splitScope(splitMarker(text).wording).scope);
  // No scope is the widest one, unless a branch has just narrowed it.
  const isEverywhere =
    (texts.base === "" || isScoped(scopes.base)) && !(isScoped(scopes.ours) && isScoped(scopes.theirs));
  const list = (key: "appliesTo" | "symbols"): string[] =>
    isEverywhere ? [] : mergeSets(each(scopes, (scope) => scope[key]));
  const phrase = (key: "when" | "source"): string | undefined =>
    mergeSets(each(scopes, (scope) => scope[key]?.split("; ") ?? [])).join("; ") || undefined;
  return { appliesTo: list("appliesTo"), symbols: list("symbols"), when: phrase("when"), source: phrase("source") };
}

/** The one new wording with both branches' scopes; undefined if there are two. */
export function mergeFact(texts: Texts): string | undefined {
  const words = each(texts, wordsOf);
  const agreed = pick(words, () => undefined);
  if (agreed === undefined) return undefined;
  const chosen = agreed === words.ours ? texts.ours : texts.theirs;
  const { marker, wording } = splitMarker(chosen);
  const [own, scope] = [splitScope(wording), mergeScopes(texts)];
  if (JSON.stringify(own.scope) === JSON.stringify(scope)) return chosen;
  return factMarkdown(unescapeBlock(own.text), scope, marker);
}

const LIST_COLUMNS = ["paths", "aliases"];

/** Cell by cell; undefined if one has two new texts, unless it is one of the lists in a module's row. */
export function mergeRow(texts: Texts, { key, columns = [] }: Block): string | undefined {
  const rows = each(texts, (text) => text.split(/(?<!\\)\|/).map((cell) => cell.trim()));
  if (rows.ours.length !== rows.theirs.length) return undefined;
  const firstCell = Number(rows.ours[0] === "");
  const cells = rows.ours.map((_, at) => {
    const versions = each(rows, (row) => row[at] ?? "");
    return pick(versions, () => {
      if (!key.startsWith(MODULE_ROW)) return undefined;
      const column = columns[at - firstCell] ?? "";
      // A new module's row only repeats its doc, which keeps both purposes.
      if (column === "purpose" && texts.base === "") return versions.ours;
      if (!LIST_COLUMNS.includes(column)) return undefined;
      return mergeSets(each(versions, (cell) => cell.split(/, */).filter(Boolean))).join(", ");
    });
  });
  return cells.includes(undefined) ? undefined : cells.join(" | ").trim();
}
