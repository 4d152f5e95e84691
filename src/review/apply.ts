import { trustOf } from "../context/layout.js";
import { findModule } from "../context/lookup.js";
import { parseFile } from "../context/parse/file.js";
import type { Store } from "../context/read.js";
import type { CanonicalDraft } from "../context/writer/canonical.js";
import type { Edit } from "../context/writer/draft.js";
import { modulesNeededBy, type Candidate, type Change } from "../inbox/change.js";
import { noLongerFits } from "../inbox/edits/doc.js";
import { keysOf, knownKeys, without } from "../inbox/identity.js";
import { KIND_NAMES, kindOf, KINDS } from "../inbox/kinds/index.js";
import { CmapError } from "../platform/errors.js";
import { groupBy } from "../platform/order.js";
import { redact } from "../platform/redact.js";
import { clip, decodeText } from "../platform/text.js";

export interface Refusal {
  candidate: Candidate;
  error: CmapError;
}

export interface PlanOptions {
  /** The whole inbox, to name the proposed module that a candidate rests on. */
  pending: Candidate[];
  /** The draft's store, if the caller has it and all the candidates are of one kind. */
  store?: Store;
  /** Whether a candidate may add this verify command. By default, any may. */
  mayAddCommand?: (command: string, candidate: Candidate) => boolean;
}

/** New modules, then repairs, then additions. Each stage sees the model that the one before left. */
function stageOf({ kind }: Candidate): number {
  return kind === "module" ? 0 : KIND_NAMES.indexOf(kind) < KIND_NAMES.indexOf("path") ? 1 : 2;
}

function commandsAddedBy({ path, before, after }: Edit): string[] {
  const commandsIn = (bytes?: Buffer): string[] => {
    if (!bytes || trustOf(path) !== "canonical") return [];
    const { module, project } = parseFile(path, () => decodeText(bytes));
    return (module?.verifyCommands ?? project?.requiredCommands ?? []).map(({ command }) => command);
  };
  const now = commandsIn(after);
  const earlier = now.length > 0 ? commandsIn(before) : [];
  return now.filter((command) => !earlier.includes(command));
}

function refuseCommands(commands: string[], candidate: Candidate, { mayAddCommand }: PlanOptions): void {
  const foreign = commands.find((command) => mayAddCommand?.(command, candidate) === false);
  if (foreign === undefined) return;
  const message = `\`${foreign}\` is not one of the project's own scripts, and \`finish --run\` would execute it.`;
  throw new CmapError({ code: "foreign-command", message, fix: `Read it, then: cmap inbox accept ${candidate.id}` });
}

function refuseUnlessReady(candidate: Candidate, { context }: Store, options: PlanOptions): void {
  const { change, id } = candidate;
  if (change.kind === "verify") refuseCommands([change.command], candidate, options);
  const missing = modulesNeededBy(change).filter((module) => !findModule(context, module));
  const bases = options.pending.filter(({ kind, module = "" }) => kind === "module" && missing.includes(module));
  if (bases.length === 0) return;
  const message = `It needs a module that is only proposed: ${bases.map(({ module }) => module).join(", ")}.`;
  const fix = `Accept them together: cmap inbox accept ${bases.map((base) => base.id).join(" ")} ${id}`;
  throw new CmapError({ code: "rests-on-candidate", message, fix, exitCode: 1 });
}

function refuseOverwrite(draft: CanonicalDraft, { change, replaces }: Candidate, { context }: Store): void {
  const now = replaces === undefined ? undefined : kindOf(change).overwrites?.(change, draft, context);
  if (replaces === undefined || now === undefined || redact(now) === redact(replaces)) return;
  throw noLongerFits(
    `It would overwrite "${clip(now, 200)}", which said "${clip(replaces, 200)}" when this was filed.`,
  );
}

/** Applies all of a batch, or gives the reason and applies none. */
async function attempt(
  draft: CanonicalDraft,
  batch: Candidate[],
  { store, added, ...options }: PlanOptions & { store: Store; added: Set<string> },
): Promise<CmapError | undefined> {
  const saved = draft.savepoint();
  const known = knownKeys(store.context);
  const keys = new Set<string>();
  try {
    const [first, ...rest] = batch.flatMap((candidate): Change[] => {
      refuseUnlessReady(candidate, store, options);
      // What the docs have come to say in the meantime needs no edit.
      const part = without(candidate.change, (key) => known.has(key) || added.has(key) || keys.has(key));
      if (part) refuseOverwrite(draft, candidate, store);
      if (part) keysOf(part).forEach((key) => keys.add(key));
      // A reviewer may have retyped it, or an earlier version of cmap filed it.
      return part ? [draft.mask(part)] : [];
    });
    if (first) await kindOf(first).apply({ draft, store }, first, ...rest);
    if (first && options.mayAddCommand && [first, ...rest].some((one) => kindOf(one).mayReadAsCommand?.(one))) {
      const commands = saved.edits().flatMap(commandsAddedBy);
      for (const candidate of batch) refuseCommands(commands, candidate, options);
    }
    keys.forEach((key) => added.add(key));
    return undefined;
  } catch (error) {
    if (!(error instanceof CmapError)) throw error;
    saved.restore();
    return error;
  }
}

/** Makes the edits of every candidate that fits, and gives the others with their reasons. */
export async function applyCandidates(
  draft: CanonicalDraft,
  candidates: Candidate[],
  options: PlanOptions,
): Promise<Refusal[]> {
  const refusals: Refusal[] = [];
  const ordered = candidates.toSorted((a, b) => KIND_NAMES.indexOf(a.kind) - KIND_NAMES.indexOf(b.kind));
  for (const stage of groupBy(ordered, stageOf).values()) {
    const store = options.store ?? (await draft.store());
    const setting = { ...options, store, added: new Set<string>() };
    const batches = groupBy(stage, (one) => (KINDS[one.kind].batched ? `${one.kind} ${one.module ?? ""}` : one));
    const apply = async (batch: Candidate[]): Promise<void> => {
      const error = await attempt(draft, batch, setting);
      const [candidate, another] = batch;
      if (!error || !candidate) return;
      if (!another) return void refusals.push({ candidate, error });
      // Halving finds the one that does not fit without an edit for each of the others.
      await apply(batch.slice(0, batch.length >> 1));
      await apply(batch.slice(batch.length >> 1));
    };
    for (const batch of batches.values()) await apply(batch);
  }
  return refusals;
}
