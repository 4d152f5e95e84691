// A ban that cannot be checked must not pass as one that holds.
import { FORBIDDEN_RELATION, type Finding, type ModuleDoc, type Relation } from "../context/model.js";
import type { Repository } from "../drift/repository.js";
import { readsImportsOf } from "../evidence/queries/unread.js";
import { fixedPart } from "../graph/ownership.js";
import { unresolvedImports } from "../languages/import-graph.js";
import type { CodeIndex } from "../languages/model.js";
import { someOf } from "../platform/lists.js";
import { nameOf } from "../platform/paths.js";
import { inDoc, warning } from "./checks/check.js";

interface BlindSpot {
  why: string;
  fix: string;
  files: string[];
}

/** What may hide an import of `target` in `sources`: their language, or an import that does not resolve. */
export function blindSpot(index: CodeIndex, sources: string[], target: ModuleDoc): BlindSpot | undefined {
  const unread = sources.filter((path) => !readsImportsOf(path));
  if (unread.length > 0)
    return {
      why: `cmap does not read the imports of ${someOf(unread, 2)}`,
      fix: "Check it with a linter of that language.",
      files: unread,
    };
  const stems = target.paths.map((pattern) => nameOf(fixedPart(pattern)).replace(/\.\w+$/, ""));
  const item = unresolvedImports(index).find(
    ({ from, specifier }) =>
      specifier.split(/\/|\.(?=\w)|::/).some((part) => stems.includes(part)) && sources.includes(from),
  );
  const fix = "See why with: cmap code status";
  return item && { why: `"${item.specifier}" in ${item.from}:${item.line} cannot be resolved`, fix, files: [] };
}

export function uncheckedBan(
  module: ModuleDoc,
  { target, line }: Relation,
  { why, fix }: Omit<BlindSpot, "files">,
): Finding {
  const message = `Whether ${module.id} imports ${target} is not checked: ${why}.`;
  return warning("unchecked-relation", { message, ...inDoc(module, line), fix });
}

/** A warning for each `must_not_depend_on` that an import may cross unseen, by a key that changes with the unread code. */
export async function uncheckedBans(repo: Repository): Promise<Map<string, Finding>> {
  const { modules } = repo.context;
  const findings = new Map<string, Finding>();
  for (const module of modules) {
    for (const relation of module.relations.filter(({ type }) => type === FORBIDDEN_RELATION)) {
      const banned = modules.find(({ id }) => id === relation.target);
      const spot =
        banned && blindSpot(await repo.index(), repo.codeOf(module.id).filter(repo.roles.isNonTestCode), banned);
      if (!spot) continue;
      const finding = uncheckedBan(module, relation, spot);
      const key = [finding.message.replace(/:\d+/, "")];
      for (const file of spot.files) key.push((await repo.fingerprints.surface(file))?.print ?? "");
      findings.set(key.join(), finding);
    }
  }
  return findings;
}
