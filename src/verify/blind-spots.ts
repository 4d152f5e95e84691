// A ban that cannot be checked must not pass as one that holds.
import { FORBIDDEN_RELATION, type Finding, type ModuleDoc } from "../context/model.js";
import type { Repository } from "../drift/repository.js";
import { readsImportsOf } from "../evidence/queries/unread.js";
import { fixedPart } from "../graph/ownership.js";
import { unresolvedImports } from "../languages/import-graph.js";
import { someOf } from "../platform/lists.js";
import { nameOf } from "../platform/paths.js";
import { warning } from "./checks/check.js";

async function blindSpot(
  repo: Repository,
  id: string,
  target: ModuleDoc,
): Promise<{ why: string; fix: string; files: string[] } | undefined> {
  const sources = repo.codeOf(id).filter(repo.roles.isNonTestCode);
  const unread = sources.filter((path) => !readsImportsOf(path));
  if (unread.length > 0)
    return {
      why: `cmap does not read the imports of ${someOf(unread, 2)}`,
      fix: "Check it with a linter of that language.",
      files: unread,
    };
  const stems = target.paths.map((pattern) => nameOf(fixedPart(pattern)).replace(/\.\w+$/, ""));
  const item = unresolvedImports(await repo.index()).find(
    ({ from, specifier }) =>
      specifier.split(/\/|\.(?=\w)|::/).some((part) => stems.includes(part)) && sources.includes(from),
  );
  const fix = "See why with: cmap code status";
  return item && { why: `"${item.specifier}" in ${item.from}:${item.line} cannot be resolved`, fix, files: [] };
}

/** A warning for each `must_not_depend_on` that an import may cross unseen, by a key that changes with the unread code. */
export async function uncheckedBans(repo: Repository): Promise<Map<string, Finding>> {
  const { modules } = repo.context;
  const findings = new Map<string, Finding>();
  for (const { id, docPath, relations } of modules) {
    for (const { target, line } of relations.filter(({ type }) => type === FORBIDDEN_RELATION)) {
      const banned = modules.find((module) => module.id === target);
      const spot = banned && (await blindSpot(repo, id, banned));
      if (!spot) continue;
      const message = `Whether ${id} imports ${target} is not checked: ${spot.why}.`;
      const key = [message.replace(/:\d+/, "")];
      for (const file of spot.files) key.push((await repo.fingerprints.surface(file))?.print ?? "");
      findings.set(
        key.join(),
        warning("unchecked-relation", { message, path: docPath, line, module: id, fix: spot.fix }),
      );
    }
  }
  return findings;
}
