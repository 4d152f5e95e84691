import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { asOnlyWriter, finishInterruptedWrite } from "../../platform/journal.js";
import { warnLater } from "../../platform/notices.js";
import type { Project } from "../../platform/project.js";
import { MASK } from "../../platform/redact.js";
import type { Staging } from "../../platform/staging.js";
import { decodeText } from "../../platform/text.js";
import { requireContext } from "../read.js";
import { refuseCrossings } from "./borders.js";
import { commit } from "./commit.js";
import { Draft, type Edit } from "./draft.js";

export interface WriteOptions {
  /** Plan the change and return its diff, but write nothing. */
  dryRun?: boolean;
}

/** What a write did, or would do. */
export interface Receipt {
  dryRun: boolean;
  /** Root-relative paths. */
  changed: string[];
  /** A unified diff, for a dry run. */
  diff?: string;
  /** A secret was masked, since the file is committed. */
  redacted?: boolean;
}

const MASKED = `A secret was masked as ${MASK}, since the memory is shared. Say where it is kept instead.`;

export function diffOf(edits: Edit[]): string {
  const side = (bytes: Buffer | undefined, name: string): [string, string] =>
    bytes ? [name, decodeText(bytes)] : ["/dev/null", ""];
  const patches = edits.map(({ path, before, after }) => {
    const [[oldName, oldText], [newName, newText]] = [side(before, `a/${path}`), side(after, `b/${path}`)];
    return createTwoFilesPatch(oldName, newName, oldText, newText, undefined, undefined, {
      context: 2,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return patches.join("");
}

/**
 * The one way to change a project's files. `plan` edits a draft under the lock; if it returns, all its edits
 * land, and if it throws, none does. Canonical files are refused outside `withCanonicalRight`. Does not nest.
 */
export async function transact<T extends object>(
  root: string,
  options: WriteOptions,
  plan: (draft: Draft) => T | void | Promise<T | void>,
): Promise<T & Receipt> {
  const run = async (staging?: Staging): Promise<T & Receipt> => {
    const draft = new Draft(root);
    const result = (await plan(draft)) as T;
    const edits = draft.edits();
    await refuseCrossings(root, edits);
    if (staging) commit(root, staging, edits);
    const changed = edits.map((edit) => edit.path);
    const masking = draft.hasMasked && edits.length > 0 ? { redacted: true } : undefined;
    if (masking) warnLater(root, MASKED);
    return { ...result, dryRun: !staging, changed, diff: staging ? undefined : diffOf(edits), ...masking };
  };
  if (!options.dryRun) return asOnlyWriter(root, run);
  await finishInterruptedWrite(root);
  return run();
}

/** As {@link transact}, for a project that must have been set up. */
export async function changeMemory<T extends object>(
  { root }: Project,
  options: WriteOptions,
  plan: (draft: Draft) => T | Promise<T>,
): Promise<T & Receipt> {
  requireContext(root);
  return transact(root, options, plan);
}
