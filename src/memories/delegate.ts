// A write from an outer root that belongs in a nested memory is made there, as one transaction.
import type { OtherMemory } from "../context/model.js";
import type { Receipt } from "../context/writer/transact.js";
import { CmapError } from "../platform/errors.js";
import type { Project } from "../platform/project.js";
import { memberCalled, type Member, type Members } from "./members.js";
import { cmapIn } from "./command.js";
import { idsIn, pathThrough, projectAt, splitId } from "./names.js";

/** On the result of a write that was made in a nested memory. */
export interface Delegated {
  origin?: string;
  /** That memory's folder, for `-C`. */
  folder?: string;
}

/** Refuses a write to a memory that this root only reads. */
export function requireWritable({ name, kind, folder }: OtherMemory): void {
  if (kind === "nested") return;
  const message = `"${name}" is ${kind === "link" ? "a link" : "outside this memory"}, and is only read from here.`;
  const fix = kind === "link" ? "Propose the change in that project." : `Run the command there: ${cmapIn(folder)} …`;
  throw new CmapError({ code: "read-only-memory", message, fix });
}

/** The other memory that `NAME:id` names, if it names one. It must be one that can be written. */
export function homeOfId(members: Members, id = ""): Member | undefined {
  const origin = splitId(id)?.origin;
  const home = origin === undefined ? undefined : memberCalled(members, origin);
  if (!home || home === members.self) return undefined;
  requireWritable(home);
  return home;
}

/** An id as its own memory spells it. */
export function ownId({ name }: OtherMemory, id: string): string {
  return idsIn(name, [id])[0] ?? id;
}

/** Runs a write in a nested memory, and gives its receipt with paths from this root. */
export async function writeIn<T extends Receipt>(
  member: Member,
  write: (project: Project) => Promise<T>,
): Promise<T & Delegated> {
  const { name, folder } = member;
  const result = await write(projectAt(member));
  return {
    ...result,
    origin: name,
    folder,
    changed: result.changed.map((path) => pathThrough(folder, path)),
    diff: result.diff?.replace(/^(--- a|\+\+\+ b)\//gm, (start) => `${start}${folder}/`),
  };
}
