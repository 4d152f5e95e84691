import { beforeAll, expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { inBrowser, poll, seriousFindings, visit } from "./browser.js";
import { moduleDoc } from "./shop.js";

const AUTH = `## Constraints

- Sessions last a day.
- Call \`checkLogin\` before \`readToken\`.
- Never log a password.
  - Applies to: \`src/auth/form.ts\`
  - When: adding a field
  - Source: commit 1101d355

## Tests / Verification

- \`npm run login\``;
const WEB = `## Traps

- The build reads \`src/db/query.ts\` as text.
- See [the old entry](../../src/old/gone.ts).
- It is slow.
  - Symbols: \`app\``;
const PROJECT = `# Brief

## Constraints

- Write in English.
- Pin every version.
  - Applies to: \`package.json\`
- Close each cursor.
  - Applies to: \`src/db/**\`
`;

inBrowser("facts on the page", (open) => {
  let box, plain, checked;
  beforeAll(() => {
    box = new Sandbox({
      "package.json": '{"scripts": {"login": "true"}}',
      "src/auth/login.ts": "export function checkLogin() {}\nexport function readToken() {}\n",
      "src/auth/form.ts": "export const form = 1;\n",
      "src/db/query.ts": "export function runQuery() {}\n",
      "src/web/app.ts": "export const app = 1;\n",
      "src/old/gone.ts": "export const gone = 1;\n",
      ".context/BRIEF.md": PROJECT,
      ".context/modules/auth.md": moduleDoc("auth", "paths: [src/auth]\nrelations:\n  depends_on: [db]", AUTH),
      ".context/modules/db.md": moduleDoc("db", "paths: [src/db]\nrelations:\n  must_not_depend_on: [auth]"),
      ".context/modules/web.md": moduleDoc("web", "paths: [src/web, src/old]\nrelations:\n  depends_on: [auth]", WEB),
      ".context/decisions/2026-01-05-one-door.md":
        "---\nmodules: [db]\n---\n# One door\n\nAll SQL goes through `runQuery`.\n",
    });
    box.cmap("init", "--auto");
    box.cmap("freshness", "mark-reviewed", "--all", "--reviewer", "tester");
    box.commit().remove("src/old/gone.ts");
    box.remove("src/old");
    box.write({
      "package.json": "{}",
      "src/auth/login.ts": "export const guard = 1;\n",
      "src/db/query.ts": 'export const rows = [];\nimport { form } from "../auth/form.js";\n',
    });
    box.cmap("view", "export");
    box.cmap("view", "export", "--include-freshness", "--out", "checked.html");
    [plain, checked] = [box.path("_cmap-view/index.html"), box.path("checked.html")];
  });

  test("a module's page gives each fact's scope, the project's rules on it, and who must not use it", async () => {
    const page = await open(plain, "#/module/auth");
    expect(await page.locator(".fact .prose").allInnerTexts()).toEqual([
      "Sessions last a day.",
      "Call checkLogin before readToken.",
      "Never log a password.",
      "Write in English.",
    ]);
    expect(await page.locator(".scope dd").allInnerTexts()).toEqual([
      "src/auth/form.ts",
      "adding a field",
      "commit 1101d355",
    ]);
    expect(await page.locator(".forbidden").innerText()).toMatch(/^Must not be used by\s+db/);
    await visit(page, "#/module/db");
    expect(await page.locator(".fact .prose").allInnerTexts()).toEqual(["Write in English.", "Close each cursor."]);
    await page.getByText("1 more through others").click();
    expect(await page.locator("details a").allInnerTexts()).toEqual(["web"]);
  });

  test("the search box gives a file's facts, its own first", async () => {
    const page = await open(plain);
    const factsOn = async (typed) => {
      await page.locator("textarea").fill(typed);
      await page.getByRole("heading", { name: new RegExp(`^Facts on .*${typed}`) }).waitFor();
      return page.locator(".file-facts .fact .prose").allInnerTexts();
    };
    expect((await factsOn("form.ts")).slice(0, 2)).toEqual(["Never log a password.", "Sessions last a day."]);
    expect(await factsOn("src/auth/login.ts")).not.toContain("Never log a password.");
    expect(await factsOn("package.json")).toEqual(["Pin every version.", "Write in English."]);
  });

  test("a file's facts are those of `why`, and a fact on a symbol says that it may not apply", async () => {
    const page = await open(plain, "#/search/src%2Fdb%2Fquery.ts");
    const shown = () => page.locator(".file-facts .fact .prose").allInnerTexts();
    const { facts } = box.json("why", "src/db/query.ts");
    const texts = facts.flatMap(({ kind, text }) => (kind === "decision" ? [] : text.replaceAll("`", "")));
    expect(texts).toEqual(expect.arrayContaining(["Must not depend on auth.", expect.stringContaining("The build")]));
    expect((await shown()).sort()).toEqual(texts.sort());
    await visit(page, "#/search/src%2Fweb%2Fapp.ts");
    expect(await page.locator(".file-facts").innerText()).toMatch(/only if the file declares[^]*It is slow/);
  });

  test("a plain export says that drift was not checked", async () => {
    for (const [file, count] of [
      [plain, 1],
      [checked, 0],
    ]) {
      const page = await open(file);
      for (const place of ["#/module/db", "#/decisions", "#/search/package.json", "#/overview"]) {
        await visit(page, place);
        expect([place, await page.getByText("not checked against the code").count()]).toEqual([place, count]);
      }
    }
  });

  test("each finding is shown once, with its fact and its place in the code", async () => {
    const page = await open(checked, "#/module/auth");
    const errors = () => page.locator(".concerns .error").allInnerTexts();
    expect(await errors()).toEqual([
      ...["checkLogin", "readToken"].map((name) =>
        expect.stringMatching(`^${name}[^]*Call checkLogin before[^]*src/auth/login.ts`),
      ),
      expect.stringContaining("npm run login"),
    ]);
    await visit(page, "#/module/db");
    expect(await errors()).toContainEqual(expect.stringContaining("in the code: src/db/query.ts:2"));
    await visit(page, "#/module/web");
    expect(await errors()).toEqual(["src/old", "the old entry"].map((text) => expect.stringContaining(text)));
  });

  test("a broken fact or decision is marked wherever it is read", async () => {
    const page = await open(checked, "#/module/auth");
    expect(await page.locator(".fact.broken .prose").allInnerTexts()).toEqual(["Call checkLogin before readToken."]);
    expect(await seriousFindings(page)).toEqual([]);
    expect(await page.locator(".doc-section", { hasText: "Verification" }).innerText()).toMatch(/Broken.*login/);
    const marks = (selector) => page.locator(selector).allInnerTexts();
    for (const place of ["#/decisions", "#/overview", "#/search/all%20sql"]) {
      await visit(page, place);
      await poll(() => marks(".doubt")).toEqual([expect.stringMatching(/^Broken runQuery/)]);
    }
    await visit(page, "#/module/db");
    expect(await marks(".doubt")).toEqual(
      [/^Broken runQuery/, /^Broken the code imports auth/].map((mark) => expect.stringMatching(mark)),
    );
    await visit(page, "#/search/src%2Fdb%2Fquery.ts");
    expect(await marks(".file-facts .doubt")).toContainEqual(expect.stringMatching(/^Broken runQuery/));
    expect(await marks(".file-facts .fact.broken .prose")).toEqual(["Must not depend on auth."]);
  });

  test("what could not be checked says so", async () => {
    const blind = new Sandbox({
      "a/one.ts": "export function start() {}\n",
      "a/two.rb": "require 'b'\n",
      "b/b.ts": "export const b = 1;\n",
      ".context/modules/a.md": moduleDoc(
        "a",
        "paths: [a]\nrelations:\n  must_not_depend_on: [b]",
        "## Traps\n\n- `start` blocks.",
      ),
      ".context/modules/b.md": moduleDoc("b", "paths: [b]"),
    });
    blind.cmap("init", "--auto");
    blind.cmap("freshness", "mark-reviewed", "--all", "--reviewer", "tester");
    blind.write({ ".context/reviews/a.json": "{" });
    blind.cmap("view", "export", "--include-freshness");
    const page = await open(blind.path("_cmap-view/index.html"), "#/module/a");
    expect(await page.locator(".fact").innerText()).toMatch(
      /^Unchecked its review record cannot be read[^]*start blocks/,
    );
    expect(await page.locator(".concerns").innerText()).toContain("Whether a imports b is not checked");
  });
});
