import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import {
  featuresOf,
  findSymbols,
  hubsOf,
  lookUp,
  outlineOf,
  routesOf,
  searchCode,
  topSymbols,
} from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";
import { lines } from "./support.js";

describe("a small project with a module doc", () => {
  const box = new Sandbox({
    ".context/modules/auth.md": "---\nmodule: auth\npaths: [src/auth]\n---\n# Auth\n",
    "src/auth/session.ts": lines(
      "export class Session {",
      "  refresh(token: string) {}",
      "}",
      "export function refreshToken() {}",
    ),
    "src/auth/index.ts": 'export * from "./session";\nexport { refreshToken as renew } from "./session";',
    "src/page.ts": lines(
      'import { Session } from "./auth";',
      'new Session().refresh("Signed out"); const password = "hunter2hunter2";',
    ),
    'src/say "hi".ts': 'import { Session } from "./auth/session";',
    "src/session.test.ts": "function refresh() {}",
    "docs/guide.md": lines(
      "---",
      "title: x",
      "---",
      "# Guide",
      "```",
      "## Not one",
      "```",
      "Refreshing tokens",
      "---",
      "text",
    ),
  }).commit();

  test("find puts the declaration first, names its module, and says when it is cut", async () => {
    expect(box.cmap("code", "find", "refresh", "--limit", "2")).toBe(
      lines(
        "src/auth/session.ts:2  method Session.refresh  [auth]",
        "src/session.test.ts:1  function refresh (not exported)",
        "… 2 of 3 shown; --limit 0 shows all.",
      ),
    );
    const names = async (name: string, options = {}) =>
      (await findSymbols(box.project, name, options)).matches.map((each) => each.name);
    expect(await names("renew")).toEqual(["refreshToken"]);
    expect(await names("session|refreshToken", { exact: true })).toEqual(["refreshToken"]);
    expect(await names("refresh", { kind: "method" })).toEqual(["refresh"]);
    expect(box.run(["code", "find", "Sesion"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Did you mean "Session"?'),
    });
  });

  test("paths may start at the current folder, and answers name modules", () => {
    const { stdout } = box.run(["code", "relates", "session.ts", "--json"], { cwd: "src/auth" });
    expect(JSON.parse(stdout)).toMatchObject({ path: "src/auth/session.ts", module: "auth" });
    expect(box.json("code", "relates", ".\\src\\page.ts").importedModules).toEqual(["auth"]);
    expect(box.json("code", "impact", "Session").modules).toEqual(["auth"]);
  });

  test("search ranks symbols and headings by stems", async () => {
    const { matches } = await searchCode(box.project, "the token that refreshes");
    expect(matches.slice(0, 2).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "function refreshToken",
      "heading Refreshing tokens",
    ]);
  });

  test("any takes the first layer that answers, and hides secrets", async () => {
    const layers = await Promise.all(
      ["page.ts", "Session", "Signed out", "token refreshing code"].map((text) => lookUp(box.project, text)),
    );
    expect(layers.map((result) => result.layer)).toEqual(["file", "symbol", "content", "words"]);
    expect(JSON.stringify(layers[2])).not.toContain("hunter2");
    expect(box.cmap("code", "callers", "Session")).not.toContain("hunter2");
    expect(await lookUp(box.project, "../../nothing")).toMatchObject({ total: 0 });
  });

  test("outline covers code and Markdown", async () => {
    expect(box.cmap("code", "outline", "src/auth/session.ts")).toBe(
      lines(
        "src/auth/session.ts  [auth]",
        "  1-3  export class Session",
        "    2  refresh(token: string)",
        "  4  export function refreshToken()",
      ),
    );
    expect((await outlineOf(box.project, "docs/guide.md")).items).toMatchObject([
      { name: "Guide", depth: 1, line: 4, endLine: 10 },
      { name: "Refreshing tokens", depth: 2, line: 8 },
    ]);
  });

  test("the rankings see through barrels, and diagrams keep names as text", async () => {
    expect((await hubsOf(box.project)).hubs[0]).toMatchObject({ path: "src/auth/session.ts", dependents: 2 });
    expect((await topSymbols(box.project)).symbols[0]).toMatchObject({ name: "Session", users: 2 });
    expect(box.cmap("code", "export", "--format", "mermaid")).toContain('["src/say #34;hi#34;.ts"]');
    expect(box.cmap("code", "export", "--format", "dot")).toContain('[label="src/say \\"hi\\".ts"]');
    expect(box.json("code", "export", "--focus", "src/page.ts").edges).toEqual([
      { from: "src/page.ts", to: "src/auth/index.ts", typeOnly: false },
    ]);
    expect(box.git("status", "--porcelain")).toBe("");
  });
});

test("map keeps to its budget under a real tokenizer, and centres on the focus", () => {
  const files = Array.from({ length: 60 }, (_, at) => [`模块${at}.ts`, `export function 处理订单${at}() {}`]);
  const box = new Sandbox({ ...Object.fromEntries(files), "main.ts": 'import { 处理订单41 } from "./模块41";' });
  const used = countTokens(box.cmap("code", "map", "--tokens", "120"));
  expect(used).toBeLessThanOrEqual(120);
  expect(used).toBeGreaterThan(100);
  expect(box.json("code", "map", "--focus", "模块7.ts").files[0].path).toBe("模块7.ts");
});

const table = async (box: Sandbox, url?: string) =>
  (await routesOf(box.project, url)).routes.map((route) => `${route.method} ${route.url}`);

test("Next.js routes, with layouts, server actions and features", async () => {
  const box = new Sandbox({
    "package.json": '{ "dependencies": { "next": "15" } }',
    "app/layout.tsx": "",
    "app/(shop)/layout.tsx": "",
    "app/(shop)/items/[id]/page.tsx": '"use client";\nimport "../save";\nexport default function Item() {}',
    "app/(shop)/items/save.ts": '"use server";',
    "app/(shop)/items/new/page.tsx": "",
    "app/_draft/page.tsx": "",
    "app/api/[...rest]/route.ts": "export function GET() {}\nexport const POST = GET, runtime = 1;",
    "pages/_app.tsx": "",
    "pages/blog/index.tsx": "",
  });
  expect(await table(box)).toEqual([
    "GET /api/[...rest]",
    "POST /api/[...rest]",
    "PAGE /blog",
    "PAGE /items/[id]",
    "PAGE /items/new",
  ]);
  expect(await table(box, "https://example.com/items/new?x=1")).toEqual(["PAGE /items/new", "PAGE /items/[id]"]);
  expect(await table(box, "POST /api/a/b")).toEqual(["POST /api/[...rest]"]);
  expect((await routesOf(box.project, "/items/7")).routes).toMatchObject([
    {
      line: 3,
      directive: "use client",
      layouts: ["app/layout.tsx", "app/(shop)/layout.tsx"],
      serverModules: ["app/(shop)/items/save.ts"],
    },
  ]);
  expect((await featuresOf(box.project, "items")).features).toMatchObject([{ counts: { urls: 2, files: 3 } }]);
  expect((await outlineOf(box.project, "app/(shop)/items/[id]/page.tsx")).items).toMatchObject([{ name: "Item" }]);
});

test("Express and Hono routes take the prefixes they are mounted under", async () => {
  const box = new Sandbox({
    "users.js": lines(
      "const router = express.Router();",
      'router.get("/:id", show);',
      'router.route("/").post(create).delete(clear);',
      "module.exports = router;",
    ),
    "server.js": lines(
      "const app = express();",
      'app.use("/users", auth, require("./users"));',
      'app.get("env");',
      'axios.post("/not-a-route", body);',
    ),
    "books.ts": 'export default new Hono().get("/", (c) => c.text("")).on(["PUT"], "/:id", save);',
    "api.ts": lines(
      'import books from "./books";',
      'const api = new Hono().basePath("/v1");',
      'api.route("/books", books);',
    ),
  });
  expect((await table(box)).sort()).toEqual([
    "DELETE /users",
    "GET /users/:id",
    "GET /v1/books",
    "POST /users",
    "PUT /v1/books/:id",
  ]);
  expect((await searchCode(box.project, "/v1/books", { kind: "endpoint" })).matches[0]?.name).toBe("GET /v1/books");
});

test("a project in another language, or in a subfolder of the repository, gets a plain answer", () => {
  const box = new Sandbox({ "app.kt": "fun f() {}", "web/a.ts": "export const a = 1;" }).commit();
  expect(box.json("-C", "web", "code", "find", "a").matches).toMatchObject([{ path: "a.ts" }]);
  box.remove("web");
  expect(box.cmap("code", "status")).toContain("No TypeScript");
  expect(box.run(["code", "affected", "app.kt"]).stderr).toContain("reads no imports in the language of app.kt");
});
