// One branch forgets a fact, and the other moves it to another doc, with a wider scope or with its whole module.
import { trustOf } from "../../context/layout.js";
import type { Fact } from "../../context/model.js";
import { listFacts } from "../../context/parse/facts.js";
import { parseDocument } from "../../context/syntax/document.js";
import { removeFact } from "../../inbox/edits/facts.js";
import { unlessRefused } from "../../platform/errors.js";
import { unique } from "../../platform/order.js";
import { clip } from "../../platform/text.js";
import type { Merge } from "./merge.js";
import { placeFinder } from "./moved-docs.js";
import { BRANCHES, each } from "./three-way.js";

const factsIn = (text: string | undefined, path: string): Fact[] | undefined =>
  unlessRefused(() => listFacts(parseDocument(text ?? "", path)));

export function keepForgotten(merge: Merge): void {
  const { trees } = merge.sides;
  const docs = unique([...trees.base.keys(), ...trees.ours.keys(), ...trees.theirs.keys()]).filter(
    (path) =>
      trustOf(path) === "canonical" &&
      path.endsWith(".md") &&
      BRANCHES.some((side) => trees[side].get(path) !== trees.base.get(path)),
  );
  // Both branches must have taken it out of one doc.
  const shared = docs.filter(
    (path) => trees.base.has(path) && BRANCHES.every((side) => trees[side].get(path) !== trees.base.get(path)),
  );
  if (shared.length === 0) return;
  const read = each({ base: "base", ours: "ours", theirs: "theirs" } as const, (side) =>
    docs.map((path) => factsIn(merge.textIn(side, path), path)),
  );
  if ([...read.base, ...read.ours, ...read.theirs].includes(undefined)) return;
  const facts = each(read, (lists) => lists.flatMap((list) => list ?? []));
  const placeOf = { ours: placeFinder(merge, "ours"), theirs: placeFinder(merge, "theirs") };
  for (const old of facts.base.filter(({ path }) => shared.includes(path))) {
    const same = each(facts, (list) => list.filter(({ id }) => id === old.id));
    const [moved, another] = [...same.ours, ...same.theirs];
    const forgetter = same.ours.length === 0 ? "ours" : "theirs";
    const isDocRemoved = !placeOf[forgetter](old.path);
    if (!moved || another || moved.path === old.path || same.base.length > 1 || isDocRemoved) continue;
    const now = factsIn(merge.read(moved.path), moved.path)?.find(({ id }) => id === old.id);
    if (!now) continue;
    removeFact(merge, now);
    merge.notes.push(
      `One branch forgot "${clip(old.text, 120)}", and the other moved it to ${moved.path}. It stays forgotten.`,
    );
  }
}
