import { pathsInside } from "../../memories/names.js";
import { treesOf } from "../../platform/checkouts.js";
import { findPrecedents, type Found } from "../precedents/precedents.js";
import { precedentThrough, type Question } from "../precedents/rank.js";

/** The precedents of files, each from the history of the checkout that holds it. */
export async function precedentsAcross(root: string, question: Question, find = findPrecedents): Promise<Found> {
  const all: Found = { precedents: [] };
  for (const tree of treesOf(root)) {
    const files = question.files.flatMap((file) =>
      pathsInside(tree.folder, [file.path]).map((path) => ({ ...file, path })),
    );
    if (files.length === 0) continue;
    const { precedents, note } = await find(tree.root, { ...question, files });
    all.precedents.push(...precedents.map((one) => precedentThrough(tree, one)));
    all.note ??= note;
  }
  return all;
}
