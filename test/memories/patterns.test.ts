import fc from "fast-check";
import { expect, test } from "vitest";
import { covers } from "../../src/graph/ownership.js";
import { patternsInside } from "../../src/memories/patterns.js";

const pathOf = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((steps) => steps.join("/"));

const patterns = pathOf("a", "b", "*", "**", "{a,c}", "*.ts");

test("an outer pattern, written from a nested folder, covers the same files there", () => {
  fc.assert(
    fc.property(patterns, pathOf("a", "b"), pathOf("a", "b", "c"), (pattern, folder, below) => {
      const file = `${below}/f.ts`;
      expect(patternsInside(pattern, folder).some((inner) => covers(inner, file))).toBe(
        covers(pattern, `${folder}/${file}`),
      );
    }),
    { seed: 19, numRuns: 2000 },
  );
});
