import type { Context } from "../../context/model.js";
import { widened, scopeOf } from "../../context/scope.js";
import { readContext, requireContext } from "../../context/read.js";
import { transact, type Receipt, type WriteOptions } from "../../context/writer/transact.js";
import { isFactChange, type Proposal } from "../../inbox/change.js";
import { fileCandidates, type Filing } from "../../inbox/file.js";
import { fingerprintOf } from "../../inbox/identity.js";
import { parseChange } from "../../inbox/kinds/index.js";
import { attempt, CmapError, unlessUnreadable, type Diagnostic } from "../../platform/errors.js";
import { readText, realPath, resolveInside } from "../../platform/files.js";
import { LIMITS } from "../../platform/limits.js";
import { groupBy, sumOf, unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { requireText } from "../../platform/text.js";
import { parseForeignDoc, type Adapter, type Finding, type ForeignDoc, type Withheld } from "./adapter.js";
import { adrAdapter } from "./adr/adr.js";
import { gsdAdapter } from "./gsd.js";
import { rulesAdapter } from "./rules/rules.js";
import { filesAndLinks, filesAt, usualFiles } from "./sources.js";

const ADAPTERS = {
  "gsd-v1": gsdAdapter(".planning"),
  "gsd-v2": gsdAdapter(".gsd"),
  adr: adrAdapter,
  rules: rulesAdapter,
};

export interface ReconcileOptions extends WriteOptions {
  /** By default, every adapter. */
  adapter?: keyof typeof ADAPTERS;
  /** A file or folder; by default, where that tool keeps its files. */
  from?: string;
  /** Without it, nothing is written. */
  writeInbox?: boolean;
}

interface Harvest {
  proposals: Proposal[];
  /** The files that were read. */
  sources: string[];
  /** Findings past the adapter's limit. */
  leftOut: number;
  /** Decision records that cannot be read as in force, and rules that cannot be facts. */
  notProposed: (Withheld & { path: string })[];
  problems: Diagnostic[];
}

export interface Reconciliation extends Filing, Receipt, Omit<Harvest, "proposals"> {}

/** A quote is clipped when it is filed, and a clipped one is not found in its file. */
const LONGEST_QUOTE = 1000;

function proposalOf({ change, line, endLine, confidence }: Finding, path: string, lines: string[]): Proposal {
  const source = `${path}:${line}`;
  const quote = endLine && lines.slice(line - 1, endLine).join("\n");
  return {
    change: parseChange(change.kind, isFactChange(change) && quote ? { ...change, source: path } : change),
    source: "reconcile",
    evidence: [source],
    ...(quote && { quotes: [{ source, text: quote.trim().slice(0, LONGEST_QUOTE) }], confidence }),
  };
}

/** Projects keep a copy of their rules for each host. The fact names every file that says it. */
function withoutCopies(proposals: Proposal[]): Proposal[] {
  return [...groupBy(proposals, ({ change }) => fingerprintOf(change)).values()].map((copies) =>
    copies.reduce((first, { change, evidence = [] }) => {
      if (!isFactChange(first.change) || !isFactChange(change)) return first;
      const { source } = widened(scopeOf(first.change), change);
      return { ...first, change: { ...first.change, source }, evidence: [...(first.evidence ?? []), ...evidence] };
    }),
  );
}

/** Reads files, and then what they import, if that is among `importable`. */
function harvest(root: string, context: Context, adapter: Adapter, files: string[], importable: string[]): Harvest {
  const found: Harvest = { proposals: [], sources: [], leftOut: 0, notProposed: [], problems: [] };
  const queue: { path: string; importer?: ForeignDoc }[] = files.map((path) => ({ path }));
  const seen = new Set(files.map((path) => realPath(`${root}/${path}`)));
  for (const { path, importer } of queue) {
    found.sources.push(path);
    unlessUnreadable(path, found.problems, () => {
      const text = redact(readText(resolveInside(root, path), LIMITS.document, path, requireText) ?? "");
      const [doc, lines] = [parseForeignDoc(adapter, text, path), text.split("\n")];
      for (const one of adapter.read(doc, { root, context, importer })) {
        const proposal = "change" in one ? attempt(() => proposalOf(one, path, lines)) : one;
        if (proposal instanceof CmapError) found.notProposed.push({ path, line: one.line, reason: proposal.message });
        else if ("reason" in proposal) found.notProposed.push({ path, ...proposal });
        else found.proposals.push(proposal);
      }
      for (const next of adapter.imports?.(doc).filter((one) => importable.includes(one)) ?? []) {
        const real = realPath(`${root}/${next}`);
        if (!seen.has(real)) queue.push({ path: next, importer: importer ?? doc });
        seen.add(real);
      }
    });
  }
  const all = withoutCopies(found.proposals);
  const proposals = all.slice(0, adapter.limit);
  return { ...found, proposals, leftOut: all.length - proposals.length };
}

/** The adapter for a file that was named with none: the one whose usual file it is, or else GSD's. */
function adapterFor(file: string): Adapter {
  const isUsual = ({ usual }: Adapter): boolean => typeof usual !== "string" && usual.test(file);
  return (
    [rulesAdapter, adrAdapter].find(isUsual) ?? (/\.(rst|a(scii)?doc)$/i.test(file) ? adrAdapter : ADAPTERS["gsd-v1"])
  );
}

function harvestAll(project: Project, context: Context, adapters: Adapter[], from?: string): Harvest {
  const { root } = project;
  const files = filesAndLinks(root);
  const all = adapters.map((adapter) => {
    const sources =
      from === undefined
        ? usualFiles(root, adapter, files)
        : filesAt(project, from, adapter.formats).filter(
            (file) => adapters.length === 1 || adapterFor(file) === adapter,
          );
    return harvest(root, context, adapter, sources, files);
  });
  return {
    proposals: all.flatMap(({ proposals }) => proposals),
    sources: unique(all.flatMap(({ sources }) => sources)),
    leftOut: sumOf(all, ({ leftOut }) => leftOut),
    notProposed: all.flatMap(({ notProposed }) => notProposed),
    problems: all.flatMap(({ problems }) => problems),
  };
}

/** The facts that rule files and decision records state, best first. Writes nothing, and needs no `.context/`. */
export async function draftImportedFacts(project: Project): Promise<Proposal[]> {
  const { proposals } = harvestAll(project, await readContext(project.root), [adrAdapter, rulesAdapter]);
  return proposals
    .filter(({ change }) => isFactChange(change))
    .toSorted((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
}

/** Reads the memory that another tool's files hold, as candidates. Those files stay as they are. */
export async function reconcile(project: Project, options: ReconcileOptions = {}): Promise<Reconciliation> {
  requireContext(project.root);
  const adapters = options.adapter ? [ADAPTERS[options.adapter]] : Object.values(ADAPTERS);
  return transact(project.root, { dryRun: options.dryRun || !options.writeInbox }, async (draft) => {
    const { context } = await draft.store();
    const { proposals, ...read } = harvestAll(project, context, adapters, options.from);
    return { ...(await fileCandidates(draft, proposals)), ...read };
  });
}
