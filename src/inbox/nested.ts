// The inboxes of nested memories, as the root sees them. A link's is never read.
import type { Foreign, OtherMemory } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import type { Receipt } from "../context/writer/transact.js";
import { homeOfId, ownId, writeIn, type Delegated } from "../memories/delegate.js";
import { findingThrough } from "../memories/findings.js";
import type { Member, Members } from "../memories/members.js";
import { cmapIn } from "../memories/command.js";
import { idsIn, nestedOf, pathThrough, projectAt, qualified, splitId } from "../memories/names.js";
import { nestedMemories, readJoined } from "../memories/read.js";
import { badUsage, unlessRefused } from "../platform/errors.js";
import { unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { plural } from "../platform/text.js";
import type { Candidate, Change } from "./change.js";
import { pendingFiles } from "./files.js";
import { checkModuleFilter, fileFinder, listCandidates, type Inbox } from "./read.js";

function scopeThrough(folder: string, change: Change): Change {
  if (!("appliesTo" in change)) return change;
  return { ...change, appliesTo: change.appliesTo?.map((path) => pathThrough(folder, path)) };
}

/** A nested memory's candidate, with its id, module, scope and file as they are called here. */
export function candidateThrough<T extends Candidate>({ name, folder }: OtherMemory, candidate: T): T & Foreign {
  const { id, module, path, change } = candidate;
  return {
    ...candidate,
    id: qualified(name, id),
    origin: name,
    module: module && qualified(name, module),
    path: pathThrough(folder, path),
    change: scopeThrough(folder, change),
  };
}

/** As {@link listCandidates}, with those of the nested memories after this one's. */
export async function listAllCandidates(
  project: Project,
  options: Parameters<typeof listCandidates>[1] = {},
): Promise<Inbox> {
  const nested = await nestedMemories(project.root);
  const own = options.module?.filter((id) => !nested.some(({ name }) => splitId(id)?.origin === name));
  await checkModuleFilter(new Draft(project.root), { module: own });
  const inbox = listCandidates(project, { ...options, module: own });
  for (const member of nested) {
    const module = options.module && idsIn(member.name, options.module);
    await checkModuleFilter(new Draft(member.root), { module });
    const { candidates, problems } = listCandidates(projectAt(member), { ...options, module });
    inbox.candidates.push(...candidates.map((candidate) => candidateThrough(member, candidate)));
    inbox.problems.push(...problems.map((problem) => findingThrough(member, problem)));
  }
  return inbox;
}

/** The nested memory that holds a candidate. A bare id is this memory's, unless only a nested one has it. */
function homeOfCandidate(members: Members, id: string): Member | undefined {
  const has = ({ root }: Member): boolean =>
    !!unlessRefused(() => fileFinder(new Draft(root), ["pending", "rejected", "archived"])(id));
  const nested = nestedOf(members.others);
  return homeOfId(members, id) ?? (nested.length === 0 || has(members.self) ? undefined : nested.find(has));
}

/** The one nested memory that all these candidates or modules are in; undefined for this memory's own. */
export async function homeOfAll({ root }: Project, ids: string[], modules: string[] = []): Promise<Member | undefined> {
  const members = await readJoined(root);
  const homes = unique([
    ...ids.map((id) => homeOfCandidate(members, id)),
    ...modules.map((id) => homeOfId(members, id)),
  ]);
  if (homes.length <= 1) return homes[0];
  const names = homes.map((home) => (home ?? members.self).name).join(" and ");
  throw badUsage(`One change stays in one memory, and these are in ${names}.`, "Run the command once for each.");
}

/** Runs a write on candidates in the memory that holds them. */
export async function withCandidates<T extends Receipt>(
  project: Project,
  ids: string[],
  write: (home: Project, ids: string[]) => Promise<T>,
): Promise<T & Delegated> {
  const home = await homeOfAll(project, ids);
  return home
    ? writeIn(home, (there) =>
        write(
          there,
          ids.map((id) => ownId(home, id)),
        ),
      )
    : write(project, ids);
}

/** For each nested memory with candidates, a line that says how many, and how to run `command` there. */
export async function waitingElsewhere({ root }: Project, command: string): Promise<string[]> {
  return (await nestedMemories(root)).flatMap(({ name, folder, root: there }) => {
    const count = pendingFiles(there).length;
    return count > 0 ? `${plural(count, "candidate")} in the inbox of ${name}: ${cmapIn(folder)} ${command}` : [];
  });
}
