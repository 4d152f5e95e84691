import { PATHS } from "../../context/layout.js";
import { requireModule } from "../../context/lookup.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { readStore, strictPolicy, type Store } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";
import { draftCheckpoint, draftCloseCheckpoint } from "../../handoff/checkpoint.js";
import { draftEvidence } from "../../handoff/evidence-log.js";
import { draftStatus } from "../../handoff/status.js";
import { moduleOf, type Change, type ChangeOf, type Kind } from "../../inbox/change.js";
import { CmapError } from "../../platform/errors.js";
import { isWithin } from "../../platform/paths.js";
import * as add from "./additions.js";
import { addDecision } from "./decision.js";
import { removeRelation, repairFact, repairPath, replaceText } from "./repairs.js";

/** Changes of these kinds to one module are made in one edit, since each edit parses the doc. */
export const MERGING_KINDS: readonly Kind[] = ["path", "alias", "relation", "constraint", "trap", "verify"];

/** The model with the lines that one module's doc, and the project's docs, have after the edits so far. */
async function contextAround(draft: Draft, doc?: ModuleDoc): Promise<Context> {
  const edited = draft.edits().filter(({ path }) => path === doc?.docPath || !isWithin(path, PATHS.modules));
  return (await readStore(draft.root, new Map(edited.map(({ path }) => [path, draft.read(path)])))).context;
}

function cannotApply({ module }: ChangeOf<"note">): CmapError {
  const remember = `cmap remember TEXT --kind KIND --module ${module ?? "ID"}`;
  const fix = `File what holds of it with \`${remember}\`, then archive it.`;
  return new CmapError({ code: "names-no-edit", message: "It is a note, which names no edit.", fix, exitCode: 1 });
}

/** Makes the edits for one change, or for several of one module and one of the {@link MERGING_KINDS}. */
export async function applyChanges(draft: Draft, store: Store, changes: [Change, ...Change[]]): Promise<void> {
  const { context } = store;
  const [change] = changes;
  const like = <T extends Change>(first: T): T[] => changes.filter((other): other is T => other.kind === first.kind);
  const doc = (): ModuleDoc => requireModule(context, moduleOf(change) ?? "");
  const docIfAny = (): ModuleDoc | undefined => (moduleOf(change) === undefined ? undefined : doc());
  switch (change.kind) {
    case "module":
      return add.addModule(draft, context, change);
    case "path":
      return add.addPaths(
        draft,
        doc(),
        like(change).flatMap(({ paths }) => paths),
      );
    case "alias":
      return add.addAliases(
        draft,
        doc(),
        like(change).flatMap(({ aliases }) => aliases),
      );
    case "keyword":
      return add.setKeywords(draft, doc(), change);
    case "relation": {
      const relations = like(change).flatMap((one) => one.relations);
      return add.addRelations(
        draft,
        doc(),
        relations.map((one) => ({ ...one, target: requireModule(context, one.target).id })),
      );
    }
    case "constraint":
    case "trap":
      return add.addFacts(
        draft,
        docIfAny(),
        change.kind,
        like(change).map(({ text }) => text),
      );
    case "verify":
      return add.addVerifyCommands(draft, docIfAny(), like(change));
    case "description":
      return add.addDescription(draft, doc(), change);
    case "section":
      return add.replaceSection(draft, doc(), change);
    case "decision":
      return addDecision(draft, change.supersedes?.length ? await contextAround(draft) : context, change);
    case "status":
      return void draftStatus(draft, change);
    case "checkpoint":
      return void (await draftCheckpoint(draft, change));
    case "close-checkpoint":
      return void (await draftCloseCheckpoint(draft, change));
    case "replace-path":
    case "remove-path":
      return repairPath(draft, await contextAround(draft, doc()), change);
    case "remove-relation":
      return removeRelation(draft, doc().docPath, change);
    case "replace-fact":
    case "remove-fact":
      return repairFact(draft, await contextAround(draft, docIfAny()), change);
    case "replace-text":
      return replaceText(draft, change);
    case "evidence": {
      const { text: summary, files, commands } = change;
      const evidence = { moduleId: docIfAny()?.id, source: "inbox", summary, files, commands };
      return void draftEvidence(draft, strictPolicy(store), evidence);
    }
    case "note":
      throw cannotApply(change);
  }
}
