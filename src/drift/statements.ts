import { checkModulePaths } from "./files.js";
import { checkablePart, restsOnLeftOut } from "./left-out.js";
import type { Suspicion } from "./model.js";
import { checkNames } from "./names.js";
import type { ReviewRecord } from "./records.js";
import { checkRelations } from "./relations.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";

/** Checks all that a scope states. Without a record, that is its paths, links, verify commands and forbidden imports. */
export async function checkStatements(repo: Repository, scope: Scope, whole?: ReviewRecord): Promise<Suspicion[]> {
  const record = whole && checkablePart(repo, whole);
  const found = [
    ...checkModulePaths(repo, scope, record),
    ...(await checkRelations(repo, scope, record)),
    ...(await checkNames(repo, scope, record)),
  ];
  return found.filter((one) => !restsOnLeftOut(repo, one));
}
