import type { Context, ModuleDoc } from "../context/model.js";
import type { Territory } from "../graph/ownership.js";
import type { Proposal } from "../inbox/change.js";

/** A module as it will be once the layout that waits is accepted. */
export type Mapped = Territory & Partial<ModuleDoc>;

export function mapWith({ modules }: Context, waiting: Pick<Proposal, "change">[]): Mapped[] {
  const mapped = new Map<string, Mapped>(modules.map((doc) => [doc.id.toLowerCase(), doc]));
  for (const { change } of waiting) {
    if (change.kind !== "module" && change.kind !== "path") continue;
    const key = change.module.toLowerCase();
    const known = mapped.get(key) ?? (change.kind === "module" && { id: change.module, paths: [], exclude: [] });
    if (known) mapped.set(key, { ...known, paths: [...known.paths, ...change.paths] });
  }
  return [...mapped.values()];
}
