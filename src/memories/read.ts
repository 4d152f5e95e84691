// The seam. What answers a reader reads this; what writes, checks or exports one memory reads its own store.
import { readStore } from "../context/read.js";
import type { Store } from "../context/store.js";
import { Slots } from "../platform/memo.js";
import { membersOf, type Member, type Members } from "./members.js";
import { nestedOf } from "./names.js";
import type { NestedOptions } from "./nested.js";

/** A store whose model takes in the other memories. Its policy and findings are this memory's own. */
export type Joined = Store & Members;

/** A server keeps its router for as long as the model is the same object. */
const joins = new Slots<Joined>();

/** A root's store, joined with its links, the memories nested in it and those around it. */
export async function joinStore(root: string, store: Store, options?: NestedOptions): Promise<Joined> {
  const members = await membersOf(root, store, options);
  const { self, others, missingLinks } = members;
  if (others.length === 0 && missingLinks.length === 0 && self.names.size === 0) return { ...store, ...members };
  const parts = others.map(({ name, folder, store: { revision } }) => `${name} ${folder} ${revision}`);
  const revision = [store.revision, ...parts, ...missingLinks.map(({ message }) => message)].join();
  const known = joins.get(root);
  if (known?.revision === revision) return known;
  const joined = { ...store, ...members, context: (await import("./join.js")).join(members), revision };
  joins.set(root, joined);
  return joined;
}

export async function readJoined(root: string, options?: NestedOptions): Promise<Joined> {
  return joinStore(root, await readStore(root), options);
}

/** The memories nested in this root, or in its checkouts. */
export async function nestedMemories(root: string, options?: NestedOptions): Promise<Member[]> {
  return nestedOf((await membersOf(root, await readStore(root), options)).others);
}
