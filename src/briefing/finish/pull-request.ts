// A change's facts for the people who review it.
import { isScoped } from "../../context/scope.js";
import { listItem, codeSpan } from "../../context/syntax/escape.js";
import { atMost, someOf } from "../../platform/lists.js";
import { groupBy } from "../../platform/order.js";
import { redact } from "../../platform/redact.js";
import { oneLine, plural } from "../../platform/text.js";
import { annotation, githubAnnotations } from "../../verify/ci-formats.js";
import type { ListedFact } from "../facts/model.js";
import { markOf } from "../marks.js";
import { isProjectWide, type BearingFact } from "./facts.js";
import type { Finish } from "./finish.js";

/** A job summary takes 1 MB, and a reader far less. */
const MOST_FACTS = 200;
const MOST_FILES = 3;

function factText(fact: ListedFact & Partial<BearingFact>): string {
  return `${fact.kind}: ${oneLine(fact.text)}${fact.when ? ` (when ${fact.when})` : ""}`;
}

function item(fact: ListedFact & Partial<BearingFact>, place: string): string {
  return `${listItem(factText(fact))}${markOf(fact.doubts ?? [])} (${[place, codeSpan(`${fact.path}:${fact.line}`)].filter(Boolean).join("; ")})`;
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[heading, "", ...atMost(lines, MOST_FACTS)].join("\n")] : [];
}

const filesOf = ({ files }: BearingFact): string => someOf(files.map(codeSpan), MOST_FILES);

function changeItem(fact: ListedFact): string {
  const places = isScoped(fact) ? [...fact.symbols, ...fact.appliesTo] : fact.modules;
  return item(fact, someOf(places.map(codeSpan), MOST_FILES));
}

export function finishMarkdown({ changedFiles, facts, doubts, factChanges, results = [] }: Finish): string {
  const doubted = facts.filter((fact) => fact.doubts.length > 0);
  const others = doubts.filter((one) => !doubted.some(({ id, path }) => id === one.fact && path === one.path));
  const sound = facts.filter((fact) => fact.doubts.length === 0);
  const byFiles = groupBy(sound.slice(0, MOST_FACTS), (fact) =>
    isProjectWide(fact) ? "The whole project" : filesOf(fact),
  );
  const cut = sound.length - MOST_FACTS;
  const parts = [
    "# cmap: the facts on this change",
    `${plural(changedFiles.length, "file")} changed, with ${plural(facts.length, "fact")} to check them against.`,
    ...section("## In doubt", [
      ...doubted.map((fact) => item(fact, filesOf(fact))),
      ...others.map(
        ({ grade, message, path, line }) =>
          `${listItem(`${grade}: ${oneLine(message)}`)} (${codeSpan(`${path}:${line}`)})`,
      ),
    ]),
    ...[...byFiles].flatMap(([files, some]) =>
      section(
        `## ${files}`,
        some.map((fact) => item(fact, "")),
      ),
    ),
    ...(cut > 0 ? [`${cut} more are in \`cmap finish --json\`.`] : []),
    ...section("## Facts that this branch adds", factChanges?.added.map(changeItem) ?? []),
    ...section("## Facts that this branch removes", factChanges?.removed.map(changeItem) ?? []),
    ...section(
      "## Checks",
      results.map(({ command, passed }) => `- ${codeSpan(command)} ${passed ? "passed" : "FAILED"}`),
    ),
  ];
  return redact(parts.join("\n\n"));
}

/** Each fact beside its file. `prefix` leads from the repository's root to the project's. */
export function finishAnnotations({ facts, doubts, factChanges }: Finish, prefix: string): string {
  const beside = facts.slice(0, MOST_FACTS).flatMap((fact) => {
    const isOwn = fact.relevance === "scoped" || fact.relevance === "named";
    const files = isProjectWide(fact) ? [undefined] : fact.files.slice(0, isOwn ? MOST_FILES : 1);
    const [level, title] = [fact.doubts.length > 0 ? "warning" : "notice", `cmap: ${fact.kind} ${fact.id}`];
    return files.map((file) =>
      annotation(level, { file: file && prefix + file, title }, factText(fact) + markOf(fact.doubts)),
    );
  });
  const changes = (["added", "removed"] as const).flatMap((what) =>
    (factChanges?.[what] ?? []).slice(0, MOST_FACTS).map((fact) => {
      const fields = {
        file: prefix + fact.path,
        line: what === "added" ? fact.line : undefined,
        title: `cmap: fact ${what}`,
      };
      return annotation("notice", fields, factText(fact));
    }),
  );
  const lines = [...githubAnnotations({ issues: doubts }, prefix), ...beside, ...changes];
  return redact([...lines, `${plural(facts.length, "fact")} on this change.`].join("\n"));
}
