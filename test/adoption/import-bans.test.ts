import { describe, expect, it } from "vitest";
import { draftFacts } from "../../src/adoption/facts.js";
import { openProject } from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";

const CODE = {
  "package.json": '{ "name": "shop" }',
  "src/core/total.ts": "export const total = 1;\n",
  "src/core/tax.ts": "export const tax = 1;\n",
  "src/ui/page.ts": 'import { total } from "../core/total";\nexport const page = total;\n',
  "src/ui/package.json": '{ "name": "@shop/ui" }',
  "shop/core/total.py": "total = 1\n",
  "shop/web/page.py": "page = 1\n",
  "go.mod": "module example.com/shop\n",
  "store/store.go": "package store\n",
  "api/api.go": "package api\n",
};
const MODULES = Object.entries({
  core: "src/core",
  ui: "src/ui",
  py: "shop/core",
  web: "shop/web",
  store: "store",
  api: "api",
}).map(([id, path]) => ({ id, paths: [path], exclude: [] }));

async function bans(files) {
  const box = new Sandbox({ ...CODE, ...files });
  box.commit("Start");
  const drafts = await draftFacts(openProject(box.path(".")), MODULES);
  return { box, changes: drafts.map(({ change }) => change) };
}

const forbids = (module, target) => ({ kind: "relation", module, relations: [{ type: "must_not_depend_on", target }] });
const zones = (target, from) =>
  JSON.stringify({ rules: { "import/no-restricted-paths": ["error", { zones: [{ target, from }] }] } });

describe("a ban between two modules is a relation", () => {
  it.each([
    [".eslintrc.json", zones("./src/core", "./src/ui"), "core", "ui"],
    ["src/core/.eslintrc.yml", "rules:\n  no-restricted-imports: [error, '@shop/ui']\n", "core", "ui"],
    [
      "eslint.config.mjs",
      `const group = ["@shop/ui"];
       export default defineConfig(base, ...more, { files: ["src/core/**"], rules: { "no-restricted-imports": [2, { patterns: [{ group }] }] } });`,
      "core",
      "ui",
    ],
    [
      ".dependency-cruiser.cjs",
      'module.exports = { forbidden: [{ from: { path: "^src/core/" }, to: { path: "^src/(ui)/" } }] };',
      "core",
      "ui",
    ],
    [
      "biome.jsonc",
      `// Lint\n{ "overrides": [{ "includes": ["src/core/**"], "linter": { "rules": { "style": {
        "noRestrictedImports": { "level": "error", "options": { "paths": { "@shop/ui": "No UI." } } } } } } }] }`,
      "core",
      "ui",
    ],
    [
      ".importlinter",
      "[importlinter:contract:1]\r\nname = Layers\r\ntype = layers\r\nlayers =\r\n\tshop.web\r\n\tshop.core\r\n",
      "py",
      "web",
    ],
    [
      "pyproject.toml",
      '[[tool.importlinter.contracts]]\ntype = "forbidden"\nsource_modules = ["shop.core"]\nforbidden_modules = ["shop.web"]\n',
      "py",
      "web",
    ],
    [
      ".golangci.yml",
      "linters:\n  settings:\n    depguard:\n      rules:\n        store:\n          files: ['**/store/**']\n          deny:\n            - pkg: example.com/shop/api\n",
      "store",
      "api",
    ],
  ])("in %s", async (path, text, module, target) => {
    expect((await bans({ [path]: text })).changes).toEqual([forbids(module, target)]);
  });
});

describe("any other ban is a constraint", () => {
  it("when an import breaks it", async () => {
    expect((await bans({ ".eslintrc.json": zones("./src/ui", "./src/core") })).changes).toEqual([
      {
        kind: "constraint",
        text: "Lint forbids importing `src/core`.",
        appliesTo: ["src/ui"],
        source: ".eslintrc.json",
      },
    ]);
  });

  it("when it holds for part of a module", async () => {
    const { changes } = await bans({ ".eslintrc.json": zones("./src/core/tax.ts", "./src/ui") });
    expect(changes).toMatchObject([{ kind: "constraint", appliesTo: ["src/core/tax.ts"] }]);
  });

  it("when it names a library beside a module", async () => {
    const { changes } = await bans({
      "src/core/.eslintrc.yml": "rules:\n  no-restricted-imports: [error, '@shop/ui', react]\n",
    });
    expect(changes).toMatchObject([{ text: "Lint forbids importing `@shop/ui`, `react`." }]);
  });

  it("with the files for which it is turned off", async () => {
    const overrides = [{ files: ["src/ui/page.ts"], rules: { "no-restricted-imports": "off" } }];
    const settings = { rules: { "no-restricted-imports": ["error", "react"] }, overrides };
    expect((await bans({ ".eslintrc": JSON.stringify(settings) })).changes).toMatchObject([
      { text: "Lint forbids importing `react`, except in `src/ui/page.ts`." },
    ]);
  });

  it("in the words of its message, for each package that extends the settings", async () => {
    const message = "Import from lodash-es, since lodash is not split.";
    const { changes } = await bans({
      "src/base.json": JSON.stringify({ rules: { "no-restricted-imports": ["error", { name: "lodash", message }] } }),
      "src/core/.eslintrc.json": '{ "extends": ["../base.json"] }',
      "src/ui/.eslintrc.json": '{ "extends": "../base.json" }',
    });
    expect(changes).toEqual([
      { kind: "constraint", text: message, appliesTo: ["src/core", "src/ui"], source: "src/base.json" },
    ]);
  });
});

describe("settings", () => {
  it("are never run, and a rule with a computed part is left", async () => {
    const { box, changes } = await bans({
      "eslint.config.js": `require("node:fs").writeFileSync(__dirname + "/ran", "");
        module.exports = [{ files: pick(), rules: { "no-restricted-imports": ["error", "react"] } }];`,
    });
    expect(changes).toEqual([]);
    expect(box.exists("ran")).toBe(false);
  });

  it.each([
    '{ "rules": { "no-restricted-imports": ["off", "react"] } }',
    '{ "rules": { "no-restricted-imports": ["error", { "patterns": ["lib/*", "!lib/open"] }] } }',
    '{ "rules": { "no-restricted-imports": 7 }, "overrides": [null, 3] }',
    "rules: [no-restricted-imports: {",
  ])("that are off, have exceptions or are broken give nothing: %s", async (text) => {
    expect((await bans({ ".eslintrc": text })).changes).toEqual([]);
  });
});
