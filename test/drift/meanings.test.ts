import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { verify } from "../../src/verify/verify.js";
import { moduleDoc } from "../support/shop.js";
import { codes, DOC, edit, findings, reviewed, SESSION, unreviewed } from "./project.js";

const REFRESH = /export function refresh[^]*?\n}\n/;
const web = (body: string) => ({ ".context/modules/web.md": moduleDoc("web", "paths: [web]", body) });
const manifest = (name: string, scripts = {}) => JSON.stringify({ name, scripts });

describe("what a word means", () => {
  it("is no chance namesake", async () => {
    const box = await reviewed({
      ...web(
        "## Traps\n\n- `Error`, `Event`, `port`, `res.status`, `index.html`, `c.req.header()`, `c.json()`, `req.json()`, `app.use()`\n",
      ),
      "web/a.ts": `export enum Prefix { Error }
export interface Options { header: string }
export interface ResponseInit { status: number }
export class Context { json() {} html() {} }
export class WebRequest { json() {} }
export class Server { use() {} }`,
      "src/db/far.ts": "export type Event = 1;\nconst port = 80;\n",
    });
    const { names } = JSON.parse(box.read(".context/reviews/web.json"));
    expect(Object.keys(names).map((word) => `${word} ${names[word].symbols[0].symbol}`)).toEqual([
      "app.use Server.use",
      "c.json Context.json",
      "req.json WebRequest.json",
    ]);
  });
});

describe("a fact is in doubt", () => {
  it("when its symbol leaves the file that it names", async () => {
    const box = await reviewed({ ...web(`## Traps\n\n- \`refresh\` is in \`${SESSION}\`.\n`), "web/a.ts": "" });
    box.write({ "src/auth/renew.ts": REFRESH.exec(box.read(SESSION))![0] });
    expect(await findings(edit(box, SESSION, REFRESH, ""))).toMatchObject([
      { module: "web", reason: `\`refresh\` has left ${SESSION}`, source: { path: "src/auth/renew.ts" } },
    ]);
  });

  it("when its symbol is deleted from a file that has a syntax error", async () => {
    const box = await reviewed();
    edit(edit(box, SESSION, REFRESH, ""), SESSION, /$/, "const = ;\n");
    expect(await codes(box)).toContain("symbol-gone");
  });

  it("when a body changes below a comment at the left edge", async () => {
    const box = await reviewed({
      ...web("## Traps\n\n- `serve`\n"),
      "web/a.py": "def serve():\n    a()\n# b()\n    c()\n",
    });
    expect(await codes(edit(box, "web/a.py", "c()", "d()"))).toEqual(["symbol-changed"]);
  });
});

describe("scripts of a workspace", () => {
  it("are gone with their package, and stay while any package that the command picks has them", async () => {
    const box = await reviewed({
      ...web("## Tests / Verification\n\n- `pnpm --filter ui test`\n- `pnpm -r lint`\n- `bun build web/a.ts`\n"),
      "web/a.ts": "",
      "web/api/package.json": manifest("@shop/api", { lint: "x" }),
      "web/ui/package.json": manifest("@shop/ui", { test: "x", lint: "x" }),
    });
    box.write({ "web/api/package.json": manifest("@shop/api") });
    expect(await codes(box)).toEqual([]);
    box.write({ "web/api/package.json": manifest("@shop/api", { lint: "x" }) }).remove("web/ui");
    expect(await findings(box)).toMatchObject([{ code: "script-gone", factText: "pnpm --filter ui test" }]);
  });
});

describe("a link to what a fresh clone lacks", () => {
  it("raises nothing for an ignored file or a submodule, but does for an ignored file that git had", async () => {
    const box = unreviewed({ ".gitignore": "dist/\ndocs/\n" });
    edit(box, DOC, /$/, "\nSee [a](../../dist/a.html), [b](../../dist/) and [c](../../vendor/lib/src/c.h).\n");
    fs.mkdirSync(box.path("vendor/lib"), { recursive: true });
    box.git("update-index", "--add", "--cacheinfo", `160000,${box.git("rev-parse", "HEAD")},vendor/lib`);
    expect(await codes(box)).toEqual([]);
    fs.mkdirSync(box.path("dist"));
    box.remove("docs");
    expect(await codes(box.commit())).toEqual(["link-gone"]);
  });
});

describe("a ban that cannot be checked", () => {
  it.each([
    ["web/a.kt", "import billing\n", ["unchecked-relation"]],
    ["web/a.rb", "require 'billing'\n", ["unchecked-relation"]],
    ["web/a.ts", 'import "@/billing/invoice";\n', ["unchecked-relation"]],
    ["web/a.ts", 'import "./generated.js";\n', []],
  ])("is said to be so for %s with %j", async (file, text, expected) => {
    const doc = moduleDoc("web", "paths: [web]\nrelations:\n  must_not_depend_on: [billing]");
    const box = unreviewed({ ".context/modules/web.md": doc, [file]: text });
    const { passed, issues } = await verify(box.project, { strict: true });
    expect(issues.filter(({ path }) => path?.endsWith("web.md")).map(({ code }) => code)).toEqual(expected);
    expect(passed).toBe(true);
  });

  it("is said to be so on a branch that changes the unread code, and on no other", async () => {
    const doc = moduleDoc("web", "paths: [web]\nrelations:\n  must_not_depend_on: [billing]");
    const box = unreviewed({ ".context/modules/web.md": doc, "web/a.kt": "fun a() = 1\n" }).commit();
    const codes = async () => (await verify(box.project, { base: "HEAD" })).issues.map(({ code }) => code);
    expect(await codes()).toEqual([]);
    box.write({ "web/a.kt": "import billing\nfun a() = 1\n" });
    expect(await codes()).toEqual(["unchecked-relation"]);
  });
});
