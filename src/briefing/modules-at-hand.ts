import { findModule } from "../context/lookup.js";
import type { Context, ModuleDoc } from "../context/model.js";
import type { Route } from "../graph/route.js";
import { unique } from "../platform/order.js";
import type { FileAtHand } from "./facts/match-places.js";

const MOST_OWNERS = 2;
/** Of the likeliest file's chance. The owner of a file far behind it would only add stray facts. */
const LEAST_SHARE = 0.3;

function docsOf(context: Context, ids: string[]): ModuleDoc[] {
  return ids.flatMap((id) => findModule(context, id) ?? []);
}

/** The modules that the task itself matched. */
export function routedModules(context: Context, { contextModules }: Route): ModuleDoc[] {
  return docsOf(
    context,
    contextModules.flatMap(({ id, source }) => (source === "direct" ? id : [])),
  );
}

/** The owners of the likeliest files that the route did not name. `maxContext` counts them too. */
export function unroutedOwners(
  context: Context,
  routed: ModuleDoc[],
  files: FileAtHand[],
  maxContext = Infinity,
): ModuleDoc[] {
  const best = Math.max(0, ...files.map(({ likelihood = 0 }) => likelihood));
  const owners = files.flatMap(({ owners, likelihood = 0 }) => (likelihood >= LEAST_SHARE * best ? owners : []));
  const others = unique(owners).filter((id) => !routed.some((doc) => doc.id === id));
  return docsOf(context, others.slice(0, Math.min(MOST_OWNERS, maxContext - routed.length)));
}

/** Code and history tell checkouts apart better than docs do. */
export function likeliestCheckoutFirst(docs: ModuleDoc[], checkout?: string): ModuleDoc[] {
  const isThere = ({ origin = "" }: ModuleDoc): number => Number(origin.split("/")[0] === checkout);
  return docs.toSorted((a, b) => isThere(b) - isThere(a));
}
