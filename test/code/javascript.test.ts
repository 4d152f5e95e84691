import { describe, expect, test } from "vitest";
import { loadIndex } from "../../src/evidence/index/load.js";
import { affectedTests, callersOf, callsFrom, relatesTo } from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";
import { lines, resolved, sites } from "./support.js";

const json = JSON.stringify;
const testsOf = async (box: Sandbox, target: string) =>
  (await affectedTests(box.project, [target])).tests.map(({ path }) => path);
const importsOf = async (box: Sandbox, path: string) =>
  (await loadIndex(box.root)).files
    .get(path)
    .imports.map((item) => (item.unresolved ? "unresolved" : item.paths.join(" ")));

describe("CommonJS", () => {
  const lib = {
    "text.js": lines("exports.tidy = function () {};", "module.exports.shout = () => 1;"),
    "ship.js": "module.exports = async function ship() {};",
  };

  test.each([
    'module.exports = { ...require("./text"), ship: require("./ship") };',
    'const text = require("./text"), ship = require("./ship");\nmodule.exports = { ...text, ship };',
    'const text = require("./text");\nmodule.exports = { tidy: text.tidy, ship: require("./ship") };',
    'exports.tidy = require("./text").tidy;\nexports.ship = require("./ship");',
    'Object.assign(module.exports, require("./text"), { ship: require("./ship") });',
    'module.exports = Object.assign({}, require("./text"), { ship: require("./alias") });',
    '__exportStar(require("./text"), exports);\nexports.ship = require("./alias");',
  ])("calls are followed through %s", async (barrel) => {
    const box = new Sandbox({
      ...lib,
      "alias.js": 'module.exports = require("./ship");',
      "index.js": barrel,
      "a.js": lines('const lib = require("./");', "lib.tidy();", "lib.ship();", "((lib) => lib.tidy())(other);"),
      "b.js": lines('const { tidy: trim, ship } = require("./");', "trim();", "ship();", 'require("./").tidy();'),
    });
    expect(await sites(box, "tidy")).toEqual(["a.js:2", "b.js:2", "b.js:4"]);
    expect(await sites(box, "ship")).toEqual(["a.js:3", "b.js:3"]);
  });

  test("a method of the exported object is called through `this`", async () => {
    const box = new Sandbox({
      "reply.js": lines(
        "var reply = module.exports = {};",
        "reply.finish = function finish() {};",
        "reply.send = function () { return this.finish(); };",
      ),
    });
    expect(await sites(box, "finish")).toEqual(["reply.js:3"]);
  });
});

test("a function is called through an object that holds it, and not through a namesake", async () => {
  const box = new Sandbox({
    "post.ts": "export function post() {}",
    "kit.ts": lines(
      'import { post } from "./post";',
      "export const kit = { post, forms: { send: post } };",
      "export const typed: Record<string, () => void> = { post };",
      "export const useKit = () => Object.freeze({ post });",
      "export const other = { post: console.log };",
      "export default { post };",
    ),
    "save.ts": lines(
      'import all, { kit, typed, useKit, other } from "./kit";',
      "export function save() { kit.post(); }",
      "function more() { kit.forms.send();",
      "  typed.post();",
      "  const { post } = useKit(); post();",
      "  all.post();",
      "  other.post(); }",
    ),
    "save.test.ts": lines('import { save } from "./save";', "save();"),
  });
  expect(await sites(box, "post.ts:post")).toEqual([2, 3, 4, 5, 6].map((line) => `save.ts:${line}`));
  expect((await callersOf(box.project, "post.ts:post")).callers[0].via).toBe("kit.post");
  expect(await testsOf(box, "post.ts:post")).toEqual(["save.test.ts"]);
  expect((await callsFrom(box.project, "save")).calls).toMatchObject([{ name: "post", path: "post.ts" }]);
});

test("an import of a script with typings beside it reaches both", async () => {
  const box = new Sandbox({
    "dial/index.js": lines("export function turn() {}", "export class Dial { reset() {} }"),
    "dial/index.d.ts": lines(
      "export declare function turn(): Dial;",
      "export declare class Dial { reset(): void }",
      "export interface Options {}",
    ),
    "barrel.ts": 'export * from "./dial/index.js";',
    "panel.ts": lines('import { turn } from "./dial";', "export const go = () => turn().reset();"),
    "far.ts": lines('import * as all from "./barrel";', 'import { turn } from "./barrel";', "all.turn();", "turn();"),
    "panel.test.ts": 'import { go } from "./panel";',
  });
  expect(await sites(box, "turn")).toEqual(["far.ts:3", "far.ts:4", "panel.ts:2"]);
  expect(await sites(box, "dial/index.js:Dial.reset")).toEqual(["panel.ts:2"]);
  for (const file of ["dial/index.js", "dial/index.d.ts"]) expect(await testsOf(box, file)).toEqual(["panel.test.ts"]);
  expect((await callsFrom(box.project, "go")).calls.map(({ path }) => path)).toEqual([
    "dial/index.js",
    "dial/index.js",
  ]);
});

describe("platform suffixes", () => {
  const files = {
    "buzz.ts": "export function buzz() {}",
    "buzz.web.ts": "export function buzz() {}",
    "tap/index.ios.ts": "export function tap() {}",
    "tap/index.android.ts": "export function tap() {}",
    "all.ts": lines('export * from "./buzz";', 'export { tap } from "./tap";'),
    "app.ts": lines('import { buzz, tap } from "./all";', "buzz();", "tap();"),
  };

  test("an import stands for the file of each platform", async () => {
    const box = new Sandbox({ ...files, "package.json": json({ dependencies: { expo: "*" } }) });
    expect(await importsOf(box, "all.ts")).toEqual(["buzz.ts buzz.web.ts", "tap/index.ios.ts tap/index.android.ts"]);
    expect(await sites(box, "buzz.web.ts:buzz")).toEqual(["app.ts:2"]);
    expect(await sites(box, "index.android.ts:tap")).toEqual(["app.ts:3"]);
  });

  test("elsewhere they count only where no plain file fits, or as `moduleSuffixes` says", async () => {
    const box = new Sandbox(files);
    expect(await importsOf(box, "all.ts")).toEqual(["buzz.ts", "tap/index.ios.ts tap/index.android.ts"]);
    box.write({ "tsconfig.json": json({ compilerOptions: { moduleSuffixes: [".ios", ""] } }) });
    expect(await importsOf(box, "all.ts")).toEqual(["buzz.ts", "tap/index.ios.ts"]);
  });
});

test("Deno's import maps and workspace members lead to sources", async () => {
  const files = {
    "deno.jsonc": `// root\n${json({
      imports: { "@/": "./src/", store: "./src/store.ts", "src/log": "npm:log@1", time: "jsr:@acme/clock@^1" },
      scopes: { "./old/": { store: "./old/store.ts" } },
    })}`,
    "clock/deno.json": json({
      name: "@acme/clock",
      exports: { ".": "./mod.ts", "./zone": "./tz.ts" },
      importMap: "maps/a.json",
    }),
    "clock/maps/a.json": json({ imports: { store: "../tz.ts" } }),
    ...Object.fromEntries(["clock/mod.ts", "clock/tz.ts", "src/store.ts", "old/store.ts"].map((path) => [path, ""])),
  };
  expect(
    await resolved(files, "main.ts", [
      "store",
      "@/store.ts",
      "@/none.ts",
      "src/log",
      "@acme/clock",
      "time/zone",
      "jsr:@std/fs",
    ]),
  ).toEqual(["src/store.ts", "src/store.ts", "unresolved", "package", "clock/mod.ts", "clock/tz.ts", "package"]);
  expect(await resolved(files, "old/main.ts", ["store"])).toEqual(["old/store.ts"]);
  expect(await resolved(files, "clock/main.ts", ["store", "@/store.ts"])).toEqual(["clock/tz.ts", "src/store.ts"]);
});

test("a path in `outDir` leads to its source under `rootDir`", async () => {
  const files = {
    "core/package.json": json({
      name: "core",
      imports: { "#base": "./distribution/base.js" },
      exports: { ".": "./distribution/index.js", "./parts/*": { types: "./typings/parts/*/index.d.ts" } },
    }),
    "core/tsconfig.json": json({
      compilerOptions: { rootDir: "source", outDir: "distribution", declarationDir: "typings" },
    }),
    "util/tsconfig.build.json": json({ compilerOptions: { outDir: "../built/util" }, include: ["code/**/*.ts"] }),
    ...Object.fromEntries(["base.ts", "index.ts", "parts/knob/index.tsx"].map((path) => [`core/source/${path}`, ""])),
    "util/code/pad.mts": "",
  };
  expect(
    await resolved(files, "core/bin/run.js", [
      "core",
      "core/parts/knob",
      "#base",
      "../distribution",
      "../../built/util/pad.mjs",
      "../distribution/none.js",
    ]),
  ).toEqual([
    "core/source/index.ts",
    "core/source/parts/knob/index.tsx",
    "core/source/base.ts",
    "core/source/index.ts",
    "util/code/pad.mts",
    "unresolved",
  ]);
});

test("a type that JSDoc imports is a type-only import, and gives its methods their callers", async () => {
  const box = new Sandbox({
    "cart.ts": "export class Cart { total() {} }",
    "a.js": lines('/** @param {import("./cart").Cart} cart */', "export const sum = (cart) => cart.total();"),
    "b.js": lines(
      '/** @import { Cart } from "./cart" */',
      "",
      "/** @param {Cart} cart, see {@link Cart} */",
      "export function f(cart) { cart.total(); }",
    ),
    "c.js": lines("export {};", '/** @typedef {import("./cart").Cart} Basket */'),
    "d.js": lines("/** Text. */", `export const text = '/** @type {import("./cart").Cart} */';`),
    "e.ts": lines('/** @type {import("./cart").Cart} */', "export let cart;"),
  });
  expect(await relatesTo(box.project, "cart.ts")).toMatchObject({
    dependents: [],
    typeOnlyDependents: ["a.js", "b.js", "c.js"],
  });
  expect(await sites(box, "Cart.total")).toEqual(["a.js:2", "b.js:4"]);
});

test("a worker's script is imported by the file that starts it", async () => {
  const box = new Sandbox({
    "w.ts": "",
    "main.ts": lines(
      'new Worker(new URL("./w.ts", import.meta.url), { type: "module" });',
      'const url = new URL("w.js", import.meta.url); new SharedWorker(url.href);',
      'cp.fork(path.join(__dirname, "w.js"));',
      'new Piscina({ filename: require.resolve("./w") });',
      'navigator.serviceWorker.register("/w.js");',
      'new Worker("./gone.js");',
      'new Worker("emails"); new Worker(new URL("./w.ts", base)); read(new URL("./w.ts", import.meta.url));',
    ),
  });
  expect(await importsOf(box, "main.ts")).toEqual([...Array(5).fill("w.ts"), "unresolved"]);
});

test("a glob imports every file that fits, and one that is added later", async () => {
  const box = new Sandbox({
    "tsconfig.json": json({ compilerOptions: { paths: { "@/*": ["./src/*"] } } }),
    "package.json": json({ imports: { "#pages/*": "./src/pages/*" } }),
    ...Object.fromEntries(["a.ts", "a.test.ts", "deep/index.ts", "c.json"].map((name) => [`src/pages/${name}`, ""])),
    "src/main.ts": lines(
      'import.meta.glob(["./pages/**/*.ts", "!**/*.test.ts"]);',
      'import.meta.glob<Page>("@/pages/*.{json,md}", { eager: true });',
      'import.meta.glob("/src/*.ts");',
      'require.context("./pages", false, /test\\.ts$/);',
      "import(`./pages/${name}/index.js`);",
      'require("./pages/" + name + ".json");',
      'import.meta.glob("#pages/deep/*.ts");',
      "import(`./${name}`); import(name);",
    ),
  });
  const pages = (...names: string[]) => names.map((name) => `src/pages/${name}`).join(" ");
  const rest = [pages("a.test.ts"), pages("deep/index.ts"), pages("c.json"), pages("deep/index.ts")];
  expect(await importsOf(box, "src/main.ts")).toEqual([
    pages("a.ts", "deep/index.ts"),
    pages("c.json"),
    "unresolved",
    ...rest,
  ]);
  box.write({ "src/late.ts": "" });
  expect((await importsOf(box, "src/main.ts"))[2]).toBe("src/late.ts");
});
