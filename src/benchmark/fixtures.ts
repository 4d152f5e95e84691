import { requireModule } from "../context/lookup.js";
import type { Context } from "../context/model.js";
import { buildOwnership } from "../graph/ownership.js";
import { attempt, CmapError, describe } from "../platform/errors.js";
import { checkTask } from "../platform/limits.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { isRecord } from "../platform/record.js";
import { didYouMean } from "../platform/suggest.js";
import { readJsonValues } from "./json-input.js";

export interface Fixture {
  line: number;
  task: string;
  /** Empty only where the row names files that no module owns. */
  expected: string[];
  bad: string[];
  context: string[];
}

const KEYS = ["task", "expected_modules", "expected_files", "bad_modules", "expected_context_modules"];
const EXAMPLE = 'A row looks like: {"task": "users cannot sign in", "expected_modules": ["auth"]}';

function bare(key: string): string {
  return key.toLowerCase().replace(/[^a-z]/g, "");
}

function badRow(message: string): CmapError {
  return new CmapError({ code: "bad-fixture", message, fix: EXAMPLE });
}

function listOf(row: Map<string, unknown>, key: string): string[] {
  const value = row.get(bare(key)) ?? [];
  const items: unknown[] = Array.isArray(value) ? value : typeof value === "string" ? value.split(",") : [value];
  if (items.some((item) => typeof item !== "string" && typeof item !== "number"))
    throw badRow(`"${key}" must be a list of names.`);
  return unique(items.map((item) => String(item).trim())).filter(Boolean);
}

/** The rows of a fixture file, checked against the map. Nothing in it that is wrong can pass. */
export function readFixtures(
  project: Project,
  file: string,
  context: Context,
): { fixtures: Fixture[]; warnings: string[] } {
  const ownership = buildOwnership(context.modules);
  const warnings: string[] = [];
  const keysSeen = new Set(KEYS.map(bare));

  function toFixture(value: unknown, line: number): Fixture {
    const warn = (message: string): void => void warnings.push(describe({ code: "", message, path: file, line }));
    if (!isRecord(value)) throw badRow("This row is not a JSON object.");
    const row = new Map(Object.entries(value).map(([key, item]) => [bare(key), item]));
    for (const key of Object.keys(value).filter((each) => !keysSeen.has(bare(each)))) {
      keysSeen.add(bare(key));
      if (/expect|module|bad/i.test(key)) warn(`"${key}" is not checked.${didYouMean(key, KEYS)}`);
    }
    const task = row.get("task");
    if (typeof task !== "string") throw badRow('This row has no "task" text.');
    checkTask(task);
    const modulesAt = (key: string): string[] => unique(listOf(row, key).map((id) => requireModule(context, id).id));
    const named = modulesAt("expected_modules");
    const files = listOf(row, "expected_files");
    if (named.length + files.length === 0)
      throw badRow('This row has neither "expected_modules" nor "expected_files".');
    const expected = named.length > 0 ? named : unique(files.flatMap((path) => ownership.ownersOf(path)));
    if (expected.length === 0) warn(`No module owns ${files.join(" or ")}, so this row is a miss.`);
    return { line, task, expected, bad: modulesAt("bad_modules"), context: modulesAt("expected_context_modules") };
  }

  const fixtures = readJsonValues(project, file).map(({ value, line }) => {
    const fixture = attempt(() => toFixture(value, line));
    if (!(fixture instanceof CmapError)) return fixture;
    throw fixture.path ? fixture : new CmapError({ ...fixture.toJSON(), path: file, line });
  });
  if (fixtures.length > 0) return { fixtures, warnings };
  throw new CmapError({ code: "no-fixtures", message: "This file holds no tasks.", path: file, line: 1, fix: EXAMPLE });
}
