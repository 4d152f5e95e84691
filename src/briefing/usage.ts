import { PATHS } from "../context/layout.js";
import { readStore, strictPolicy } from "../context/read.js";
import type { Route } from "../graph/route.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { clip } from "../platform/text.js";

type Counts = Record<string, number>;

interface Usage {
  total?: number;
  by_source?: Counts;
  modules?: Counts;
  context_modules?: Counts;
  recent?: unknown[];
}

export const USAGE_FILE = `${PATHS.generated}/stats/route-usage.json`;
const RECENT = 20;

function counted(counts: Counts | undefined, keys: string[]): Counts {
  const tally = new Map(Object.entries(counts ?? {}));
  for (const key of keys) tally.set(key, (Number(tally.get(key)) || 0) + 1);
  return Object.fromEntries(tally);
}

function parseUsage(text: string): Usage {
  try {
    return (JSON.parse(text) as Usage | null) ?? {};
  } catch {
    // Counters that cannot be read start again.
    return {};
  }
}

/** The text of the counters with one more route in it. */
export function withRoute(text: string, route: Route, source: string): string {
  const at = new Date().toISOString();
  const modules = route.modules.map(({ id }) => id);
  const around = route.contextModules.map(({ id }) => id);
  const entry = { at, source, task: clip(redact(route.task), 300), modules, context_modules: around };
  const old = parseUsage(text);
  const usage = {
    version: 1,
    updated_at: at,
    total: (Number(old.total) || 0) + 1,
    by_source: counted(old.by_source, [source]),
    modules: counted(old.modules, modules),
    context_modules: counted(old.context_modules, around),
    recent: [entry, ...(Array.isArray(old.recent) ? old.recent : [])].slice(0, RECENT),
  };
  return `${JSON.stringify(usage, null, 2)}\n`;
}

export async function countsUsage(root: string): Promise<boolean> {
  return !!strictPolicy(await readStore(root)).auto_apply["stats.update"];
}

/** Counts a route under `generated/`. Gives false where the policy turns `stats.update` off. */
export async function recordRouteUsage({ root }: Project, route: Route, source = "route"): Promise<boolean> {
  if (!(await countsUsage(root))) return false;
  const { transact } = await import("../context/writer/transact.js");
  await transact(root, {}, (draft) => draft.update(USAGE_FILE, (text) => withRoute(text, route, source)));
  return true;
}
