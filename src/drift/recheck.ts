import type { Store } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { toDoubt, type Doubt } from "./model.js";
import { readRecords } from "./records.js";
import type { Scope } from "./scopes.js";
import { checkStatements } from "./statements.js";
import { Repository } from "./repository.js";

/** Checks each scope, and names the files and folders whose change could alter the answer. */
export async function* recheckScopes(
  root: string,
  store: Store,
  scopes: Scope[],
): AsyncGenerator<{ scope: Scope; doubts: Doubt[]; restsOn: string[] }> {
  const repo = new Repository(new Draft(root), store);
  const { records } = readRecords(repo.draft, scopes);
  for (const scope of scopes) {
    repo.consulted.clear();
    const found = await checkStatements(repo, scope, records.get(scope.record));
    yield { scope, doubts: found.map(toDoubt), restsOn: [scope.record, ...repo.consulted] };
  }
  repo.save();
}
