import { uniqueBy } from "../../platform/order.js";
import { withCallGraph } from "../index/call-graph.js";
import { isCall, keyOf, type Declared } from "../../languages/calls.js";
import { transitiveUses, type Step } from "../index/transitive-uses.js";
import { qualifiedName, type CodeIndex } from "../../languages/model.js";
import { filesReaching, type Reached } from "../index/reach.js";

export type ReachedFile = Pick<Reached, "path" | "hops" | "typeOnly"> & { reason: string };

/** The uses that lead to a symbol, and the files that hold them or load one that runs it, each with the reason. */
export async function symbolReach(
  index: CodeIndex,
  symbol: Declared,
): Promise<{ steps: Step[]; files: ReachedFile[] }> {
  const steps = await withCallGraph(index, (graph) => transitiveUses(index, graph, symbol));
  const certainFirst = steps.toSorted((a, b) => a.depth - b.depth || +!!a.use.unconfirmed - +!!b.use.unconfirmed);
  const direct = certainFirst.map(({ use, target, depth }): ReachedFile => {
    const verb = use.unconfirmed ? "may call" : isCall(use) ? "calls" : "uses";
    const reason = `${keyOf(target) === keyOf(symbol) ? verb : "through"} ${qualifiedName(target.declaration)} at line ${use.line}`;
    return { path: use.path, hops: depth, typeOnly: use.kind === "type", reason };
  });
  // What stands at the top level of a file runs for everyone who loads that file.
  const onLoad = certainFirst.filter(
    ({ use, holder }) =>
      !use.unconfirmed &&
      use.kind !== "type" &&
      (!holder || (holder.declaration.kind === "variable" && isCall(use) && !holder.declaration.exported)),
  );
  const depths = new Map(onLoad.toReversed().map(({ use, depth }) => [use.path, depth]));
  const loading: ReachedFile[] = [];
  for (const { path, via, hops, typeOnly } of filesReaching(index, [...depths.keys()])) {
    if (hops === 0 || typeOnly) continue;
    depths.set(path, (depths.get(via ?? "") ?? 0) + 1);
    loading.push({ path, hops: depths.get(path) ?? hops, typeOnly, reason: `loads ${via}` });
  }
  const nearest = [...direct, ...loading].sort((a, b) => a.hops - b.hops);
  return { steps, files: uniqueBy(nearest, (file) => file.path) };
}
