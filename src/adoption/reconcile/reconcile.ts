import path from "node:path";
import { requireContext } from "../../context/read.js";
import { transact, type Receipt, type WriteOptions } from "../../context/writer/transact.js";
import type { Proposal } from "../../inbox/change.js";
import { fileCandidates, type Filing } from "../../inbox/file.js";
import { parseChange } from "../../inbox/kinds/index.js";
import { unlessUnreadable, type Diagnostic } from "../../platform/errors.js";
import { listFolder, listTree, realPath, statOf } from "../../platform/files.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { uniqueBy } from "../../platform/order.js";
import { normalisePath } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { parseForeignDoc, type Adapter } from "./adapter.js";
import { adrAdapter } from "./adr.js";
import { gsdAdapter } from "./gsd.js";
import { rulesAdapter } from "./rules.js";

const ADAPTERS = {
  "gsd-v1": gsdAdapter(".planning"),
  "gsd-v2": gsdAdapter(".gsd"),
  adr: adrAdapter,
  rules: rulesAdapter,
};

export interface ReconcileOptions extends WriteOptions {
  adapter: keyof typeof ADAPTERS;
  /** A file or folder; by default, where that tool keeps its files. */
  from?: string;
  /** Without it, nothing is written. */
  writeInbox?: boolean;
}

export interface Reconciliation extends Filing, Receipt {
  /** The files that were read. */
  sources: string[];
  /** Findings past the adapter's limit. */
  leftOut: number;
  problems: Diagnostic[];
}

function sourcesOf(project: Project, { usual }: Adapter, from?: string): string[] {
  const { root } = project;
  const isMarkdown = (file: string): boolean => /\.(mdc?|cursorrules)$/i.test(file);
  if (from === undefined && typeof usual !== "string") {
    // The list leaves out symlinks, and AGENTS.md is often one.
    const files = [...listProjectFiles(root).map((file) => file.path), ...listFolder(root)];
    const wanted = files.filter((file) => usual.test(file) && isMarkdown(file));
    return uniqueBy(wanted, (file) => realPath(path.join(root, file)));
  }
  const place = projectPath(from === undefined ? { root, cwd: root } : project, from ?? String(usual));
  if (statOf(path.join(root, place))?.isFile()) return [place];
  // Read from the disk, since git often ignores a tool's folder.
  return listTree(root, place)
    .map(normalisePath)
    .filter((file) => isMarkdown(file) && !/(^|\/)(node_modules|\.context|\.git)\//.test(file));
}

/** Reads the memory that another tool's files hold, as candidates. Those files stay as they are. */
export async function reconcile(project: Project, options: ReconcileOptions): Promise<Reconciliation> {
  requireContext(project.root);
  const adapter = ADAPTERS[options.adapter];
  const sources = sourcesOf(project, adapter, options.from);
  return transact(project.root, { dryRun: options.dryRun || !options.writeInbox }, async (draft) => {
    const { context } = await draft.store();
    const problems: Diagnostic[] = [];
    const read = (file: string): Proposal[] =>
      adapter.read(parseForeignDoc(redact(draft.readWhole(file) ?? ""), file), context).map(({ change, line }) => ({
        change: parseChange(change.kind, change),
        source: "reconcile",
        evidence: [`${file}:${line}`],
      }));
    const proposals = sources.flatMap((file) => unlessUnreadable(file, problems, () => read(file)) ?? []);
    const kept = proposals.slice(0, adapter.limit);
    return { ...(await fileCandidates(draft, kept)), sources, leftOut: proposals.length - kept.length, problems };
  });
}
