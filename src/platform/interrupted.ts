// What becomes of a change whose writer was killed after it had written the journal.
import fs from "node:fs";
import path from "node:path";
import { CmapError } from "./errors.js";
import { ifPresent, listFolder, resolveInside } from "./files.js";
import { checkoutOf } from "./git.js";
import { sha256 } from "./hash.js";
import { someOf } from "./lists.js";
import { warnLater } from "./notices.js";
import { removeAll, whenReleased } from "./replace-file.js";
import {
  applyStep,
  clearStaging,
  SET_ASIDE,
  stagingOf,
  type Journal,
  type JournalStep,
  type Staging,
} from "./staging.js";

function readJournal(staging: Staging): Journal {
  try {
    const read = JSON.parse(fs.readFileSync(staging.journal, "utf8")) as Journal | JournalStep[];
    // cmap 0.3 wrote the steps alone.
    const journal = Array.isArray(read) ? { steps: read } : read;
    return journal.steps.every((step) => !/(^|[\\/])\.git([\\/]|$)/i.test(step.path.trim())) ? journal : { steps: [] };
  } catch {
    return { steps: [] };
  }
}

function belongsHere(root: string, { checkout }: Journal): boolean {
  return checkout === undefined || checkout === checkoutOf(root);
}

function isAsPlanned(root: string, step: JournalStep): boolean {
  const now = ifPresent(() => fs.readFileSync(resolveInside(root, step.path)));
  return (now && sha256(now)) === step.before;
}

/** The files that were in place before the kill. */
function landed(staging: Staging, steps: JournalStep[]): JournalStep[] {
  return steps.filter(({ action }, at) => action === "write" && !fs.existsSync(path.join(staging.folder, String(at))));
}

const named = (steps: JournalStep[]): string => someOf(steps.map((step) => step.path));

function complete(root: string, staging: Staging): void {
  const { steps } = readJournal(staging);
  const done = new Set(landed(staging, steps));
  // After `git restore` or the like, the rest alone would be half a change.
  const discarded = [...done].filter((step) => isAsPlanned(root, step));
  const kept = `.context/generated/interrupted-${Date.now()}`;
  const overtaken: JournalStep[] = [];
  steps.forEach((step, at) => {
    if (done.has(step)) return;
    if (discarded.length === 0 && isAsPlanned(root, step)) return applyStep(root, staging, step, at);
    if (step.action === "remove") return;
    applyStep(root, staging, { ...step, path: `${kept}/${step.path}` }, at);
    overtaken.push(step);
  });
  clearStaging(staging);
  if (overtaken.length === 0 && discarded.length === 0) return;
  const message =
    discarded.length > 0
      ? `An interrupted change was not completed, because its edits to ${named(discarded)} have been undone since.`
      : `An interrupted change was completed, except in files edited since: ${named(overtaken)}.`;
  const where =
    discarded.length > 0 ? "`git status` shows what is left of it." : `Its version of each is under ${kept}/.`;
  throw new CmapError({ code: "interrupted-write", message, fix: `${where} Run the command again.`, exitCode: 3 });
}

/** The changes that were set aside for the branch that is out now. The user is told of the others. */
export function dueChanges(root: string): Staging[] {
  return listFolder(path.join(root, SET_ASIDE)).flatMap((name) => {
    const staging = stagingOf(root, `${SET_ASIDE}/${name}`);
    const journal = readJournal(staging);
    if (belongsHere(root, journal)) return [staging];
    const carried = landed(staging, journal.steps).filter((step) => !isAsPlanned(root, step));
    const sentences = [
      `A change was interrupted on ${journal.checkout}, and is not completed on another branch.`,
      carried.length > 0 && `It had already written ${named(carried)}.`,
      `Check out ${journal.checkout} and run any cmap command to complete it, or delete ${SET_ASIDE}/${name} to drop it.`,
    ];
    warnLater(root, sentences.filter(Boolean).join(" "));
    return [];
  });
}

/** Completes what killed writers left for this branch, and sets the rest aside. The caller is the only writer. */
export function recover(root: string, staging: Staging): void {
  const setAside = resolveInside(root, SET_ASIDE);
  if (belongsHere(root, readJournal(staging))) complete(root, staging);
  else {
    fs.mkdirSync(setAside, { recursive: true });
    whenReleased(() => fs.renameSync(staging.folder, path.join(setAside, String(Date.now()))));
  }
  for (const due of dueChanges(root)) complete(root, due);
  if (listFolder(setAside).length === 0) removeAll(setAside);
}
