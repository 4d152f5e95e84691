import { PATHS } from "../context/layout.js";
import type { Store } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { parentOf } from "../platform/paths.js";
import { toDoubt, type Doubt } from "./model.js";
import { factFileOf, factFilesIn } from "./record-files.js";
import { readRecords } from "./records.js";
import { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";
import { checkStatements } from "./statements.js";

/** The facts that an unreadable file of their record covers. */
function unchecked({ record, statements, module, path }: Scope, file: string): Doubt[] {
  const reason = "its review record cannot be read";
  return statements
    .filter(({ id, kind }) => kind !== "prose" && (file === record || file === factFileOf(record, id)))
    .map(({ id, line }) => ({
      fact: id,
      grade: "changed",
      unchecked: true,
      reason,
      module: module?.id,
      path,
      line,
      source: { path: file },
    }));
}

/** By its record, what a scope watches; or by git's history, the names that it does not. */
export type Basis = "record" | "history";

/** Checks each scope, and names the files and folders whose change could alter the answer. */
export async function* recheckScopes(
  root: string,
  store: Store,
  scopes: Scope[],
  basis: Basis,
): AsyncGenerator<{ scope: Scope; doubts: Doubt[]; restsOn: string[] }> {
  const repo = new Repository(new Draft(root), store);
  const { records, problems } = readRecords(repo.draft, scopes);
  const files = repo.draft.list(PATHS.reviews);
  const vanished = basis === "history" ? new (await import("./vanished.js")).VanishedNames(repo) : undefined;
  for (const scope of scopes) {
    repo.consulted.clear();
    const record = records.get(scope.record);
    const parts = [scope.record, ...factFilesIn(files, scope.record)];
    const doubts = vanished
      ? (await vanished.check(scope, record)).map(({ suspicion }) => toDoubt(suspicion))
      : [
          ...(await checkStatements(repo, scope, record)).map(toDoubt),
          ...problems.flatMap(({ path = "" }) => (parts.includes(path) ? unchecked(scope, path) : [])),
        ];
    yield { scope, doubts, restsOn: [parentOf(scope.record), ...parts, ...repo.consulted] };
  }
  vanished?.save();
  repo.save();
}
