import fc from "fast-check";
import { expect, it } from "vitest";
import { addToList, mapList, removeField, renameKey, setField } from "../../src/context/edit/front-matter.js";
import { parseDocument } from "../../src/context/syntax/document.js";
import { encodeLike } from "../../src/context/writer/encoding.js";
import { decodeText, encodeRaw } from "../../src/platform/text.js";

const RUNS = { seed: 7, numRuns: 250 };
const path = "doc.md";

/** The ways people write a list, with the items of each. */
const LISTS: [string, string[]][] = [
  [" [a, b]", ["a", "b"]],
  [" [ a , 'b' , ] #c1", ["a", "b"]],
  [" [\n    a, #c1\n    b #c2\n  ]", ["a", "b"]],
  [" [\n    a,\n    #c1\n    b,\n    c,\n  ]", ["a", "b", "c"]],
  [" []", []],
  [' #c1\n  - a\n  #c2\n  - "b"', ["a", "b"]],
  ["\n- a\n- b\n#c1", ["a", "b"]],
  ["\n  -   a\n\n  -\n    b", ["a", "b"]],
  ["\n  - >-\n    a\n  - b", ["a", "b"]],
  [" a #c1", ["a"]],
  [" a, b", ["a", "b"]],
  ["\n  a", ["a"]],
  [' "a, b"', ["a, b"]],
  ["", []],
  [" #c1", []],
  [" ~", []],
];

const docs = fc
  .record({
    lead: fc.constantFrom("", "\n\n"),
    before: fc.constantFrom("", "#c8\nid: x\n"),
    key: fc.constantFrom("depends_on", "Depends On", '"depends-on"'),
    list: fc.constantFrom(...LISTS),
    nested: fc.boolean(),
    after: fc.constantFrom("", "\n#c9\nlast: |\n  text\n"),
    body: fc.constantFrom("", "\n# Title\n\n```\n---\n```"),
  })
  .map(({ lead, before, key, list: [written, items], nested, after, body }) => {
    const entry = nested ? `relations:\n  ${key}:${written.replaceAll("\n", "\n  ")}` : `${key}:${written}`;
    const [head, tail] = [`${lead}---\n${before}`, `${after}---${body}`];
    return {
      text: `${head}${entry}\n${tail}`,
      head,
      tail,
      items,
      keys: nested ? ["relations", "depends_on"] : ["depends_on"],
    };
  });

const awkward = fc.constantFrom(
  "404",
  "1.10",
  "no",
  "null",
  "~",
  "a: b",
  "x #y",
  "[id]",
  "*.ts",
  "- a",
  "---",
  "it's",
  '"q"',
  "购物车",
  "a\\b",
  "a\nb",
);
const items = fc.uniqueArray(
  fc.oneof(
    awkward,
    fc
      .string({ unit: "grapheme", minLength: 1 })
      .map((text) => text.normalize("NFC").trim())
      .filter(Boolean),
  ),
  { minLength: 1, maxLength: 3 },
);

function listIn(text: string, keys: string[]) {
  const { front } = parseDocument(text, path);
  return (keys.length > 1 ? front.map("relations") : front).list(keys.at(-1) ?? "");
}

/** All outside the edited key is as it was, and so is every comment. */
function expectRestKept(edited: string, { text, head, tail }: { text: string; head: string; tail: string }) {
  expect([edited.slice(0, head.length), edited.slice(-tail.length)]).toEqual([head, tail]);
  expect(edited.match(/#c\d/g)).toEqual(text.match(/#c\d/g));
}

it("adds any text to a list in any style, once", () => {
  fc.assert(
    fc.property(docs, items, (doc, added) => {
      const edited = addToList({ path, text: doc.text }, doc.keys, added);
      expect(listIn(edited, doc.keys)).toEqual([...new Set([...doc.items, ...added])]);
      expectRestKept(edited, doc);
      expect(addToList({ path, text: edited }, doc.keys, added)).toBe(edited);
    }),
    RUNS,
  );
});

it("replaces and removes items", () => {
  fc.assert(
    fc.property(docs, fc.subarray(["a", "b", "c"]), awkward, (doc, removed, word) => {
      const change = (item: string) => (removed.includes(item) ? undefined : item === "a" ? word : item);
      const edited = mapList({ path, text: doc.text }, doc.keys, change);
      expect(listIn(edited, doc.keys)).toEqual(doc.items.flatMap((item) => change(item) ?? []));
      expectRestKept(edited, doc);
    }),
    RUNS,
  );
});

it("sets, renames and removes a key", () => {
  fc.assert(
    fc.property(docs, items, fc.boolean(), (doc, value, flow) => {
      const source = { path, text: doc.text };
      const set = setField(source, doc.keys, { items: value, flow });
      expect(listIn(set, doc.keys)).toEqual(value);
      const renamed = renameKey(source, doc.keys, "uses");
      expect(listIn(renamed, doc.keys.with(-1, "uses"))).toEqual(doc.items);
      expectRestKept(renamed, doc);
      const removed = removeField(source, doc.keys);
      expect(listIn(removed, doc.keys)).toEqual([]);
      for (const edited of [set, removed])
        expect([edited.startsWith(doc.head), edited.endsWith(doc.tail)]).toEqual([true, true]);
    }),
    RUNS,
  );
});

it("adds a missing key, and taking it out again restores the bytes in any encoding", () => {
  const boms = fc.constantFrom("", "efbbbf", "fffe", "feff");
  fc.assert(
    fc.property(docs, items, boms, fc.constantFrom("\n", "\r\n"), (doc, added, bom, end) => {
      const bytes = encodeRaw(doc.text.replaceAll("\n", end), Buffer.from(bom, "hex"));
      const edited = encodeLike(bytes, addToList({ path, text: decodeText(bytes) }, ["tags"], added), path);
      expect(listIn(decodeText(edited), ["tags"])).toEqual(added);
      expect(listIn(decodeText(edited), doc.keys)).toEqual(doc.items);
      expect(encodeLike(edited, removeField({ path, text: decodeText(edited) }, ["tags"]), path).equals(bytes)).toBe(
        true,
      );
    }),
    RUNS,
  );
});

it.each([
  ["# Title\n", "---\nrelations:\n  uses:\n    - a\n---\n# Title\n"],
  ["---\n---\n", "---\nrelations:\n  uses:\n    - a\n---\n"],
  ["---\nrelations: {}\n---\n", "---\nrelations: {uses: [a]}\n---\n"],
  ["---\nrelations: { x: [b] } # c\n---\n", "---\nrelations: { x: [b], uses: [a] } # c\n---\n"],
  ["---\nrelations: [] # c\n---\n", "---\nrelations: # c\n  uses:\n    - a\n---\n"],
])("makes the parents that a key lacks in %j", (text, edited) => {
  expect(addToList({ path, text }, ["relations", "uses"], ["a"])).toBe(edited);
});

it("refuses a list that is a YAML alias, with its line", () => {
  const text = "---\nx: &l [a]\ntags: *l\n---\n";
  expect(() => addToList({ path, text }, ["tags"], ["b"])).toThrow(
    expect.objectContaining({ code: "cannot-edit", line: 3 }),
  );
});
