// A `must_not_depend_on` between two memories, which neither one's own drift check can see.
import { findModule } from "../context/lookup.js";
import { FORBIDDEN_RELATION } from "../context/model.js";
import { importsReaching } from "../drift/relations.js";
import { loadIndex } from "../evidence/index/load.js";
import { buildOwnership } from "../graph/ownership.js";
import { readJoined, type Joined } from "../memories/read.js";
import { withBaseTree } from "./base-tree.js";
import { blindSpot, uncheckedBan } from "./blind-spots.js";
import { error, inDoc } from "./checks/check.js";
import type { Issue } from "./verify.js";

const ELSEWHERE = {
  why: "its code is outside this project",
  fix: "Run `verify --drift` from a root that holds both, or check it with a linter.",
};

async function checkBans(root: string, { context }: Joined): Promise<Issue[]> {
  const findings: Issue[] = [];
  const ownership = buildOwnership(context.modules);
  for (const module of context.modules) {
    for (const relation of module.relations.filter(({ type }) => type === FORBIDDEN_RELATION)) {
      const { target, line } = relation;
      const banned = findModule(context, target);
      if (!banned || banned.origin === module.origin) continue;
      const place = inDoc(module, line);
      if (banned.contextOnly) {
        findings.push(uncheckedBan(module, relation, ELSEWHERE));
        continue;
      }
      const index = await loadIndex(root);
      const isTarget = (path: string): boolean => ownership.ownersOf(path).includes(target);
      const isOwn = (path: string): boolean => ownership.ownersOf(path).includes(module.id) && !isTarget(path);
      const files = index.paths.filter((path) => isOwn(path) && !index.roles.isTest(path));
      const spot = blindSpot(index, files.filter(index.roles.isNonTestCode), banned);
      if (spot) findings.push(uncheckedBan(module, relation, spot));
      for (const [path, item] of importsReaching(index, files, { isOwn, isTarget })) {
        const message = `${module.id} must not depend on ${target}, but ${path}:${item.line} imports it.`;
        findings.push({
          ...error("forbidden-import", { message, ...place, fix: "Remove the import, or the relation." }),
          reason: `the code imports ${target}`,
          source: { path, line: item.line },
        });
      }
    }
  }
  return findings;
}

/**
 * An error for each import that crosses such a ban; with `base`, unless it did where the branch began. A ban that
 * cannot be checked gets a warning.
 */
export async function bansAcross(root: string, joined: Joined, base?: string): Promise<Issue[]> {
  const found = await checkBans(root, joined);
  if (base === undefined || !found.some(({ source }) => source)) return found;
  const before = await withBaseTree(root, base, async (folder) => checkBans(folder, await readJoined(folder)));
  const keyOf = ({ module, reason, source }: Issue): string => `${module} ${reason} ${source?.path}`;
  const known = new Set(before.map(keyOf));
  return found.filter((one) => !one.source || !known.has(keyOf(one)));
}
