// A `must_not_depend_on` between two memories, which neither one's own drift check can see.
import { findModule } from "../context/lookup.js";
import { FORBIDDEN_RELATION, type Finding } from "../context/model.js";
import { loadIndex } from "../evidence/index/load.js";
import { buildOwnership, type Ownership } from "../graph/ownership.js";
import { originsOf } from "../languages/import-graph.js";
import type { CodeIndex } from "../languages/model.js";
import type { Joined } from "../memories/read.js";
import { error, inDoc, warning } from "./checks/check.js";

function crossings(
  index: CodeIndex,
  ownership: Ownership,
  id: string,
  target: string,
): { path: string; line: number }[] {
  const isTarget = (path: string): boolean => ownership.ownersOf(path).includes(target);
  return [...index.files.values()].flatMap(({ path, imports }) => {
    if (index.roles.isTest(path) || !ownership.ownersOf(path).includes(id) || isTarget(path)) return [];
    const item = imports.find(
      (one) => !one.inTest && [...one.paths, ...originsOf(index, one).map((origin) => origin.path)].some(isTarget),
    );
    return item ? { path, line: item.line } : [];
  });
}

/** An error for each import that crosses such a ban. Where the banned code is not below this root, says that it cannot look. */
export async function bansAcross(root: string, { context }: Joined): Promise<Finding[]> {
  const findings: Finding[] = [];
  const ownership = buildOwnership(context.modules);
  for (const module of context.modules) {
    for (const { target, line } of module.relations.filter(({ type }) => type === FORBIDDEN_RELATION)) {
      const banned = findModule(context, target);
      if (!banned || banned.origin === module.origin) continue;
      const place = inDoc(module, line);
      if (banned.contextOnly) {
        const message = `Whether ${module.id} imports ${target} is not checked: its code is outside this project.`;
        const fix = "Run `verify --drift` from a root that holds both, or check it with a linter.";
        findings.push(warning("unchecked-relation", { message, ...place, fix }));
        continue;
      }
      for (const at of crossings(await loadIndex(root), ownership, module.id, target)) {
        const message = `${module.id} must not depend on ${target}, but ${at.path}:${at.line} imports it.`;
        findings.push(error("forbidden-import", { message, ...place, fix: "Remove the import, or the relation." }));
      }
    }
  }
  return findings;
}
