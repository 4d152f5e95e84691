import fc from "fast-check";
import { expect, test } from "vitest";
import { essentialLinks } from "../../src/export/layout/essential-links.js";
import { drawPicture } from "../../src/export/layout/picture.js";

const STYLE = {
  sizeOf: (label) => ({ width: 30 + 8 * label.length, height: 32 }),
  outer: { gap: 20, step: 40 },
  inner: { gap: 10, step: 26 },
  cellGap: 6,
  padding: 12,
  title: 32,
  screen: 1600,
};

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const linksOf = (text) => text.split(" ").map(([from, to]) => ({ from, to, count: 1 }));

test("any graph, cycles and strange ids included, has each module once, in the frame and clear of the others", () => {
  const graphs = fc.record({
    folders: fc.array(fc.nat(4), { maxLength: 70, size: "max" }),
    pairs: fc.array(fc.tuple(fc.nat(70), fc.nat(70)), { maxLength: 150, size: "max" }),
  });
  const id = (at) => ["constructor", "__proto__", "toString"][at] ?? `m${at}`;
  fc.assert(
    fc.property(graphs, ({ folders, pairs }) => {
      const modules = folders.map((folder, at) => ({ id: id(at), paths: [folder ? `f${folder}/${at}` : `${at}`] }));
      const relations = pairs.map(([from, to]) => ({ from: id(from), to: id(to), type: "depends_on" }));
      const { nodes, groups, width, height } = drawPicture(modules, relations, STYLE);
      expect(nodes.map((node) => node.id).sort()).toEqual(modules.map((module) => module.id).sort());
      for (const boxes of [nodes, groups]) {
        expect(boxes.filter((a, at) => boxes.slice(0, at).some((b) => overlap(a, b)))).toEqual([]);
        expect(
          boxes.filter((a) => !(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height)),
        ).toEqual([]);
      }
    }),
    { seed: 8, numRuns: 25 },
  );
});

test("the outline of a dense graph drops what a longer path implies, and keeps all of a sparse one", () => {
  const drawn = (text) => essentialLinks([..."abcd"], linksOf(text), false).map(({ from, to }) => from + to);
  expect(drawn("ab ac ad bc bd cd")).toEqual(["ab", "bc", "cd"]);
  expect(drawn("ab ac bc ca")).toEqual(["ab", "ac", "bc", "ca"]);
});

test("sixty modules in a few folders are grouped, lose their shared prefix and fit a screen", () => {
  const areas = ["middleware", "helper", "adapter"];
  const leaves = Array.from({ length: 59 }, (_, at) => ({
    id: `${areas[at % 3]}-item${at}`,
    paths: [`src/${areas[at % 3]}/item${at}/index.ts`],
  }));
  const relations = leaves.map(({ id }) => ({ from: id, to: "core", type: "depends_on" }));
  const picture = drawPicture([{ id: "core", paths: ["src"] }, ...leaves], relations, STYLE);
  expect(picture.groups.map(({ label }) => label).sort()).toEqual(["src/adapter/", "src/helper/", "src/middleware/"]);
  expect(picture.nodes.find(({ id }) => id === "helper-item1").label).toBe("item1");
  expect(picture.links.map(({ count }) => count).sort()).toEqual([19, 20, 20]);
  expect(picture.width <= 1300 && picture.height <= 1000).toBe(true);
});
