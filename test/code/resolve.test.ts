import { expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { resolved } from "./support.js";

const json = JSON.stringify;

test("relative imports: emitted extensions, folders, assets, queries and other spellings", async () => {
  const files = {
    "a.ts": "",
    "a.js": "",
    "b.mts": "",
    "c/index.tsx": "",
    "d.css": "",
    "caf\u00e9.ts": "",
    "e.vue": "",
  };
  expect(
    await resolved(files, "main.ts", [
      "./a.js",
      "./b.mjs",
      "./c",
      "./d.css?inline",
      "./cafe\u0301",
      "./e.vue",
      "./gone",
      "node:fs",
      "react",
    ]),
  ).toEqual(["a.ts", "b.mts", "c/index.tsx", "d.css", "caf\u00e9.ts", "e.vue", "unresolved", "package", "package"]);
});

test("each package has its own paths, inherited through extends, comments and a BOM", async () => {
  const files = {
    "tsconfig.base.json": `\uFEFF// shared\r\n{ "compilerOptions": { "paths": { "@/*": ["shared/*"], }, }, }`,
    "shared/x.ts": "",
    "one/tsconfig.json": json({ compilerOptions: { baseUrl: "src", paths: { "@/*": ["*"] } } }),
    "one/src/x.ts": "",
    "two/tsconfig.json": json({ extends: ["./tsconfig.json", "../tsconfig.base"] }),
  };
  expect(await resolved(files, "one/src/main.ts", ["@/x", "x", "@/none"])).toEqual([
    "one/src/x.ts",
    "one/src/x.ts",
    "unresolved",
  ]);
  expect(await resolved(files, "two/main.ts", ["@/x"])).toEqual(["shared/x.ts"]);
});

test("a solution config hands a file to the project that includes it", async () => {
  const config = (folder: string) =>
    json({ include: [folder], compilerOptions: { paths: { "~/*": [`./${folder}/*`] } } });
  const files = {
    "tsconfig.json": json({
      files: [],
      references: [{ path: "./tsconfig.app.json" }, { path: "./tsconfig.node.json" }],
    }),
    "tsconfig.app.json": config("app"),
    "tsconfig.node.json": config("server"),
    "app/x.ts": "",
    "server/x.ts": "",
  };
  expect(await resolved(files, "server/main.ts", ["~/x"])).toEqual(["server/x.ts"]);
});

test("workspaces, exports and imports lead to sources, with no node_modules", async () => {
  const files = {
    "ui/package.json": json({
      name: "@acme/ui",
      exports: { ".": { types: "./dist/index.d.ts", import: "./dist/index.mjs" }, "./icons/*": "./src/svg/*.ts" },
    }),
    "ui/src/index.ts": "",
    "ui/src/svg/up.ts": "",
    "app/package.json": json({ name: "app", imports: { "#lib/*": "./lib/*.js", "#ui": "@acme/ui" } }),
    "app/lib/db.ts": "",
    "test/fixtures/react/package.json": json({ name: "react" }),
    "test/fixtures/react/index.js": "",
  };
  expect(
    await resolved(files, "app/main.ts", ["@acme/ui", "@acme/ui/icons/up", "#lib/db", "#ui", "@acme/ui/none", "react"]),
  ).toEqual(["ui/src/index.ts", "ui/src/svg/up.ts", "app/lib/db.ts", "ui/src/index.ts", "unresolved", "package"]);
});

test("Vite and webpack aliases are read, and the config is not run", async () => {
  const files = {
    "web/vite.config.ts": `throw new Error("ran");
      const src = fileURLToPath(new URL("./src", import.meta.url));
      export default { resolve: { alias: [{ find: "@", replacement: src }, { find: /^lib-(.*)$/, replacement: path.resolve(__dirname, "../lib/$1") }] } };`,
    "webpack.config.js": "module.exports = { resolve: { alias: { Exact$: path.join(__dirname, 'lib', 'y.js') } } };",
    "web/src/x.ts": "",
    "lib/y.js": "",
  };
  expect(await resolved(files, "web/src/main.ts", ["@/x", "lib-y", "Exact", "Exact/more"])).toEqual([
    "web/src/x.ts",
    "lib/y.js",
    "lib/y.js",
    "package",
  ]);
});

test("a project in a subfolder inherits paths from a tsconfig above it", () => {
  const box = new Sandbox({
    "tsconfig.base.json": json({ compilerOptions: { baseUrl: ".", paths: { "@web/*": ["apps/web/src/*"] } } }),
    "apps/web/tsconfig.json": json({ extends: "../../tsconfig.base.json" }),
    "apps/web/src/main.ts": 'import "@web/cart";',
    "apps/web/src/cart.ts": "",
  }).commit();
  expect(box.json("-C", "apps/web", "code", "relates", "src/main.ts").imports).toEqual(["src/cart.ts"]);
});
