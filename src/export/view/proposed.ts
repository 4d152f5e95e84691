// What candidates would add to the graph. The page runs this too.
import type { Edge } from "../../graph/edges.js";
import type { ChangeOf } from "../../inbox/change.js";
import type { Inbox } from "./model.js";

export function proposedModules(inbox?: Inbox): (ChangeOf<"module"> & { id: string })[] {
  return (inbox?.candidates ?? []).flatMap(({ change }) =>
    change.kind === "module" ? { ...change, id: change.module } : [],
  );
}

export function proposedRelations(inbox?: Inbox): Edge[] {
  return (inbox?.candidates ?? []).flatMap(({ change }) =>
    change.kind === "relation"
      ? change.relations.map(({ target, type, why }) => ({ from: change.module, to: target, type, why }))
      : [],
  );
}
