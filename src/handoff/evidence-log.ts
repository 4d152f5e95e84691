// Generated evidence: what was run or seen. It supports a review, and is never a fact.
import { fileTime, PATHS } from "../context/layout.js";
import { requireModule } from "../context/lookup.js";
import type { Policy } from "../context/policy.js";
import { readStore, requireContext, strictPolicy } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { transact, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { badUsage, noSuchFile, type Diagnostic } from "../platform/errors.js";
import { sortedBy } from "../platform/order.js";
import { projectPath, type Project } from "../platform/project.js";
import { tryJson } from "../platform/record.js";
import { clip } from "../platform/text.js";

const EVIDENCE = `${PATHS.generated}/evidence`;

export interface NewEvidence {
  /** Absent for evidence about the whole project. */
  moduleId?: string;
  source: string;
  task?: string;
  summary: string;
  files?: string[];
  commands?: string[];
  confidence?: number;
  /** Of the command, where cmap ran it. */
  exitCode?: number;
}

export interface EvidenceEntry extends NewEvidence {
  version: 1;
  id: string;
  createdAt: string;
  files: string[];
  canonical: false;
}

/** Logs are bounded by their number of entries, not by the size of a doc. */
const LARGEST_LOG = 64 * 1024 * 1024;

export function evidenceLogOf(moduleId?: string): string {
  return moduleId === undefined ? `${EVIDENCE}/verification.jsonl` : `${EVIDENCE}/modules/${moduleId}.jsonl`;
}

/** Adds a line to a JSONL log, and keeps the newest `most`, though always this one. */
export function appendBounded(draft: Draft, log: string, entry: object, most: number): void {
  const earlier = (draft.read(log, LARGEST_LOG) ?? "").split("\n").filter((line) => line.trim());
  draft.write(log, `${[...earlier, JSON.stringify(entry)].slice(-Math.max(1, most)).join("\n")}\n`);
}

/** Appends an entry, with secrets redacted, and keeps as many of the newest as the policy says. */
export function draftEvidence(draft: Draft, policy: Policy, evidence: NewEvidence): EvidenceEntry {
  const now = new Date();
  const { files = [], confidence = 0.8 } = evidence;
  const head = { version: 1, id: `evidence-${fileTime(now)}`, createdAt: now.toISOString() } as const;
  // The log is not committed, but reports quote it.
  const redacted = draft.mask(evidence);
  const entry: EvidenceEntry = {
    ...head,
    ...redacted,
    summary: clip(redacted.summary, 4000),
    files,
    confidence,
    canonical: false,
  };
  appendBounded(draft, evidenceLogOf(evidence.moduleId), entry, policy.thresholds.generated_evidence_max_entries);
  return entry;
}

/** Records evidence about a module. The files must exist. No doc changes. */
export async function appendEvidence(
  project: Project,
  options: WriteOptions & { module: string; summary: string; files?: string[]; commands?: string[] },
): Promise<Receipt & { entry: EvidenceEntry }> {
  requireContext(project.root);
  const { summary, commands } = options;
  if (!summary.trim()) throw badUsage("The summary is empty.", "Say what was seen.");
  return transact(project.root, { dryRun: options.dryRun }, async (draft) => {
    const store = await draft.store();
    const moduleId = requireModule(store.context, options.module).id;
    const files = (options.files ?? []).map((file) => projectPath(project, file));
    const missing = files.find((file) => !draft.exists(file));
    if (missing) throw noSuchFile(missing);
    return {
      entry: draftEvidence(draft, strictPolicy(store), { moduleId, source: "manual", summary, files, commands }),
    };
  });
}

function parseEntry(line: string): EvidenceEntry | undefined {
  const entry = tryJson(line) as EvidenceEntry | undefined;
  const isWhole = typeof entry?.summary === "string" && typeof entry.createdAt === "string";
  return isWhole ? { ...entry, files: [entry.files ?? []].flat() } : undefined;
}

/** The evidence about one module, or all of it, oldest first. A line that cannot be read is a problem. */
export async function listEvidence(
  project: Project,
  { module }: { module?: string } = {},
): Promise<{ entries: EvidenceEntry[]; problems: Diagnostic[] }> {
  const draft = new Draft(project.root);
  const id = module && requireModule((await readStore(project.root)).context, module).id;
  const entries: EvidenceEntry[] = [];
  const problems: Diagnostic[] = [];
  for (const path of id ? [evidenceLogOf(id)] : draft.list(EVIDENCE).filter((file) => file.endsWith(".jsonl"))) {
    for (const [at, line] of (draft.read(path, LARGEST_LOG) ?? "").split("\n").entries()) {
      const entry = parseEntry(line);
      if (entry) entries.push(entry);
      else if (line.trim()) {
        const message = "This line is not an evidence entry.";
        problems.push({ code: "bad-evidence", message, path, line: at + 1, fix: "Delete the line." });
      }
    }
  }
  return { entries: sortedBy(entries, ({ createdAt }) => createdAt), problems };
}
