import { PATHS } from "../../context/layout.js";
import type { Finding } from "../../context/model.js";
import type { Draft } from "../../context/writer/draft.js";
import { recordOfFile } from "../../drift/record-files.js";
import { readRecords, watchedBy } from "../../drift/records.js";
import { scopesOf, type Scope } from "../../drift/scopes.js";
import { pendingFiles } from "../../inbox/files.js";
import { RESOLVE_FIX } from "../../platform/errors.js";
import { parentOf } from "../../platform/paths.js";
import { warning, type Check, type Subject } from "./check.js";

/** A merge leaves such a file, where one branch renamed a module and the other accepted a fact for it. */
function strayFactFiles(draft: Draft, scopes: Scope[]): Finding[] {
  const known = new Set(scopes.map(({ record }) => record.normalize("NFC")));
  const isStray = (path: string): boolean =>
    parentOf(path) === PATHS.reviews && recordOfFile(path) !== path.normalize("NFC") && !known.has(recordOfFile(path));
  const message = "This review record is of a module that has no doc, so nothing watches the names in it.";
  const fix = "After a merge, run `cmap resolve`. If the module is gone, delete the file.";
  return draft
    .list(PATHS.reviews)
    .flatMap((path) => (isStray(path) ? warning("stray-review-record", { message, path, fix }) : []));
}

/** The check of the review records, and the modules whose records watch nothing. */
export function reviewRecords({ draft, context }: Subject): { check: Check; unwatched: string[] } {
  const scopes = scopesOf(context);
  const { records, problems } = readRecords(draft, scopes);
  const unwatched = scopes.flatMap(({ module, record }) =>
    module && watchedBy(records.get(record)) === "nothing" ? module.id : [],
  );
  // A doc that cannot be read has no scope either.
  const run = (): Finding[] => [...problems, ...(context.problems.length > 0 ? [] : strayFactFiles(draft, scopes))];
  return { check: { ok: "Every review record can be read", run }, unwatched };
}

/** Only a warning: anyone can file a candidate, and that must not fail a build. */
export async function readableCandidates({ draft }: Subject): Promise<Check> {
  const hasAny = pendingFiles(draft.root).length > 0;
  const problems = hasAny ? (await import("../../inbox/read.js")).readInbox(draft).problems : [];
  const findings = problems.map(({ message, path = "", line = 1, fix = "Correct it." }) =>
    warning("bad-candidate", {
      message: `This candidate cannot be read. ${message}`,
      path,
      line,
      fix: fix === RESOLVE_FIX ? fix : `${fix} Or delete the file.`,
    }),
  );
  return { ok: "Every inbox candidate can be read", run: () => findings };
}
