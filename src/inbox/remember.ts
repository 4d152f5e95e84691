import { PATHS } from "../context/layout.js";
import { requireModule } from "../context/lookup.js";
import type { Context, FactScope } from "../context/model.js";
import { givenScope, normaliseSymbol } from "../context/scope.js";
import { statementsOf, type Statement, statementsCalled, withLeadIn } from "../context/statements.js";
import { splitList } from "../context/syntax/fields.js";
import { Draft } from "../context/writer/draft.js";
import { changeMemory, type Receipt, type WriteOptions } from "../context/writer/transact.js";
import { buildOwnership, type Territory, holderOf } from "../graph/ownership.js";
import type { Delegated } from "../memories/delegate.js";
import type { Member } from "../memories/members.js";
import { pathsInside } from "../memories/names.js";
import { badUsage, CmapError } from "../platform/errors.js";
import { gitUser } from "../platform/git.js";
import { unique } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";
import { projectPath, type Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { unknownName } from "../platform/suggest.js";
import { clip } from "../platform/text.js";
import { type Change, isFactChange } from "./change.js";
import { fileCandidates, type Filing } from "./file.js";
import { isLead, isArchived } from "./files.js";
import { findScope } from "./home.js";
import { factIdIn, fileIn, homeOfFact } from "./nearest.js";
import { readInbox, fileFinder } from "./read.js";
import { archiveFile } from "./write.js";

export type RememberKind = "constraint" | "trap" | "decision" | "alias" | "verify";

interface Provenance extends WriteOptions {
  module?: string;
  evidence?: string[];
  /** By default, git's user. */
  author?: string;
}

export type Filed = Filing & Receipt & Delegated & { warnings?: string[] };

export interface RememberOptions extends Provenance {
  /** Needed unless `replaces` says it. */
  kind?: RememberKind;
  /** The files, folders or globs that it applies to. An alias or verify command goes to the module that owns them. */
  file?: string | string[];
  symbol?: string | string[];
  /** The work that it bears on, such as "adding a CLI option". */
  when?: string;
  /** The id of the lead that this words. That lead is then put away. */
  lead?: string;
  /** The id of the fact that this corrects. A decision is superseded, and kept. */
  replaces?: string;
}

/** A module that is only proposed will do: the candidate then rests on it. */
function moduleFor(draft: Draft, context: Context, named?: string, files: string[] = []): string | undefined {
  const proposed = (): Territory[] =>
    readInbox(draft).candidates.flatMap(({ change }) =>
      change.kind === "module" ? [{ id: change.module, paths: change.paths, exclude: [] }] : [],
    );
  if (named !== undefined) {
    const isKnown = context.modules.some(({ id }) => id === named) || proposed().some(({ id }) => id === named);
    return isKnown ? named : requireModule(context, named).id;
  }
  if (files.length === 0) return undefined;
  return (
    holderOf(buildOwnership(context.modules), files) ??
    holderOf(buildOwnership([...context.modules, ...proposed()]), files)
  );
}

function requireStatement(context: Context, id: string, module?: string): Statement {
  const all = statementsOf(context);
  // Briefs name a decision by its file.
  const named = isWithin(id, PATHS.decisions) ? all.filter(({ path }) => path === id) : statementsCalled(all, id);
  const inModule = named.filter(({ modules }) => modules[0] === module);
  const [first, second] = inModule.length > 0 ? inModule.slice(0, 1) : named;
  if (first && !second) return first;
  if (second) {
    const modules = named.flatMap((one) => one.modules).join(", ");
    throw badUsage(`Several modules state the fact ${id}: ${modules}.`, "Choose one with --module ID.");
  }
  const fix = "Find its id with `cmap search WORDS` or `cmap why FILE`.";
  const ids = all.map((one) => one.id);
  throw unknownName("unknown-fact", "No fact in force has the id", id, ids, fix);
}

function correction(old: Statement, text: string, scope: Partial<FactScope>, kind?: RememberKind): Change {
  if (kind && kind !== old.kind) throw badUsage(`${old.id} is a ${old.kind}, not a ${kind}.`, "Leave --kind out.");
  if (old.kind === "decision")
    return {
      kind: "decision",
      modules: old.modules,
      text,
      supersedes: [old.id],
      ...givenScope({ ...old, source: undefined }),
      ...scope,
    };
  return {
    kind: "replace-fact",
    module: old.modules[0],
    fact: old.id,
    was: old.text,
    text,
    ...(old.kind === "verify" ? {} : scope),
  };
}

/** The change that says `text` as a fact of this kind. */
export function statementChange(kind: RememberKind | undefined, text: string, module?: string): Change {
  if (!kind)
    throw badUsage("Say what kind of fact this is.", "Pass --kind constraint, trap, decision, alias or verify.");
  if (kind === "decision") return { kind, modules: module === undefined ? [] : [module], text };
  if (kind === "verify") return { kind, module, command: text.trim().replace(/^`([^`]+)`$/, "$1") };
  if (kind !== "alias") return { kind, module, text };
  if (module === undefined) throw badUsage("An alias names a module.", "Pass --module ID or --file PATH.");
  return { kind, module, aliases: splitList(text) };
}

function putLeadAway(draft: Draft, id: string): void {
  const lead = fileFinder(draft, ["pending", "archived"])(id);
  if (!isLead(lead)) throw badUsage(`${id} is not a lead.`, "Leave --lead out.");
  if (!isArchived(lead)) archiveFile(draft, lead);
}

function fileOne(
  project: Project,
  options: Provenance & { files?: string[]; lead?: string },
  changeFor: (context: Context, module?: string) => Change,
): Promise<Filed> {
  const { files, evidence, author = gitUser(project.root) } = options;
  return changeMemory(project, options, async (draft) => {
    const { context } = await draft.store();
    const change = changeFor(context, moduleFor(draft, context, options.module, files));
    if (options.lead) putLeadAway(draft, options.lead);

    return fileCandidates(draft, [{ change, source: "manual", author, evidence, confidence: 0.8 }]);
  });
}

/** An alias or a verify command has no scope, and its files only say which module it is for. */
function requireUnscoped(kind: RememberKind, { appliesTo, symbols, when }: Partial<FactScope>, module?: string): void {
  if (symbols || when)
    throw badUsage(
      `Only a constraint, trap or decision has symbols or a trigger, and this is ${kind === "alias" ? "an alias" : "a verify command"}.`,
      "Leave --symbol and --when out.",
    );
  if (!appliesTo || module !== undefined) return;
  const message = appliesTo.length > 1 ? "No one module owns these files." : "No module owns this file.";
  const fix = "Pass --module ID, or leave --file out to speak of the whole project.";
  throw new CmapError({ code: "no-owner", message, path: appliesTo[0], fix });
}

/** A lead stays where the session that found it ran, and is put away there. */
async function rememberIn(
  project: Project,
  home: Member,
  text: string,
  { lead, ...options }: RememberOptions & { file: string[] },
): Promise<Filed> {
  if (lead) putLeadAway(new Draft(project.root), lead);
  const file = pathsInside(home.folder, options.file).filter((path) => path !== ".");
  const replaces = options.replaces && factIdIn(home, options.replaces);
  const filed = await fileIn(home, options, (there, own) => remember(there, text, { ...own, file, replaces }));
  if (lead) await changeMemory(project, options, (draft) => (putLeadAway(draft, lead), {}));
  return filed;
}

/** Files one fact for review, with the nearest memory. It is in `unfiled` if the docs say it, it waits already, or it was rejected. */
export async function remember(project: Project, text: string, options: RememberOptions): Promise<Filed> {
  const { kind, replaces } = options;
  if (!text.trim()) throw badUsage("There is nothing to remember.", "Give the fact in a sentence.");
  const appliesTo = unique([options.file ?? []].flat().map((file) => projectPath(project, file)));
  const scope = givenScope({
    appliesTo,
    symbols: unique([options.symbol ?? []].flat().map(normaliseSymbol)),
    when: options.when,
  });
  const { files, warnings } = await findScope(project.root, scope);
  const home = await homeOfFact(project, { files, module: options.module, fact: replaces });
  if (home) return rememberIn(project, home, text, { ...options, file: appliesTo });
  const evidence = [...appliesTo, ...(options.evidence ?? [])];
  const filed = await fileOne(project, { ...options, files, evidence }, (context, module) => {
    const old = replaces && requireStatement(context, replaces, module);
    if (old) return correction(old, withLeadIn(old, replaces, text), scope, kind);
    if (kind === "alias" || kind === "verify") requireUnscoped(kind, scope, module);
    const change = statementChange(kind, text, module);
    return isFactChange(change) ? { ...change, ...scope } : change;
  });
  return { ...filed, warnings };
}

/** Files the removal of a constraint, trap, verify command or decision, by its id. */
export async function forget(project: Project, fact: string, options: Provenance & { reason: string }): Promise<Filed> {
  const home = await homeOfFact(project, { module: options.module, fact });
  if (home) return fileIn(home, options, (there, own) => forget(there, factIdIn(home, fact), own));
  return fileOne(
    project,
    { ...options, evidence: [options.reason, ...(options.evidence ?? [])] },
    (context, module) => {
      const old = requireStatement(context, fact, module);
      return { kind: "remove-fact", module: old.modules[0], fact: old.id, was: old.text };
    },
  );
}

/** Notes in the inbox that a task found no module, so that a person can add the alias that would route it. */
export async function fileAliasRequest(project: Project, task: string): Promise<Filing> {
  // The inbox is committed, and a task may be a pasted log.
  const asked = clip(redact(task).replace(/[\p{Cc}\p{Cf}]/gu, " "), 300);
  const change = { kind: "note", text: `No alias routes this task: ${asked}`, task: asked } as const;
  const proposal = { change, type: "module.alias.request", source: "route" } as const;
  const { filed, unfiled } = await changeMemory(project, {}, (draft) => fileCandidates(draft, [proposal]));
  return { filed, unfiled };
}
