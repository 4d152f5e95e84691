import { isWithin } from "../platform/paths.js";

export const CONTEXT = ".context";

/** Root-relative paths of what lives under `.context/`. */
export const PATHS = {
  brief: ".context/BRIEF.md",
  map: ".context/MAP.md",
  decisionLog: ".context/DECISIONS.md",
  verify: ".context/VERIFY.md",
  policy: ".context/policy.yml",
  modules: ".context/modules",
  decisions: ".context/decisions",
  graph: ".context/graph",
  reviews: ".context/reviews",
  audit: ".context/audit",
  status: ".context/STATUS.md",
  checkpoint: ".context/CHECKPOINT.md",
  checkpoints: ".context/checkpoints",
  logs: ".context/logs",
  ideas: ".context/ideas",
  inbox: ".context/inbox",
  generated: ".context/generated",
  out: ".context/out",
  backups: ".context/backups",
  cache: ".context/cache",
} as const;

export type Trust = "canonical" | "projection" | "review" | "handoff" | "note" | "candidate" | "generated";

const TRUST: [Trust, string[]][] = [
  [
    "canonical",
    [PATHS.modules, PATHS.decisions, PATHS.brief, PATHS.map, PATHS.decisionLog, PATHS.verify, PATHS.policy],
  ],
  ["projection", [PATHS.graph]],
  ["review", [PATHS.reviews, PATHS.audit]],
  ["handoff", [PATHS.status, PATHS.checkpoint, PATHS.checkpoints]],
  ["candidate", [PATHS.inbox, ".context/pending"]],
  ["generated", [PATHS.generated, PATHS.out, PATHS.backups, PATHS.cache, ".context/hooks", ".context/stats"]],
];

/** How far a root-relative path may be trusted; undefined outside `.context/`. Ignores case, as some disks do. */
export function trustOf(path: string): Trust | undefined {
  const lower = path.toLowerCase();
  if (!isWithin(lower, CONTEXT)) return undefined;
  return TRUST.find(([, places]) => places.some((place) => isWithin(lower, place.toLowerCase())))?.[0] ?? "note";
}

/** A time as it appears in file names and ids: `2026-03-01t09-30-00-123z`. */
export function fileTime(time: Date = new Date()): string {
  return time.toISOString().toLowerCase().replace(/[:.]/g, "-");
}

/** A file name made of any text: lower-case letters and digits of any script, joined by `-`. */
export function slugOf(text: string, maxLength = 60): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-");
  return [...words].slice(0, maxLength).join("").replace(/^-|-$/g, "");
}
