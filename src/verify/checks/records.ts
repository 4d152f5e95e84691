import type { Finding } from "../../context/model.js";
import type { Draft } from "../../context/writer/draft.js";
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

async function malformedCandidates(draft: Draft): Promise<Finding[]> {
  if (pendingFiles(draft.root).length === 0) return [];
  const { readInbox } = await import("../../inbox/read.js");
  return readInbox(draft).problems.map(({ message, path = "", line = 1, fix = "Correct it." }) =>
    warning("bad-candidate", {
      message: `This candidate cannot be read. ${message}`,
      path,
      line,
      fix: `${fix} Or delete the file.`,
    }),
  );
}

/** Only a warning: anyone can file a candidate, and that must not fail a build. */
export async function readableCandidates({ draft }: Subject): Promise<Check> {
  const findings = await malformedCandidates(draft);
  return { ok: "Every inbox candidate can be read", run: () => findings };
}
