// A module that one branch renamed or merged away, while the other went on using its id.
import { PATHS } from "../../context/layout.js";
import { findModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import type { Draft } from "../../context/writer/draft.js";
import { recordOfFile } from "../../drift/record-files.js";
import { modulesNeededBy } from "../../inbox/change.js";
import { readInbox } from "../../inbox/read.js";
import { splitId } from "../../memories/names.js";
import { git } from "../../platform/git.js";
import { sortedBy, unique } from "../../platform/order.js";
import { nameOf, parentOf } from "../../platform/paths.js";
import { repointRecords } from "../modules/records.js";
import { repointDocs } from "../modules/references.js";
import type { Merge } from "./merge.js";

/** What became of each id; undefined for a module that was removed. */
export type Renamings = Map<string, string | undefined>;

const RESHAPING = /^\.context\/audit\/module-(?:rename|merge|remove)-(.*)$/;

/** As the audit records among `files` tell it. */
export function renamingsIn(draft: Draft, files: Iterable<string>): Renamings {
  const records = [...files].filter((file) => RESHAPING.test(file));
  const renamings: Renamings = new Map();
  for (const file of sortedBy(records, (one) => one.replace(RESHAPING, "$1"))) {
    const [, old, to] =
      /^- (?:Renamed|Merged|Removed) (\S+?)(?: (?:to|into) (\S+))?\.$/m.exec(draft.read(file, Infinity) ?? "") ?? [];
    if (old) renamings.set(old, to);
  }
  return renamings;
}

/** The id under which a module lives on, through any number of renamings. */
export function successorOf(id: string, renamings: Renamings, exists: (id: string) => boolean): string | undefined {
  let next: string | undefined = id;
  for (let steps = renamings.size; next !== undefined && !exists(next); steps--)
    next = steps > 0 ? renamings.get(next) : undefined;
  return next;
}

/** For each renaming that `git revert` has undone, audit record and all, the id that the module has again. */
function revertedRenamings(root: string, context: Context, recorded: Renamings): Renamings {
  const plain = ["--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-renames"];
  const log = git(root, ["log", "-p", "--format=", ...plain, "--", `${PATHS.audit}/module-rename-*`]) ?? "";
  const oldestFirst = [...log.matchAll(/^\+- Renamed (\S+) to (\S+)\.\r?$/gm)].reverse();
  return new Map(
    oldestFirst.flatMap(([, old = "", to = ""]) =>
      recorded.get(old) !== to && findModule(context, old) ? [[to, old]] : [],
    ),
  );
}

/** Points relations, decisions, review records and candidates that name a module by an old id at its new one. */
export async function followRenamings(merge: Merge, chosen: Renamings): Promise<void> {
  const { draft } = merge;
  const { context } = await draft.store();
  if (context.problems.length > 0) return;
  const records = draft.list(PATHS.reviews).filter((file) => parentOf(file) === PATHS.reviews);
  const { candidates } = readInbox(draft);
  // A module that is proposed under an old id is a new one.
  const isProposed = (id: string): boolean => candidates.some(({ kind, module }) => kind === "module" && module === id);
  const used = unique([
    ...context.modules.flatMap(({ relations }) => relations.map(({ target }) => target)),
    ...context.decisions.flatMap(({ modules, active }) => (active ? modules : [])),
    ...context.mapRows.map(({ module }) => module),
    ...records.map((file) => nameOf(recordOfFile(file)).slice(0, -".json".length)),
    ...candidates.flatMap(({ change }) => modulesNeededBy(change)),
  ]);
  const lost = used.filter((id) => !findModule(context, id) && !isProposed(id) && !splitId(id));
  if (lost.length === 0) return;
  const recorded = renamingsIn(draft, draft.list(PATHS.audit));
  const renamings = new Map([...revertedRenamings(draft.root, context, recorded), ...recorded, ...chosen]);
  for (const id of lost.filter((one) => renamings.has(one))) {
    const next = successorOf(id, renamings, (one) => !!findModule(context, one));
    const doc = next === undefined ? undefined : findModule(context, next);
    const to = doc && { id: doc.id, docPath: doc.docPath, existed: true };
    const since = draft.savepoint();
    const now = (await draft.store()).context;
    // A decision on a removed module is not ours to withdraw: `verify` names it.
    repointDocs(draft, to ? now : { ...now, decisions: [] }, { id, docPath: `${PATHS.modules}/${id}.md` }, to);
    repointRecords(draft, id, to);
    const fate = to ? `now name ${to.id}` : "went with it";
    if (since.edits().length > 0)
      merge.notes.push(`The relations, records and candidates of the module ${id} ${fate}.`);
  }
}
