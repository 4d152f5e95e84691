import type { OtherMemory } from "../context/model.js";
import { strictPolicy } from "../context/read.js";
import { allFacts } from "../context/statements.js";
import { docWarnings } from "../platform/errors.js";
import { uniqueBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { linkTarget, type Member } from "./members.js";
import { readJoined } from "./read.js";

/** What another memory holds. */
interface Counts {
  modules: number;
  facts: number;
  decisions: number;
}

export interface Memories {
  /** This memory's own, as policy.yml names them. One that is not on this machine has no counts. */
  links: ({ name: string; path: string; present: boolean } & Partial<Counts>)[];
  /** Those that bear on it with no entry here: nested ones, those around it, and their links. */
  others: (OtherMemory & Counts)[];
  warnings: string[];
}

function countsOf({ store: { context } }: Member): Counts {
  return {
    modules: context.modules.length,
    facts: allFacts(context).length,
    decisions: context.decisions.filter(({ active }) => active).length,
  };
}

/** The links, and every other memory that bears on this one. */
export async function listLinks({ root }: Project): Promise<Memories> {
  const store = await readJoined(root, { survey: "fresh" });
  const stated = Object.entries(strictPolicy(store).links).map(([name, path]) => {
    const target = linkTarget(root, path);
    const linked = [store.self, ...store.others.filter(({ kind }) => kind === "link")];
    return { name, path, member: linked.find((one) => one.root === target) };
  });
  const rest = uniqueBy(store.others, ({ name }) => name).filter(
    (other) => !stated.some(({ member }) => member === other),
  );
  return {
    links: stated.map(({ name, path, member }) => ({ name, path, present: !!member, ...(member && countsOf(member)) })),
    others: rest.map((other) => ({ name: other.name, kind: other.kind, folder: other.folder, ...countsOf(other) })),
    warnings: docWarnings(store.context),
  };
}
