// A linter's ban as relations between modules where it is one, and else as a constraint.
import { codeSpan } from "../../context/syntax/escape.js";
import { buildOwnership, covers, type Territory } from "../../graph/ownership.js";
import { originsOf } from "../../languages/import-graph.js";
import { groupBy, unique } from "../../platform/order.js";
import { lineAt, oneLine } from "../../platform/text.js";
import { withoutWildcard, type Ban } from "./bans/ban.js";
import { findBans } from "./bans/find.js";
import type { Lesson } from "./lesson.js";
import type { Sources } from "./sources.js";

export interface ForbiddenImport extends Pick<Lesson, "quotes" | "score"> {
  module: string;
  targets: string[];
}

const MOST_NAMED = 6;

const isIn = (patterns: string[], path: string): boolean => patterns.some((pattern) => covers(pattern, path));
const spans = (names: string[]): string => names.map(codeSpan).join(", ");

function quotesOf({ textOf }: Sources, { path, message, banned }: Ban): Lesson["quotes"] {
  const text = textOf(path);
  // Quotes inside a message are escaped in the file.
  const at = [message?.split(/["'\\\n]/, 1)[0], ...banned]
    .map((words) => (words ? text.indexOf(words) : -1))
    .find((offset) => offset >= 0);
  if (at === undefined) return [];
  const line = lineAt(text, at);
  return [{ source: `${path}:${line}`, text: text.split("\n")[line - 1]?.trim() ?? "" }];
}

function constraintOf(sources: Sources, ban: Ban): Lesson[] {
  const { path, from, except, banned, names, allowsTypes } = ban;
  const message = oneLine(ban.message ?? "");
  // What `..` means depends on the file that imports it.
  const named =
    ban.to.length > 0 && banned.every((name) => name.startsWith("."))
      ? ban.to
      : banned.filter((name) => !name.startsWith("."));
  if (named.length === 0 || (named.length > MOST_NAMED && !message)) return [];
  const what = `${names ? `${spans(names)} from ` : ""}${spans(named.slice(0, MOST_NAMED))}${named.length > MOST_NAMED ? " and more" : ""}`;
  const spared = except.filter((pattern) => !/test|spec/.test(pattern));
  const rule = `Lint forbids importing ${what}${allowsTypes ? ", types aside" : ""}${spared.length > 0 ? `, except in ${spans(spared)}` : ""}`;
  const isToldWhole =
    !names && spared.length === 0 && named.every((name) => message.includes(name)) && /\bimport/i.test(message);
  const text = isToldWhole ? message : message ? `${rule}: ${message}` : `${rule}.`;
  return [
    {
      kind: "constraint",
      origin: "lint",
      text,
      appliesTo: from,
      source: path,
      quotes: quotesOf(sources, ban),
      score: message ? 0.86 : 0.7,
    },
  ];
}

export async function draftImportBans(
  sources: Sources,
  modules: readonly Territory[],
): Promise<{ lessons: Lesson[]; relations: ForbiddenImport[] }> {
  const { index } = sources;
  const bans = await findBans(sources);
  const { ownerOf } = buildOwnership(modules);
  const code = bans.length > 0 ? [...sources.paths].filter(index.roles.isNonTestCode) : [];
  const filesOf = groupBy(code, ownerOf);

  /** The modules whose product is just these files; none if the files are more, or less. */
  function modulesMadeOf(isHeld: (path: string) => boolean): string[] {
    const owners = unique(code.filter(isHeld).map(ownerOf));
    const isWhole = (id: string | undefined): id is string =>
      id !== undefined && (filesOf.get(id) ?? []).filter(index.roles.isProduct).every(isHeld);
    return owners.every(isWhole) ? owners : [];
  }

  function imports(module: string, targets: string[]): boolean {
    return (filesOf.get(module) ?? [])
      .flatMap((path) => index.files.get(path)?.imports ?? [])
      .flatMap((item) => [...item.paths, ...originsOf(index, item).map(({ path }) => path)])
      .some((path) => targets.includes(ownerOf(path) ?? ""));
  }

  function relationsOf(ban: Ban): ForbiddenImport[] {
    // A relation forbids types too, and speaks only of the project's own code.
    if (ban.allowsTypes || ban.from.length === 0 || ban.to.length < unique(ban.banned.map(withoutWildcard)).length)
      return [];
    const holders = modulesMadeOf((path) => isIn(ban.from, path) && !isIn(ban.except, path));
    const targets = modulesMadeOf((path) => isIn(ban.to, path));
    if (targets.length === 0 || holders.some((module) => targets.includes(module) || imports(module, targets)))
      return [];
    return holders.map((module) => ({ module, targets, quotes: quotesOf(sources, ban), score: 0.9 }));
  }

  const drafts = bans.map((ban) => ({ ban, relations: relationsOf(ban) }));
  return {
    lessons: drafts.flatMap(({ ban, relations }) => (relations.length > 0 ? [] : constraintOf(sources, ban))),
    relations: drafts.flatMap(({ relations }) => relations),
  };
}
