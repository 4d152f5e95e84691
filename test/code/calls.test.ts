import { describe, expect, test } from "vitest";
import { affectedTests, callersOf, callPath, callsFrom, impactOf } from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";
import { lines, sites } from "./support.js";

test("a function is followed through barrels, renames, namespaces and JSX, and not by name", async () => {
  const box = new Sandbox({
    "lib.tsx": "export function Save() {}\nexport default Save;",
    "barrel.ts": 'export { Save as Store } from "./lib";\nexport * as all from "./lib";',
    "a.tsx": lines(
      'import { Store as Keep, all } from "./barrel";',
      "Keep();",
      "<Keep>x</Keep>;",
      "all.Save();",
      "[1].map(Keep);",
      "((Keep) => Keep())(f);",
    ),
    "b.ts": lines('import Any from "./lib";', "Any.call(null);", "// Save()", "other.Save();"),
    "c.ts": lines('const { Save } = await import("./lib");', "Save();", 'import("./lib").then((lib) => lib.Save());'),
    "d.ts": "export function Save() {}\nSave();",
    "E.vue": lines(
      "<script setup>",
      'import { Store } from "./barrel";',
      "</script>",
      '<template><p @click="Store(1)">Store</p></template>',
    ),
  });
  expect(await sites(box, "lib.tsx:Save")).toEqual([
    "E.vue:4",
    "a.tsx:2",
    "a.tsx:3",
    "a.tsx:4",
    "b.ts:2",
    "c.ts:2",
    "c.ts:3",
  ]);
  const { references, importedBy } = await callersOf(box.project, "Save", { in: "lib.tsx", limit: 0 });
  expect(references.filter((site) => site.path === "a.tsx")).toMatchObject([{ line: 5, text: "[1].map(Keep);" }]);
  expect(importedBy).toContain("barrel.ts");
});

test("a component is still found behind a wrapper or a lazy import", async () => {
  const box = new Sandbox({
    "page.tsx": "const Page = () => null;\nexport default memo(Page);",
    "app.tsx": 'import Shown from "./page";\n<Shown />;',
    "late.tsx": 'const Late = lazy(() => import("./page"));',
  });
  expect(await callersOf(box.project, "Page")).toMatchObject({
    callers: [{ path: "app.tsx", line: 2, kind: "jsx" }],
    references: [{ path: "late.tsx" }, { path: "page.tsx" }],
  });
});

test("CommonJS exports are followed", async () => {
  const box = new Sandbox({
    "lib.js": lines("function one() {}", "module.exports = { one, two() {} };"),
    "three.js": "module.exports = function three() {};",
    "four.js": lines("exports.four = () => 4;", "exports.four();"),
    "use.js": lines(
      'const lib = require("./lib");',
      'const { one: first } = require("./lib");',
      "lib.one();",
      "first();",
      "lib.two();",
      'const go = require("./three");',
      "go();",
      'require("./four").four();',
    ),
  });
  expect(await sites(box, "one")).toEqual(["use.js:3", "use.js:4"]);
  expect(await sites(box, "two")).toEqual(["use.js:5"]);
  expect(await sites(box, "three")).toEqual(["use.js:7"]);
  expect(await sites(box, "four")).toEqual(["four.js:2", "use.js:8"]);
});

describe("methods", () => {
  const box = new Sandbox({
    "app/tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "~/*": ["../core/*"] } } }),
    "core/store.ts": lines(
      "export interface Store { put(key: string): void }",
      "export class Disk implements Store { put() { this.#sync(); } #sync() {} }",
      "export class Memory implements Store { put() {} }",
      "export const fake: Store = { put() {} };",
      "export const open = async () => new Map([[1, new Disk()]]);",
    ),
    "app/main.ts": lines(
      'import { open, Memory, type Store } from "~/store";',
      "export async function viaTypes() { (await open()).get(1)?.put(); }",
      "export function viaInterface(store: Store) { store.put('a'); }",
      "export function sibling() { new Memory().put(); }",
      "export function untyped(store: any) { store.put(); }",
      "export function top(store: Store) { viaInterface(store); }",
    ),
  });

  test("are found by the receiver's type, and through the interface, but not in a sibling", async () => {
    const result = await callersOf(box.project, "Disk.put");
    expect(result.callers.map(({ name, via }) => [name, via])).toEqual([
      ["viaTypes", undefined],
      ["viaInterface", "Store.put"],
    ]);
    expect(result.unconfirmed.map((site) => site.name)).toEqual(["untyped"]);
  });

  test("of an interface, an object literal, a private name and a constructor", async () => {
    expect(await sites(box, "Store.put")).toEqual(["app/main.ts:2", "app/main.ts:3", "app/main.ts:4"]);
    expect(await sites(box, "fake.put")).toEqual(["app/main.ts:3"]);
    expect(await sites(box, "Disk.sync")).toEqual(["core/store.ts:2"]);
    expect(await sites(box, "Disk")).toEqual(["core/store.ts:5"]);
  });

  test("depth, calls and path", async () => {
    const { callers } = await callersOf(box.project, "Disk.#sync", { depth: 0 });
    expect(callers.map(({ name, depth }) => `${depth} ${name}`)).toEqual([
      "1 Disk.put",
      "2 viaTypes",
      "2 viaInterface",
      "3 top",
    ]);
    const { calls } = await callsFrom(box.project, "viaTypes", { depth: 2 });
    expect(calls.map(({ name, depth }) => `${depth} ${name}`)).toEqual(["1 open", "1 put", "2 Disk", "2 #sync"]);
    expect((await callPath(box.project, "top", "Disk.#sync")).steps.map((step) => step.name)).toEqual([
      "top",
      "viaInterface",
      "Disk.put",
    ]);
    expect((await callPath(box.project, "sibling", "Disk.#sync")).steps).toEqual([]);
  });
});

test("methods of one name in one value are kept apart", async () => {
  const box = new Sandbox({
    "api.ts": lines(
      "export const api = {",
      "  users: { get() {} },",
      "  posts: { get() {} },",
      "};",
      "export const pair = [",
      "  { run() {} },",
      "  { run() {} },",
      "] as const;",
    ),
    "use.ts": lines('import { api, pair } from "./api";', "api.users.get();", "api.posts.get();", "pair[1].run();"),
    "use.test.ts": 'import "./use";',
  });
  expect(await sites(box, "api.users.get")).toEqual(["use.ts:2"]);
  expect(await sites(box, "posts.get")).toEqual(["use.ts:3"]);
  expect((await affectedTests(box.project, ["posts.get"])).tests).toMatchObject([{ path: "use.test.ts" }]);
  await expect(sites(box, "pair.run")).rejects.toMatchObject({ code: "ambiguous-symbol" });
  expect(await sites(box, "pair.run", { in: "api.ts:7" })).toEqual(["use.ts:4"]);
});

test("types come from installed packages where there are any", async () => {
  const box = new Sandbox({
    "node_modules/boxes/index.d.ts": "export declare function box<T>(value: T): { current: T };",
    "a.ts": lines('import { box } from "boxes";', "export class A { go() {} }", "box(new A()).current.go();"),
  });
  expect(await sites(box, "A.go")).toEqual(["a.ts:3"]);
  box.remove("node_modules");
  expect(await callersOf(box.project, "A.go")).toMatchObject({ callers: [], unconfirmed: [{ line: 3 }] });
});

test("none is told apart from unknown, ambiguous, unparsed and unresolved", () => {
  const box = new Sandbox({
    "a.ts": "export function unused() {}\nexport function twin() {}",
    "b.ts": "export function twin() {}",
    "bad.ts": "const text = `\nfunction lost() {}",
    "c.ts": 'import { unused } from "@/a";\nunused();',
  });
  const failure = (...args: string[]) => {
    const { status, stdout } = box.run(["code", ...args, "--json"]);
    return `${status} ${JSON.parse(stdout).error.code}`;
  };
  const none = box.run(["code", "callers", "unused"]);
  expect(none.status).toBe(1);
  expect(none.stdout).toMatch(/^No call of unused/);
  expect(none.stderr).toMatch(/^warning: .*bad\.ts:2 \(syntax error\)[^]*c\.ts:1 "@\/a"[^]*Only 0% of local imports/);
  expect(box.run(["code", "impact", "b.ts:twin"]).stdout).toMatch(
    /^The code that cmap could follow has no use of twin.*\nIt is exported/,
  );
  expect(failure("callers", "unusde")).toBe("2 unknown-symbol");
  expect(failure("callers", "twin")).toBe("2 ambiguous-symbol");
  expect(failure("callers", "lost", "--in", "bad.ts")).toBe("2 unparsed-file");
  expect(failure("relates", "nope.ts")).toBe("2 unknown-file");
  expect(failure("find", "a", "--kind", "verb")).toBe("2 bad-usage");
});

describe("affected and impact", () => {
  const make = () =>
    new Sandbox({
      "package.json": JSON.stringify({ devDependencies: { vitest: "1" } }),
      "src/index.ts": 'export * from "./math";\nexport * from "./text";\nexport * from "./sum";',
      "src/math.ts": "export const add = () => 1;\nexport const sub = () => 2;",
      "src/text.ts": "export const trim = () => 1;",
      "src/sum.ts": 'import { add } from "./math";\nexport const sum = () => [1].reduce(add);',
      "test/a sum.test.ts": 'import { sum } from "../src";\nsum();',
      "test/add.test.ts": 'import { add } from "../src";\nadd();',
      "test/sub.test.ts": 'import { sub } from "../src";\nsub();',
      "test/text.test.ts": 'import { trim } from "../src";\ntrim();',
    }).commit();
  const reach = async (box: Sandbox, targets: string[], options = {}) =>
    (await affectedTests(box.project, targets, options)).tests.map(({ path, hops }) => `${hops} ${path.slice(5, -8)}`);

  test("names are followed through barrels, and a symbol narrows further", async () => {
    const box = make();
    expect(await reach(box, ["src/math.ts"])).toEqual(["1 add", "1 sub", "2 a sum"]);
    expect(await reach(box, ["src/index.ts"])).toHaveLength(4);
    expect(box.cmap("code", "affected", "add")).toBe(
      lines(
        "2 test files reach add",
        "  test/add.test.ts  calls add at line 2",
        "  test/a sum.test.ts  2 hops, through sum at line 2",
        "run: npx vitest run test/add.test.ts 'test/a sum.test.ts'",
      ),
    );
  });

  test("--changed sees edits and deletions, and needs git", async () => {
    const box = make();
    expect(await reach(box, [], { changed: true })).toEqual([]);
    box.write({ "src/text.ts": "export const trim = () => 2;" });
    expect(await reach(box, [], { changed: true })).toEqual(["1 text"]);
    box.commit().remove("src/sum.ts");
    expect(await reach(box, [], { changed: true })).toContain("2 a sum");
    expect((await affectedTests(box.project, ["package.json"])).warnings).toContainEqual(
      expect.stringContaining("Any test"),
    );
    await expect(reach(new Sandbox(), [], { changed: true })).rejects.toMatchObject({ code: "no-git" });
  });

  test("code that runs on load, or for a framework, still reaches its tests", async () => {
    const box = new Sandbox({
      "src/a.ts": "export function boot() {}\nexport function draw() {}",
      "src/b.ts": 'import { boot } from "./a";\nboot();\nexport const b = 1;',
      "src/c.ts": 'import { draw } from "./a";\nexport class C { render() { draw(); } }',
      "test/b.test.ts": 'import { b } from "../src/b";',
      "test/c.test.ts": 'import { C } from "../src/c";\nmount(C);',
    });
    expect(await reach(box, ["boot"])).toEqual(["2 b"]);
    expect(await reach(box, ["draw"])).toEqual(["3 c"]);
  });

  test("impact has no depth limit", async () => {
    const chain = Array.from({ length: 30 }, (_, at) => [
      `f${at + 1}.ts`,
      `import { f${at} } from "./f${at}";\nexport const f${at + 1} = () => f${at}();`,
    ]);
    const box = new Sandbox({
      "f0.ts": "export const f0 = () => 0;",
      ...Object.fromEntries(chain),
      "end.test.ts": 'import { f30 } from "./f30";\nf30();',
    });
    expect(await impactOf(box.project, "f0")).toMatchObject({
      counts: { callers: 31, files: 30, tests: 1 },
      tests: [{ hops: 31 }],
      truncated: true,
    });
    expect(await impactOf(box.project, "f0.ts")).toMatchObject({ counts: { callers: 1, files: 30, tests: 1 } });
  });
});
