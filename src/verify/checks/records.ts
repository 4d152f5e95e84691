import { readRecords, watchedBy } from "../../drift/records.js";
import { scopesOf } from "../../drift/scopes.js";
import { pendingFiles } from "../../inbox/files.js";
import { warning, type Check, type Subject } from "./check.js";

/** The check of the review records, and the modules whose records watch nothing. */
export function reviewRecords({ draft, context }: Subject): { check: Check; unwatched: string[] } {
  const scopes = scopesOf(context);
  const { records, problems } = readRecords(draft, scopes);
  const unwatched = scopes.flatMap(({ module, record }) =>
    module && watchedBy(records.get(record)) === "nothing" ? module.id : [],
  );
  return { check: { ok: "Every review record can be read", run: () => problems }, unwatched };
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
      fix: `${fix} Or delete the file.`,
    }),
  );
  return { ok: "Every inbox candidate can be read", run: () => findings };
}
