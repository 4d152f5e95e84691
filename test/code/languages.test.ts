// A made-up language joins the registry, to show that nothing else has to know of it.
import { afterEach, expect, it } from "vitest";
import { affectedTests, callersOf, codeStatus, findSymbols, markReviewed, relatesTo } from "../../src/index.js";
import { fingerprint } from "../../src/languages/fingerprint.js";
import type { Language } from "../../src/languages/language.js";
import { LANGUAGES } from "../../src/languages/registry.js";
import { textParser } from "../../src/languages/text/parser.js";
import { codes, edit } from "../drift/project.js";
import { fixture } from "../support/fixture.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";

let parsed: string[] = [];

/** An import names a folder's files, and comments are no part of a fingerprint. */
const folderGo: Language = {
  id: "go",
  names: ["Go"],
  fingerprintVersion: 1,
  matches: (path) => path.endsWith(".go"),
  loadParser: async () => ({
    extract(path, text) {
      parsed.push(path);
      return { ...textParser.extract(path, text), identifiers: text.match(/\w+/g) ?? [] };
    },
    outline: (path, text, tag) => ({
      ...textParser.outline(path, text.replace(/\/\/.*/g, ""), tag),
      surface: () => ({ print: fingerprint(tag, text.replace(/\s*\/\/.*/g, "")), exports: [] }),
    }),
  }),
  loadResolver: async (tree) => (_, folder) => tree.paths.filter((path) => path.startsWith(`${folder}/`)),
};

const released = [...LANGUAGES];
afterEach(() => void LANGUAGES.splice(0, Infinity, ...released));

it("a new language is indexed, and an import may name several files", async () => {
  LANGUAGES.unshift(folderGo);
  const box = new Sandbox({
    ".context/modules/app.md": moduleDoc("app", "paths: [app]\nrelations:\n  must_not_depend_on: [rows]", ""),
    ".context/modules/rows.md": moduleDoc("rows", "paths: [db/rows.go]", ""),
    "db/pool.go": "func Open() {\n}\n",
    "db/rows.go": "func Scan() {\n}\n",
    "app/main.go": 'import "db"\n',
    "app/main_test.go": 'import "db"\n',
    "web.ts": "export function f() {}\nf();",
  });
  expect((await findSymbols(box.project, "Scan")).matches).toMatchObject([{ path: "db/rows.go", kind: "function" }]);
  expect((await relatesTo(box.project, "app/main.go")).imports).toEqual(["db/pool.go", "db/rows.go"]);
  expect((await affectedTests(box.project, ["db/rows.go"])).tests).toMatchObject([{ path: "app/main_test.go" }]);
  expect(await codes(box)).toEqual(["forbidden-import"]);
  expect((await callersOf(box.project, "f")).callers).toMatchObject([{ path: "web.ts", line: 2 }]);
  expect((await callersOf(box.project, "Scan")).warnings).toContain("Calls are not read in Go.");

  parsed = [];
  box.write({ "db/rows.go": "func Next() {\n}\n" });
  expect((await codeStatus(box.project)).files).toBe(5);
  expect(parsed).toEqual(["db/rows.go"]);
});

it.each([
  ["cmap 0.3", "src/server.go", "go.v1:"],
  ["this version", "src/server.kt", "kt.v1:"],
])("a text fingerprint by %s holds once its language has a parser", async (by, file, tag) => {
  const box = fixture("reviews-0.3");
  const review = () => markReviewed(box.project, { all: true, reviewer: "Test" });
  if (by === "this version") {
    box.write({ [file]: box.read("src/server.go") }).remove("src/server.go");
    await review();
    LANGUAGES.push({ ...folderGo, id: "kt", matches: (path) => path.endsWith(".kt") });
  }
  expect(await codes(edit(box, file, "return 5", "return  5"))).toEqual([]);
  const comment = () => edit(box, file, /5.*/, "$& // More.");
  expect(await codes(comment())).toEqual(["symbol-changed"]);
  await review();
  expect(box.read(".context/reviews/shop.json")).toContain(`"${file}": "${tag}`);
  expect(await codes(comment())).toEqual([]);
});
