import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { affectedTests, codeStatus, findSymbols, relatesTo } from "../../src/index.js";
import { originsOf } from "../../src/languages/import-graph.js";
import { loadIndex, readIndex } from "../../src/evidence/index/load.js";
import { qualifiedName, type CodeIndex } from "../../src/languages/model.js";
import { scriptParser } from "../../src/languages/typescript/parser.js";
import { Sandbox } from "../support/sandbox.js";
import { lines } from "./support.js";

const declared = (path: string, text: string) =>
  scriptParser
    .extract(path, text)
    .declarations.map(
      (each) => `${each.line}-${each.endLine} ${each.exported ? "+" : "-"}${each.kind} ${qualifiedName(each)}`,
    );
const names = async (box: Sandbox, name: string) =>
  (await findSymbols(box.project, name)).matches.map((each) => each.name);

test("declarations: overloads, members, objects, nested functions and later exports", () => {
  const text = lines(
    "export function f(a: string): void;",
    "export function f(a: unknown) { const plain = 1; const inner = () => plain; }",
    "class A { constructor(private db: Db) {} #p() {} get v() { return 1; } set v(x) {} go = () => 1 }",
    "export interface I { m(): void; n: number }",
    "export const api = { get() {}, size: 1 }, { x, y: [z] } = load();",
    "export { A };",
  );
  expect(declared("a.ts", text)).toEqual([
    "1-2 +function f",
    "2-2 -function f.inner",
    "3-3 +class A",
    "3-3 +constructor A.constructor",
    "3-3 -property A.db",
    "3-3 -method A.#p",
    "3-3 +property A.v",
    "3-3 +method A.go",
    "4-4 +interface I",
    "4-4 +method I.m",
    "4-4 +property I.n",
    "5-5 +variable api",
    "5-5 +method api.get",
    "5-5 +variable x",
    "5-5 +variable z",
  ]);
});

test("CommonJS and Vue declarations keep their lines", () => {
  expect(
    declared(
      "a.cjs",
      lines('const fs = require("fs");', "exports.a = () => 1;", "function b() {}", "module.exports.b = b;"),
    ),
  ).toEqual(["2-2 +function a", "3-3 +function b"]);
  const vue = lines(
    "<template><p>é</p></template>",
    "<!-- <script>function no() {}</script> -->",
    '<script setup lang="ts" generic="T extends A<B>">',
    "function yes(a: T) {}",
    "</script>",
  );
  expect(declared("Card.vue", vue)).toEqual(["1-5 +class Card", "4-4 -function yes"]);
});

test("every kind of import is an edge, and type-only ones stand apart", async () => {
  const box = new Sandbox({
    "lib.ts": '"use server";\nexport const a = 1;\nexport type T = 1;',
    "static.ts": 'import { a, type T } from "./lib";',
    "dynamic.ts": 'export const load = () => import("./lib");',
    "required.cjs": 'const { a } = require("./lib");',
    "barrel.ts": 'export { a as b } from "./lib";',
    "user.ts": 'import { b } from "./barrel";',
    "types.ts": 'import { type T } from "./lib";',
    "query.ts": 'type U = import("./lib").T;',
    "prose.ts": '// import "./lib"\nconst text = `import "./lib"`;',
  });
  expect(await relatesTo(box.project, "lib.ts")).toMatchObject({
    directive: "use server",
    exports: ["a", "T"],
    dependents: ["barrel.ts", "dynamic.ts", "required.cjs", "static.ts"],
    typeOnlyDependents: ["query.ts", "types.ts"],
    throughBarrels: ["user.ts"],
  });
  const index = await loadIndex(box.root);
  expect(originsOf(index, index.files.get("user.ts")!.imports[0]!)).toEqual([
    { path: "lib.ts", name: "a", through: ["barrel.ts"] },
  ]);
});

test("barrels that re-export each other end", async () => {
  const box = new Sandbox({
    "a.ts": 'export * from "./b";',
    "b.ts": 'export * from "./a";',
    "c.test.ts": 'import { x } from "./a";',
  });
  expect((await affectedTests(box.project, ["b.ts"])).tests.map((each) => each.path)).toEqual(["c.test.ts"]);
});

test("BOM, CRLF and UTF-16 read as the clean file", async () => {
  const text = "// one\r\nexport function wanted() {}";
  const box = new Sandbox({
    "bom.ts": `\uFEFF${text}`,
    "中 文/wide.ts": Buffer.from(`\uFEFF${text}`, "utf16le"),
  }).commit();
  const { matches } = await findSymbols(box.project, "wanted");
  expect(matches.map((each) => `${each.path}:${each.line}`)).toEqual(["bom.ts:2", "中 文/wide.ts:2"]);
});

test("awkward files are indexed as far as possible or skipped, and counted", async () => {
  const box = new Sandbox({
    ".gitignore": "built/",
    "broken.ts": "export function early() {}\nexport const = ;",
    "binary.ts": Buffer.from([0x47, 0, 1, 2]),
    "big.js": "// x\n".repeat(220_000),
    "deep.js": `x = ${"[".repeat(30_000)}\n${"\n".repeat(100)}`,
    "app.min.js": "function minified(){}",
    "built/out.js": "function ignored() {}",
    "other/.git": "gitdir: elsewhere",
    "other/a.ts": "function foreign() {}",
  });
  fs.symlinkSync(".", box.path("loop"));
  const status = await codeStatus(box.project);
  expect(status.problems.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    "app.min.js minified",
    "big.js too-large",
    "binary.ts binary",
    "broken.ts syntax-error",
    "deep.js too-deep",
  ]);
  expect(await names(box, "early|minified|ignored|foreign")).toEqual(["early"]);
  expect((await findSymbols(box.project, "absent")).warnings[0]).toContain("5 files did not parse");
});

test("an edit that keeps size and mtime is seen", () => {
  const box = new Sandbox({ "a.ts": "export function first() {}" });
  fs.utimesSync(box.path("a.ts"), 1000, 1000);
  box.commit().cmap("code", "find", "first");
  fs.utimesSync(box.write({ "a.ts": "export function other() {}" }).path("a.ts"), 1000, 1000);
  expect(box.cmap("code", "find", "other")).toContain("a.ts:1");
  expect(box.git("status", "--porcelain")).not.toContain(".context");
});

test("a damaged cache rebuilds itself, parallel queries all answer, and a warm one needs no compiler", async () => {
  const box = new Sandbox({ "a.ts": "export function f() {}\nf();" }).commit();
  box.cmap("code", "callers", "f");
  for (const name of ["code-index", "code-calls"]) fs.truncateSync(box.path(`.context/cache/${name}`), 60);
  const results = await Promise.all(Array.from({ length: 4 }, () => box.start(["code", "callers", "f"])));
  for (const { status, stdout } of results) expect([status, stdout]).toEqual([0, expect.stringContaining("a.ts:2")]);

  const spy = new Sandbox({ "spy.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join()));' });
  const loadsCompiler = () =>
    box.run(["code", "callers", "f"], { nodeArgs: ["-r", spy.path("spy.cjs")] }).stderr.includes("typescript.js");
  expect(loadsCompiler()).toBe(false);
  box.write({ "a.ts": "export function f() {}\n\nf();" });
  expect(loadsCompiler()).toBe(true);
});

test("an edit to a config's base is seen, whatever its name and even if git ignores it", async () => {
  const box = new Sandbox({
    ".gitignore": "made/",
    "tsconfig.json": '{ "extends": "./made/any.json" }',
    "a.ts": 'import "@/b";',
    "b.ts": "",
  }).commit();
  // Lets the stamps settle, so that only the base can cause an update.
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect((await relatesTo(box.project, "a.ts")).unresolved).toEqual(["@/b"]);
  box.write({ "made/any.json": '{ "compilerOptions": { "paths": { "@/*": ["../*"] } } }' });
  expect((await relatesTo(box.project, "a.ts")).imports).toEqual(["b.ts"]);
});

test("readIndex gives the stored index as it is", async () => {
  const box = new Sandbox({ "a.ts": "" });
  expect(readIndex(box.root)).toBeUndefined();
  await loadIndex(box.root);
  box.write({ "b.ts": "" });
  expect([...readIndex(box.root)!.files.keys()]).toEqual(["a.ts"]);
});

test("after any edits, the updated index equals one built afresh", async () => {
  const sources = ['import "./a";', 'import "@/a";', 'export * from "./b";', "export const x = 1;", "class {"];
  const edit = fc.oneof(
    fc.tuple(fc.constantFrom("a.ts", "a.js", "a/index.ts", "b.ts", "c.ts"), fc.option(fc.constantFrom(...sources))),
    fc.tuple(
      fc.constant("tsconfig.json"),
      fc.option(fc.constantFrom("{", '{"compilerOptions":{"paths":{"@/*":["./*"]}}}')),
    ),
    fc.tuple(fc.constant("vite.config.js"), fc.option(fc.constantFrom("", 'x = { alias: { "@": "./" } }'))),
  );
  const view = (index: CodeIndex) =>
    JSON.stringify(
      [...index.files.values()].map((file) => [
        file.path,
        file.traits,
        file.imports,
        file.declarations,
        file.dependencies,
      ]),
    );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 8 }), async (edits) => {
      const [box, files] = [new Sandbox(), new Map<string, string>()];
      for (const [path, text] of edits) {
        if (text !== null) box.write({ [path]: files.set(path, text).get(path)! });
        else if (files.delete(path)) box.remove(path);
        await loadIndex(box.root);
      }
      expect(view(await loadIndex(box.root))).toBe(view(await loadIndex(new Sandbox(Object.fromEntries(files)).root)));
    }),
    { seed: 4, numRuns: 25 },
  );
});

test("any soup of tokens is read without a failure, into ranges within the file", () => {
  const token = fc.constantFrom(
    ...'export default import from class function const a b = => ( ) { } [ ] , ; . * as "./x" require module.exports app.get < > type \n'.split(
      " ",
    ),
  );
  fc.assert(
    fc.property(
      fc.array(token, { maxLength: 40, size: "max" }),
      fc.constantFrom("a.ts", "a.tsx", "vite.config.js"),
      (tokens, path) => {
        const text = tokens.join(" ");
        for (const { line, endLine } of scriptParser.extract(path, text).declarations) {
          expect(line >= 1 && line <= endLine && endLine <= text.split("\n").length).toBe(true);
        }
      },
    ),
    { seed: 4, numRuns: 1500 },
  );
});

test("a deleted file's importers are found by any spelling of its name", async () => {
  const box = new Sandbox({ "cart.service.ts": "", "cart.test.ts": 'import "./cart.service";' }).commit();
  box.remove("cart.service.ts");
  expect((await affectedTests(box.project, [], { changed: true })).tests).toMatchObject([{ path: "cart.test.ts" }]);
});
