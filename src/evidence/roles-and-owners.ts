import { buildOwnership, type Ownership } from "../graph/ownership.js";
import { rolesUnder, USUAL_ROLES, type Roles } from "../languages/roles.js";
import { hasContext } from "../platform/project.js";

/** What the memory says of the project's files, where there is one: their roles and their owners. */
export async function readRolesAndOwners(root: string): Promise<{ roles: Roles; ownerOf: Ownership["ownerOf"] }> {
  if (!hasContext(root)) return { roles: USUAL_ROLES, ownerOf: () => undefined };
  const { policy, context } = await (await import("../context/store.js")).loadStore(root);
  return { roles: rolesUnder(policy.roles), ownerOf: buildOwnership(context.modules).ownerOf };
}
