// Candidates that would become facts. Nobody has reviewed them, so they are only ever quoted.
import type { Context, OtherMemory } from "../../context/model.js";
import { scopeOf } from "../../context/scope.js";
import { isFactChange } from "../../inbox/change.js";
import { pendingAround } from "../../inbox/files.js";
import { factThrough } from "../../memories/findings.js";
import { nestedOf, qualified } from "../../memories/names.js";
import { stampFiles } from "../../platform/file-cache.js";
import { nameOf } from "../../platform/paths.js";
import type { ListedFact } from "./model.js";
import { loadFactIndex } from "./load-index.js";
import { selectFacts, withoutLoaded, type Focus, type Selected } from "./select.js";

const MOST_WAITING = 3;
/** A file's name starts with its kind. A drafted map is most of a new inbox, and need not be read. */
const HOLDS_NO_FACT = /\/(module|path|alias|keyword|relation|verify)-\w+\.json$/;

async function listWaiting(root: string): Promise<ListedFact[]> {
  const { listCandidates } = await import("../../inbox/read.js");
  return listCandidates({ root, cwd: root }).candidates.flatMap(
    ({ id, change, module, evidence, path }): ListedFact[] => {
      if (!isFactChange(change)) return [];
      const { kind } = change;
      const modules = change.kind === "decision" ? (change.modules ?? []) : module === undefined ? [] : [module];
      const scope = scopeOf(change);
      // `remember` lists the files of the scope as evidence, but the words were not quoted from them.
      const source = scope.source ?? evidence.find((one) => !scope.appliesTo.includes(one));
      return [{ id, kind, text: change.text, path, line: 1, modules, ...scope, source }];
    },
  );
}

async function listAllWaiting(root: string, nested: OtherMemory[]): Promise<ListedFact[]> {
  const all = await listWaiting(root);
  for (const other of nested)
    all.push(
      ...(await listWaiting(`${root}/${other.folder}`)).map((fact) => ({
        ...factThrough(other, fact),
        id: qualified(other.name, fact.id),
      })),
    );
  return all;
}

/** The few waiting candidates, here or in a nested memory, that bear most on the focus. */
export async function selectWaiting(root: string, { others }: Context, focus: Focus): Promise<Selected[]> {
  const nested = nestedOf(others);
  const files = stampFiles(
    root,
    pendingAround(root, nested).filter((file) => !HOLDS_NO_FACT.test(file)),
  );
  if (files.length === 0) return [];
  const key = files.map(({ path, stamp }) => `${nameOf(path)} ${stamp}`).join();
  const index = await loadFactIndex(root, "waiting-facts", key, () => listAllWaiting(root, nested));
  const { files: atHand, task, modules } = focus;
  return withoutLoaded(index, selectFacts(index, { files: atHand, task, modules }), focus).slice(0, MOST_WAITING);
}
