import { isTestFile } from "./reach.js";
import type { CodeIndex } from "../../languages/model.js";
import type { CallGraph } from "./call-graph.js";
import { containerOf, holderAt, keyOf, type Declared, type Use } from "../../languages/calls.js";

export interface Step {
  use: Use;
  /** What is used there. */
  target: Declared;
  /** The declaration that the use stands in; none at the top level of a file. */
  holder?: Declared;
  depth: number;
}

const isType = ({ declaration }: Declared): boolean => declaration.kind === "type" || declaration.kind === "interface";

/**
 * Every use that leads to `start`, nearest first and to any depth: calls, and also references, since a callback is
 * called by someone. Code that nothing names, such as `render` or a handler in an object, runs for its container.
 */
export async function transitiveUses(index: CodeIndex, graph: CallGraph, start: Declared): Promise<Step[]> {
  const steps: Step[] = [];
  const queue = [{ target: start, depth: 1 }];
  const seen = new Set([keyOf(start)]);
  const visit = (target: Declared | undefined, depth: number): void => {
    if (!target || seen.has(keyOf(target))) return;
    seen.add(keyOf(target));
    queue.push({ target, depth });
  };
  for (const { target, depth } of queue) {
    const { kind, name } = target.declaration;
    const container = containerOf(index, target);
    // A field's initialiser runs with the constructor, whoever reads the field.
    const isField = kind === "property" && target !== start;
    const uses = (isField && container?.declaration.kind !== "class" ? [] : await graph.usesOf(target)).filter(
      (use) => use.kind !== "import" && (use.kind !== "type" || isType(target)) && (!use.unconfirmed || depth === 1),
    );
    for (const use of uses) {
      const holder = holderAt(index, use.path, use.offset);
      steps.push({ use, target, holder, depth });
      if (!use.unconfirmed && !isTestFile(index, use.path)) visit(holder, depth + 1);
    }
    const inObject = kind === "method" && container?.declaration.kind !== "class" && container && !isType(container);
    const unnamed = uses.every((use) => use.unconfirmed) && (target !== start || name === "render");
    if (isField || inObject || unnamed) visit(container, depth + 1);
  }
  return steps;
}
