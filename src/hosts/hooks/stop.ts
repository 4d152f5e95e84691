import path from "node:path";
import { readContext, readStore, strictPolicy } from "../../context/read.js";
import { transact } from "../../context/writer/transact.js";
import { joinedDoubts } from "../../drift/joined-doubts.js";
import type { Doubt } from "../../drift/model.js";
import { buildOwnership } from "../../graph/ownership.js";
import { draftEvidence } from "../../handoff/evidence-log.js";
import { pathThrough } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { treesOf } from "../../platform/checkouts.js";
import { statOf } from "../../platform/files.js";
import { changedFiles } from "../../platform/git.js";
import { groupBy, unique } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { plural } from "../../platform/text.js";
import type { HookRun } from "./assist.js";
import { isFirstIndexPending } from "./index-refresh.js";

export interface ModuleChange {
  module: string;
  files: string[];
}

const MOST_FILES = 50;
const MOST_DOUBTS = 5;
const NOTHING_CHECKED = "cmap: the index is still being built, so no fact was checked. See: cmap verify --drift";

/** The files by the module that owns them. Those that none owns are left out. */
export async function changesByModule(root: string, files: string[]): Promise<ModuleChange[]> {
  const ownership = buildOwnership((await readContext(root)).modules);
  const groups = groupBy(unique(files).sort(), (file) => ownership.ownerOf(file));
  return [...groups].flatMap(([module, owned]) => (module === undefined ? [] : [{ module, files: owned }]));
}

/** Appends generated evidence for each change. Gives false where the policy turns that off. */
export async function recordChanges(
  { root }: Project,
  changes: ModuleChange[],
  { summary, task }: { summary?: string; task?: string },
): Promise<boolean> {
  const policy = strictPolicy(await readStore(root));
  if (!policy.auto_apply["evidence.append"] || changes.length === 0) return false;
  await transact(root, {}, (draft) => {
    for (const { module, files } of changes) {
      draftEvidence(draft, policy, {
        moduleId: module,
        source: "hook",
        task,
        summary: summary ?? `${plural(files.length, "file")} changed in an agent's session.`,
        files: files.slice(0, MOST_FILES),
      });
    }
  });
  return true;
}

/** For the user; empty if there are none. */
export function doubtText(found: Doubt[]): string {
  if (found.length === 0) return "";
  const lines = found
    .slice(0, MOST_DOUBTS)
    .map(({ path: doc, line, grade, reason }) => `- ${doc}:${line} (${grade}): ${reason}`);
  const title = `cmap: the changes put ${plural(found.length, "fact")} in doubt. See: cmap verify --drift`;
  return redact([title, ...lines].join("\n"));
}

/** Records what changed since the session last stopped, and gives what the user should know. */
export async function stopMessage({ project, session, afterwards }: HookRun): Promise<string | undefined> {
  const { root } = project;
  const version = (file: string): string => `${file} ${statOf(path.join(root, file))?.mtimeMs}`;
  // git knows what scripts changed, and the session knows what has been committed since.
  const files = [
    ...treesOf(root).flatMap((tree) => (changedFiles(tree.root) ?? []).map((file) => pathThrough(tree.folder, file))),
    ...session.files("edited"),
  ];
  const changes = await changesByModule(root, files);
  const fresh = changes.filter((change) => session.isFirstEver(`evidence ${change.files.map(version).join()}`));
  afterwards(() => recordChanges(project, fresh, { task: session.note("task") }));
  if (await isFirstIndexPending(root)) return changes.length > 0 ? NOTHING_CHECKED : undefined;
  const isNews = ({ path: doc, fact, grade }: Doubt): boolean => session.isFirstEver(`doubt ${doc} ${fact} ${grade}`);
  const { context } = await readJoined(root, { files, survey: "stored" });
  return doubtText((await joinedDoubts(project, context, { files })).filter(isNews)) || undefined;
}
