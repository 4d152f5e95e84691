// Turns what the checks found into findings: which commit did it, and how to mend it.
import { findChangePoint, type ChangePoint } from "../evidence/file-history.js";
import { fixedPart } from "../graph/ownership.js";
import { readCache, writeCache } from "../platform/cache.js";
import { commitsOf, git, readHead } from "../platform/git.js";
import { sha256 } from "../platform/hash.js";
import { redact } from "../platform/redact.js";
import { clip, shellQuote } from "../platform/text.js";
import { toDoubt, type DriftFinding, type Suspicion } from "./model.js";
import type { Records } from "./records.js";
import { repairFor, type Repair } from "./repairs.js";
import type { Repository } from "./repository.js";

const CACHE = "drift-commits";

/** The same for one finding on two branches, wherever its lines are, unless the code has changed further. */
export function identityOf({ code, scope, statement, loss, reason, state }: Suspicion): string {
  return sha256([code, scope.record, loss?.word ?? statement.id, reason, state].join("\n"), 16);
}

/** For a file or folder that is gone, the last commit to touch it is the one that took it away. */
export function removal(root: string, path: string): ChangePoint | undefined {
  if (git(root, ["cat-file", "-e", `HEAD:./${path}`]) !== undefined) return { before: "HEAD" };
  const [commit] = commitsOf(root, path, 1);
  return commit ? { commit, before: `${commit}^` } : undefined;
}

async function changePointOf(root: string, { loss, source, shownBy }: Suspicion): Promise<ChangePoint | undefined> {
  if (loss?.kind === "path") return removal(root, fixedPart(source.path));
  return loss?.kind === "file" || loss?.kind === "link" || loss?.kind === "scope"
    ? removal(root, source.path)
    : findChangePoint(root, source.path, shownBy);
}

function fixFor({ code, scope, statement, loss, repair: change }: Suspicion, repair: Repair | undefined): string {
  if (repair) return `It is now \`${repair.to}\`. Edit the doc, or run: cmap propose fixes`;
  if (change) return `${code === "relation-dead" ? "Remove" : "Add"} the relation, or run: cmap propose fixes`;
  if (code === "forbidden-import") return "Remove the import, or the relation if the rule no longer holds.";
  const where = scope.module ? ` --module ${scope.module.id}` : "";
  const confirm = `cmap freshness mark-reviewed${where} --fact ${shellQuote(statement.id)}`;
  if (code === "name-gone")
    return `Correct or delete the fact. If it names a removed thing on purpose, run: ${confirm}`;
  if (loss?.kind === "symbol" || loss?.kind === "file")
    return "Correct or delete the fact. If it names a removed thing on purpose, drop the backticks.";
  if (loss?.kind === "scope") return "Correct where the fact applies, or delete it.";
  if (loss) return "Correct it, or delete it from the doc.";
  return `Check the ${statement.text ? "fact" : "doc"} against the code, then run: ${confirm}`;
}

function toFinding(found: Suspicion, point: ChangePoint | undefined, repair: Repair | undefined): DriftFinding {
  const source = repair?.source ?? found.source;
  const text = found.message ?? found.reason;
  const factText = clip(redact(found.statement.text), 120) || undefined;
  const place = source.line === undefined ? [] : [`${source.path}:${source.line}`];
  const where = [...place, ...(point ? [point.commit ? `commit ${point.commit.slice(0, 7)}` : "not committed"] : [])];
  const sentence = `${text.replace(/^(the|nothing) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}${where.length > 0 ? ` (${where.join(", ")})` : ""}.`;
  const quotes = factText && !found.statement.id.includes(":");
  return {
    level: found.grade === "broken" ? "error" : "warning",
    code: found.code,
    message: quotes ? `${sentence} The fact: "${factText}"` : sentence,
    ...toDoubt(found),
    source,
    factText,
    commit: point?.commit,
    fix: fixFor(found, repair),
    repair: repair?.change ?? found.repair,
  };
}

export async function explain(repo: Repository, records: Records, suspicions: Suspicion[]): Promise<DriftFinding[]> {
  if (suspicions.length === 0) return [];
  const { root } = repo;
  const head = readHead(root).commit;
  const stored = readCache<{ head?: string; points: Record<string, ChangePoint> }>(root, CACHE);
  const known = stored && stored.head === head ? stored.points : {};
  const points: Record<string, ChangePoint | undefined> = {};
  const recorded = new Map([...records.values()].flatMap(({ files }) => [...(files ?? [])]));
  const findings: DriftFinding[] = [];
  for (const found of suspicions) {
    const key = [found.code, found.source.path, found.reason, sha256(found.state ?? "", 12)].join("\n");
    if (!(key in points)) points[key] = known[key] ?? (head ? await changePointOf(root, found) : undefined);
    const point = points[key];
    findings.push(toFinding(found, point, await repairFor(repo, found, { before: point?.before, recorded })));
  }
  if (Object.keys(points).some((key) => points[key] && !known[key])) writeCache(root, CACHE, { head, points });
  return findings;
}
