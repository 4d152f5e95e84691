import { CmapError } from "../platform/errors.js";
import type { Project } from "../platform/project.js";
import { isRecord } from "../platform/record.js";
import { readJsonValues } from "./json-input.js";

/** Whole percentages of the rows. */
export interface Rates {
  tasks: number;
  /** The first module is expected. */
  top1: number;
  /** One of the first three is. */
  top3: number;
  /** All expected context modules came, among the `contextTasks` rows that list some; 0 if none does. */
  context: number;
  contextTasks: number;
  /** One of the first three is in `bad_modules`. */
  bad: number;
  badTasks: number;
}

export interface Gates {
  minTop1?: number;
  minTop3?: number;
  minContext?: number;
  /** Default: the baseline's, or 0, which allows no bad hit however many rows there are. */
  maxBad?: number;
}

export type Baseline = Pick<Rates, "top1" | "top3"> & Partial<Rates> & { missed: string[] | undefined };

const NAMES = { top1: "top-1", top3: "top-3", context: "context" } as const;

export function readBaseline(project: Project, file: string): Baseline {
  const [{ value, line } = { value: undefined, line: 1 }] = readJsonValues(project, file);
  const saved = isRecord(value) ? value : {};
  const numberAt = (key: keyof Rates): number | undefined => (typeof saved[key] === "number" ? saved[key] : undefined);
  const [top1, top3] = [numberAt("top1"), numberAt("top3")];
  const garbled = ["context", "bad"].some((key) => typeof (saved[key] ?? 0) !== "number");
  if (top1 === undefined || top3 === undefined || garbled) {
    const fix = `Save one with: cmap benchmark route --json > ${file}`;
    throw new CmapError({ code: "bad-baseline", message: "This is not a benchmark's result.", path: file, line, fix });
  }
  const missed = Array.isArray(saved.misses)
    ? saved.misses.filter(isRecord).map((miss) => String(miss.task))
    : undefined;
  const figures = (["context", "bad", "badTasks", "tasks"] as const).map((key) => [key, numberAt(key)] as const);
  return { top1, top3, ...Object.fromEntries(figures), missed };
}

/** A sentence for each gate that the rates do not pass. */
export function failuresOf(rates: Rates, gates: Gates, baseline?: Baseline): string[] {
  const failures: string[] = [];
  const floors = [
    ["top1", gates.minTop1],
    ["top3", gates.minTop3],
    ["context", gates.minContext],
  ] as const;
  for (const [key, floor] of floors) {
    if (key === "context" && floor !== undefined && rates.contextTasks === 0)
      failures.push('--min-context needs a row with "expected_context_modules".');
    else if (rates[key] < (floor ?? 0)) failures.push(`${NAMES[key]} is ${rates[key]}%, under --min-${key} ${floor}.`);
    const before = baseline?.[key] ?? 0;
    if (rates[key] < Math.round(before)) failures.push(`${NAMES[key]} dropped from ${before}% to ${rates[key]}%.`);
  }
  // A baseline's few bad hits may round to 0%, and are still allowed.
  const maxBad = gates.maxBad ?? baseline?.bad ?? 0;
  const allowedHits = gates.maxBad === undefined ? (baseline?.badTasks ?? 0) : 0;
  if (maxBad === 0 ? rates.badTasks > allowedHits : rates.bad > maxBad) {
    failures.push(`bad is ${rates.bad}% (${rates.badTasks} of ${rates.tasks}), over the ${maxBad}% allowed.`);
  } else if (rates.bad > (baseline?.bad ?? 100)) failures.push(`bad rose from ${baseline?.bad}% to ${rates.bad}%.`);
  return failures;
}
