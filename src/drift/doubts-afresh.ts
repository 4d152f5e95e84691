import type { Store } from "../context/read.js";
import { Draft } from "../context/writer/draft.js";
import { toDoubt, type Doubt } from "./model.js";
import { readRecords } from "./records.js";
import type { Scope } from "./scopes.js";
import { checkStatements } from "./statements.js";
import { Survey } from "./survey.js";

/** Checks each scope, and names the files and folders whose change could alter the answer. */
export async function* doubtsAfresh(
  root: string,
  store: Store,
  scopes: Scope[],
): AsyncGenerator<{ scope: Scope; doubts: Doubt[]; restsOn: string[] }> {
  const survey = new Survey(new Draft(root), store);
  const { records } = readRecords(survey.draft, scopes);
  for (const scope of scopes) {
    survey.consulted.clear();
    const found = await checkStatements(survey, scope, records.get(scope.record));
    yield { scope, doubts: found.map(toDoubt), restsOn: [scope.record, ...survey.consulted] };
  }
  survey.save();
}
