// A project in a subfolder has its workflow at the repository's root. No transaction of the project reaches that far,
// so a second one follows it there.
import fs from "node:fs";
import path from "node:path";
import { CONTEXT } from "../../context/layout.js";
import type { Draft } from "../../context/writer/draft.js";
import type { Receipt, WriteOptions } from "../../context/writer/transact.js";
import { statOf } from "../../platform/files.js";
import { gitPrefix } from "../../platform/git.js";
import type { Project } from "../../platform/project.js";
import { draftWorkflow, draftWorkflowRemoval, workflowPath } from "../../verify/workflow.js";
import { changeHostFiles } from "./host-files.js";

type Options = WriteOptions & { ci?: string; force?: boolean; backup?: boolean };

interface Subfolder {
  /** From the repository's root to the project, and back. */
  down: string;
  up: string;
}

export function subfolderOf(root: string): Subfolder | undefined {
  const prefix = gitPrefix(root);
  return prefix ? { down: prefix.slice(0, -1), up: prefix.replace(/[^/]+/g, "..") } : undefined;
}

async function changeTop<T extends Receipt>(
  { root }: Project,
  { up }: Subfolder,
  options: Options,
  done: T,
  plan: (draft: Draft) => void,
): Promise<T> {
  const top = path.resolve(root, up);
  const hadContext = statOf(path.join(top, CONTEXT));
  const { changed, diff, backup } = await changeHostFiles(
    { root: top, cwd: top },
    options,
    (draft) => (plan(draft), {}),
  );
  // It holds only the place of the writer's lock.
  if (!hadContext && !backup && !options.dryRun) fs.rmSync(path.join(top, CONTEXT), { recursive: true, force: true });
  return {
    ...done,
    changed: [...done.changed, ...changed.map((file) => up + file)],
    diff: diff ? `${done.diff}${diff}` : done.diff,
  };
}

/** Completes an installation with the workflow, if one was asked for and the project is in a subfolder. */
export async function addOuterWorkflow<T extends Receipt & { notes: string[] }>(
  project: Project,
  options: Options,
  done: T,
): Promise<T> {
  const place = options.ci && subfolderOf(project.root);
  if (!place) return done;
  return changeTop(project, place, options, done, (draft) =>
    done.notes.push(...draftWorkflow(draft, place.down, options.force)),
  );
}

export async function removeOuterWorkflow<T extends Receipt>(project: Project, options: Options, done: T): Promise<T> {
  const place = subfolderOf(project.root);
  if (!place || !statOf(path.join(project.root, place.up, workflowPath(place.down)))) return done;
  return changeTop(project, place, options, done, (draft) => draftWorkflowRemoval(draft, place.down));
}
