import type * as z from "zod/mini";
import { PATHS } from "../../context/layout.js";
import { requireModule } from "../../context/lookup.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { readStore, type Store } from "../../context/read.js";
import { parseDocument, textUnder } from "../../context/syntax/document.js";
import type { CanonicalDraft } from "../../context/writer/canonical.js";
import type { Draft } from "../../context/writer/draft.js";
import { unlessRefused } from "../../platform/errors.js";
import { isWithin } from "../../platform/paths.js";
import { oneLine } from "../../platform/text.js";
import type { Change, ChangeOf, Kind, Risk } from "../change.js";

/** What a change is applied to. `store` is as it was before this batch of edits. */
export interface Target {
  draft: CanonicalDraft;
  store: Store;
}

/** All that cmap does with one kind of candidate. */
export interface KindSpec<C extends Change> {
  /** Its name on disk, as cmap 0.2 spelled it where it had one. */
  type: string;
  risk: Risk;
  fields: z.core.$ZodShape;
  /** The change in words, without its kind or module. */
  describe(change: C): string;
  /** Its normalised value; by default all its fields. */
  identity?(change: C): string[];
  /** The list whose items each have an identity, so that a rejected one does not come back beside a new one. */
  items?: keyof C;
  /** The file that it edits; by default its module's doc, or BRIEF.md. */
  file?(change: C): string | undefined;
  /** What it would overwrite. That is stored when it is filed, so that accepting never erases a later edit. */
  overwrites?(change: C, draft: Draft, context: Context): string | undefined;
  /** What it sets or removes within its module. Of two changes with the same, only one can hold. */
  subject?(change: C): string | undefined;
  /** Those of one module are applied together, since each edit parses the doc. */
  batched?: true;
  /** Whether its text could be read as a verify command, should its section turn out to be one of those. */
  mayReadAsCommand?(change: C): boolean;
  apply(target: Target, ...changes: [C, ...C[]]): unknown;
}

export type KindSpecs<K extends Kind> = { [Name in K]: KindSpec<ChangeOf<Name>> };

export function docOf({ store }: Target, module: string): ModuleDoc {
  return requireModule(store.context, module);
}

/** Undefined for the whole project. */
export function docIfAny(target: Target, module?: string): ModuleDoc | undefined {
  return module === undefined ? undefined : docOf(target, module);
}

/** The model with the lines that one module's doc, and the project's docs, have after the edits so far. */
export async function contextAround(target: Target, module?: string): Promise<Context> {
  const [{ draft }, doc] = [target, docIfAny(target, module)];
  const edited = draft.edits().filter(({ path }) => path === doc?.docPath || !isWithin(path, PATHS.modules));
  return (await readStore(draft.root, new Map(edited.map(({ path }) => [path, draft.read(path)])))).context;
}

/** What a file says under these headings, on one line. */
export function saidUnder(draft: Draft, path: string | undefined, ...headings: string[]): string | undefined {
  // Accepting reports a doc that cannot be read; filing need not wait for it.
  return path && unlessRefused(() => oneLine(textUnder(parseDocument(draft.read(path) ?? "", path), ...headings)));
}
