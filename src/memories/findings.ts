import type { Foreign, OtherMemory } from "../context/model.js";
import { cmapIn } from "./command.js";
import { pathThrough, qualified } from "./names.js";

/** A finding or doubt of another memory, with its places, its module and the commands of its fix as seen from here. */
export function findingThrough<
  T extends { path?: string; module?: string; message?: string; fix?: string; source?: { path: string } },
>({ name, folder }: OtherMemory, finding: T): T & Foreign {
  const { path, module, message, fix, source } = finding;
  return {
    ...finding,
    origin: name,
    path: path && pathThrough(folder, path),
    module: module && qualified(name, module),
    message: source ? message?.replace(`(${source.path}`, () => `(${pathThrough(folder, source.path)}`) : message,
    fix: fix?.replace(/(?<=: |`)cmap (?=[a-z])/g, () => `${cmapIn(folder)} `),
    source: source && { ...source, path: pathThrough(folder, source.path) },
  };
}

/** A nested memory's fact or decision, with its places and modules as they are called here. */
export function factThrough<T extends { path: string; modules: string[]; appliesTo: string[] }>(
  { name, folder }: OtherMemory,
  fact: T,
): T & Foreign {
  return {
    ...fact,
    origin: name,
    within: folder,
    path: pathThrough(folder, fact.path),
    modules: fact.modules.map((id) => qualified(name, id)),
    appliesTo: fact.appliesTo.map((path) => pathThrough(folder, path)),
  };
}
