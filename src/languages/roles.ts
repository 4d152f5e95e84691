// What a file is for: by the usual names of folders and files, unless policy.yml says otherwise.
import type { Policy, Role } from "../context/policy.js";
import { buildOwnership } from "../graph/ownership.js";
import { memoize, memoizeWeakly } from "../platform/memo.js";
import { normalisePath, parentOf } from "../platform/paths.js";
import { isCodePath } from "./registry.js";
import { isNamedAsTest, usualRole } from "../context/usual-roles.js";

export interface Roles {
  /** Differs whenever a role could: the key for anything cached by role. */
  key: string;
  roleOf: (path: string) => Role;
  /** A test, or a helper that lives among tests. */
  isTest: (path: string) => boolean;
  /** Code that is the product itself. */
  isProduct: (path: string) => boolean;
  /** Code that a module should own: all but tests. */
  isNonTestCode: (path: string) => boolean;
  /** For ordering answers: 0 for the product and its support, 1 for examples, 2 for tests. */
  distance: (path: string) => number;
}

const DISTANCES: Record<Role, number> = { source: 0, support: 0, example: 1, test: 2 };

/** The roles under a policy's `roles`, in which the most specific path wins, as among modules. */
export const rolesUnder = memoizeWeakly((stated: Partial<Policy["roles"]>): Roles => {
  const claims = Object.entries(stated).map(([id, paths]) => ({ id, paths: paths.map(normalisePath), exclude: [] }));
  const { ownerOf } = buildOwnership(claims);
  const isStated = claims.some(({ paths }) => paths.length > 0);
  const roleOf = memoize((path: string): Role => {
    const role = isStated ? (ownerOf(path) as Role | undefined) : undefined;
    // A folder that is said to hold source still has its tests in it.
    const isTestInFolder = role && isNamedAsTest(path) && role === ownerOf(`${parentOf(path)}/-`);
    return isTestInFolder ? "test" : (role ?? usualRole(path));
  });
  return {
    key: isStated ? JSON.stringify(stated) : "",
    roleOf,
    isTest: (path) => roleOf(path) === "test",
    isProduct: (path) => isCodePath(path) && roleOf(path) === "source",
    isNonTestCode: (path) => isCodePath(path) && roleOf(path) !== "test",
    distance: (path) => DISTANCES[roleOf(path)],
  };
});

export const USUAL_ROLES = rolesUnder({});

export function productionFirst({ distance }: Roles, paths: readonly string[]): string[] {
  return paths.toSorted((a, b) => distance(a) - distance(b));
}
