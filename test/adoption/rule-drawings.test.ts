import fc from "fast-check";
import { expect, it } from "vitest";
import { drawnIn } from "../../src/adoption/stale-rules/drawings.js";
import { Listing } from "../../src/adoption/stale-rules/listing.js";

const name = fc.constantFrom("src", "lib", "db", "my-app", ".github", "页面");
const file = fc.tuple(fc.array(name, { minLength: 1, maxLength: 3 }), fc.constantFrom("a.ts", "b.py"));
const STYLES = [
  ["│   ", "├── "],
  ["|   ", "|-- "],
  ["  ", "  "],
];

it("reads back every path of a drawing, in each style, with or without remarks", () => {
  const remark = fc.constantFrom("", "  # why", " - why", "    why it is here");
  fc.assert(
    fc.property(
      fc.array(file, { minLength: 1 }),
      fc.constantFrom(...STYLES),
      remark,
      (files, [trunk, branch], said) => {
        const chains = files.flatMap(([folders, leaf]) => {
          const parts = [...folders.map((folder) => `${folder}/`), leaf];
          return parts.map((_, at) => parts.slice(0, at + 1));
        });
        const byPath = new Map(chains.map((chain) => [chain.join(""), chain]));
        const paths = [...byPath.keys()].sort();
        const lines = paths.map((path) => {
          const chain = byPath.get(path);
          return trunk.repeat(chain.length - 1) + branch + chain.at(-1) + said;
        });
        const drawn = drawnIn(["shop/", ...lines], new Listing([]));
        expect(drawn.map(({ path }) => path)).toEqual(["shop/", ...paths]);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

it("takes commands for no drawing", () => {
  expect(drawnIn(["cd src/", "  npm test", "scripts/check.sh --all"], new Listing([]))).toBeUndefined();
});
