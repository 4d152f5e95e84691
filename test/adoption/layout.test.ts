import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { draftLayout } from "../../src/evidence/drafts/modules.js";
import { readCodebase } from "../../src/evidence/drafts/codebase.js";
import { draftVerify } from "../../src/evidence/drafts/verify.js";
import { buildOwnership } from "../../src/graph/ownership.js";
import { checkModuleName } from "../../src/context/edit/new-module.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { folder, testOf } from "./shop.js";

async function drafted(...parts: Files[]) {
  const codebase = await readCodebase(new Sandbox(Object.assign({}, ...parts)).root);
  const modules = draftLayout(codebase, []).modules.map(({ module, paths }) => ({ id: module, paths, exclude: [] }));
  return { codebase, modules, paths: Object.fromEntries(modules.map(({ id, paths }) => [id, paths])) };
}

const pkg = (path: string, fields = {}) => ({ [`${path}/package.json`]: JSON.stringify(fields) });
const others = ["one", "two", "three"].map((name) => folder(`src/${name}`, 9));

describe("the grain of modules", () => {
  it("follows workspaces, but not the manifests inside one", async () => {
    const { codebase, modules, paths } = await drafted(
      { "pnpm-lock.yaml": "" },
      pkg("packages/api", { scripts: { test: "jest" } }),
      folder("packages/api/src", 3),
      pkg("packages/api/runtime"),
      folder("packages/api/runtime", 1),
      pkg("packages/tinyKit"),
      folder("packages/tinyKit/src", 1),
      pkg("examples/demo"),
      folder("examples/demo", 2),
    );
    expect(paths).toEqual({ api: ["packages/api"], "tiny-kit": ["packages/tinyKit"], examples: ["examples"] });
    expect(draftVerify(codebase, modules, modules).map(({ command }) => command)).toEqual([
      "pnpm --dir packages/api test",
    ]);
  });

  it("keeps many small siblings together", async () => {
    const plugins = ["a", "b", "c", "d", "e", "f"].map((name) => folder(`src/plugins/${name}`, 3));
    const { paths } = await drafted(...plugins, ...others, folder("src/four", 12));
    expect(Object.keys(paths).sort()).toEqual(["four", "one", "plugins", "three", "two"]);
  });

  it("leaves a folder with its only user, and makes one that others import a module", async () => {
    const parser = [folder("src/parser", 8), folder("src/parser/rules", 4), ...others];
    const own = { "src/parser/run.ts": 'import "./rules/ax.js";\n' };
    expect((await drafted(...parser, own)).paths["parser-rules"]).toBeUndefined();
    const shared = { "src/one/use.ts": 'import "../parser/rules/ax.js";\n' };
    expect((await drafted(...parser, own, shared)).paths["parser-rules"]).toEqual(["src/parser/rules"]);
  });

  it("cuts a flat folder by its names until no part holds over a third", async () => {
    const names = ["user", "order", "stock"].flatMap((noun) =>
      ["get", "put", "list", "drop"].map((verb) => `${noun}_${verb}`),
    );
    const { paths } = await drafted(Object.fromEntries(names.map((name) => [`src/${name}.py`, ""])));
    expect(Object.keys(paths).sort()).toEqual(["core", "order", "stock"]);
    expect(paths.order).toHaveLength(4);
  });

  it("gives tens of modules for hundreds of folders", async () => {
    const folders = Array.from({ length: 200 }, (_, at) => folder(`src/feature${at}`, 2 + (at % 13), "py"));
    const { modules } = await drafted(...folders);
    expect(modules.length).toBeGreaterThan(9);
    expect(modules.length).toBeLessThan(60);
  });

  it.each(["types", "zones"])("puts a test with the code that it runs, not with a namesake in %s/", async (types) => {
    const { paths } = await drafted(...others, folder(`src/${types}`, 9), folder("src/utils", 9), {
      [`src/${types}/session.ts`]: "export interface Config { name: string }\nexport type Id = string;\n",
      "src/utils/session.ts": "export function useSession() {}\n",
      "src/index.ts": `export * from "./${types}/session.js";\nexport * from "./utils/session.js";\n`,
      "test/session.test.ts": 'import { useSession, type Config } from "../src/index.js";\n',
      "test/other.test.ts": "",
    });
    expect([paths[types], paths.utils]).toEqual([[`src/${types}`], ["src/utils", "test/session.test.ts"]]);
  });

  it("keeps end-to-end tests apart, and names the runner where no script takes paths", async () => {
    const { codebase, modules, paths } = await drafted(...others, {
      "package.json": JSON.stringify({ scripts: { test: "vitest -c other.ts" } }),
      "e2e/ax.test.ts": testOf("../src/one/ax.js"),
      "src/two/bx.test.ts": testOf("./bx.js"),
    });
    expect(paths).toMatchObject({ e2e: ["e2e"], one: ["src/one"] });
    expect(draftVerify(codebase, modules, modules).find(({ module }) => module === "two")?.command).toBe(
      "npx vitest run src/two",
    );
  });

  it("gives every source file of any tree one owner, with a valid id, and then drafts nothing more", async () => {
    const name = fc.constantFrom(
      "src",
      "lib",
      "packages",
      "tests",
      "docs",
      "scripts",
      "a",
      "A_",
      "b",
      "(c)",
      "[d]",
      "é",
      "-",
    );
    const file = fc.constantFrom(
      "index.py",
      "a.py",
      "a_b.py",
      "b.go",
      "c.rb",
      "test_a.py",
      "b_test.go",
      "x.config.py",
      "go.mod",
    );
    const tree = fc.array(fc.tuple(fc.array(name, { maxLength: 4 }), file), { maxLength: 90, size: "max" });
    await fc.assert(
      fc.asyncProperty(tree, async (entries) => {
        const { codebase, modules } = await drafted(
          Object.fromEntries(entries.map(([folders, last]) => [[...folders, last].join("/"), ""])),
        );
        const ownership = buildOwnership(modules);
        for (const { id } of modules) checkModuleName(id);
        expect(new Set(modules.map(({ id }) => id)).size).toBe(modules.length);
        expect(codebase.sources.filter((source) => ownership.ownersOf(source).length !== 1)).toEqual([]);
        expect(codebase.tests.filter((test) => ownership.ownersOf(test).length > 1)).toEqual([]);
        expect(draftLayout(codebase, modules)).toEqual({ modules: [], paths: [] });
      }),
      { seed: 5, numRuns: 40 },
    );
  });
});
