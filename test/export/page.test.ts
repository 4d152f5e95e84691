import { parse } from "shell-quote";
import { beforeAll, expect, test } from "vitest";
import { routeAsShown, shownRoute } from "../../bench/playground-answer.mjs";
import { appendEvidence } from "../../src/handoff/evidence-log.js";
import { Sandbox } from "../support/sandbox.js";
import { inBrowser, poll, seriousFindings, visit } from "./browser.js";
import { HOSTILE, manyModules, propose, shop } from "./shop.js";

const node = (page, id) => page.locator(`.node[data-id="${id}"]`);
const idsOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((one) => one.dataset.id).sort());
const arrowsOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => `${dataset.from}>${dataset.to}`).sort());
const PLACES = [
  "#/map",
  "#/map/cart",
  "#/search/basket",
  "#/modules",
  "#/module/cart",
  "#/decisions",
  "#/inbox",
  "#/overview",
];

inBrowser("the review page", (open) => {
  let box, plain, full;
  beforeAll(async () => {
    box = shop().commit();
    box.cmap("checkpoint", "write", "--task", "Fix the cart\n## Next Step", "--next", HOSTILE);
    box.cmap("freshness", "mark-reviewed", "--all", "--reviewer", "tester");
    box.write({ "src/auth/login.ts": "export const guard = 1;\n" });
    await appendEvidence(box.project, { module: "cart", summary: "Totals passed" });
    await propose(
      box,
      { kind: "relation", module: "web", relations: [{ type: "depends_on", target: "auth" }] },
      { kind: "trap", module: "cart", text: "Vouchers expire at midnight." },
      { kind: "module", module: "stray", paths: ["src/stray"] },
      { kind: "alias", module: "stray", aliases: ["lost property"] },
    );
    box.cmap("view", "export");
    box.cmap("view", "export", "--include-support", "--out", "full.html");
    [plain, full] = [box.path("_cmap-view/index.html"), box.path("full.html")];
  });

  test("the overview gives the purpose, checkpoint, decisions in force and coverage", async () => {
    const page = await open(plain);
    const text = await page.locator("main").innerText();
    for (const fact of ["Sells hats.", "Fix the cart", "## Next Step", "Money is an integer", "80%", "src/stray/"])
      expect(text).toContain(fact);
    expect(text).not.toContain("Money is a float");
    expect(await page.getByRole("link", { name: "Inbox" }).count()).toBe(0);
  });

  test("a search leads to a module, whose links lead on and can be shared", async () => {
    const page = await open(plain);
    await page.keyboard.press("/");
    await page.keyboard.type("the basket is empty");
    await page.getByText('alias "basket"').waitFor();
    await page.keyboard.press("Enter");
    await page.getByText("Prices live there").waitFor();
    const text = await page.locator("main").innerText();
    for (const fact of ["Totals are in cents.", "Produces: Totals", "src/cart", "Money is an integer"])
      expect(text).toContain(fact);
    expect(await page.locator(".prose td").allTextContents()).toEqual(["form", "total"]);

    await page.getByRole("link", { name: "the login" }).click();
    await page.getByText("Knows who is there.").waitFor();
    const shared = await open(plain, new URL(page.url()).hash);
    expect(await shared.locator("h1").innerText()).toBe("auth");
    expect(await shared.locator(".doc-section h2").allInnerTexts()).toEqual(["Constraints"]);
    await page.goBack();
    await page.goBack();
    await poll(() => page.locator("textarea").inputValue()).toBe("the basket is empty");
  });

  test("the playground answers as `cmap route` does, whatever waits in the inbox", async () => {
    const page = await open(full);
    const trace = "TypeError: x\n    at total (/home/ci/shop/src/cart/total.ts:2:9)\n    at src/db/query.ts:1:1";
    for (const task of ["cannot sign in", "登录失败", "prices of rows", trace, "lost property", "vouchers"])
      expect(await shownRoute(page, task)).toEqual(routeAsShown(box.json("route", task)));
    await page.locator("textarea").fill("lost a pen");
    expect(await page.locator(".results .rows a").allTextContents()).toEqual(["Money is an integer"]);
  });

  test("selecting shows what a module reaches and what reaches it, by reviewed relations alone", async () => {
    const page = await open(full, "#/map");
    await node(page, "db").click();
    await poll(() => idsOf(page, ".node.in:not(.far)")).toEqual(["auth", "cart"]);
    expect(await idsOf(page, ".node.in.far")).toEqual(["web"]);
    await node(page, "web").click();
    await poll(() => idsOf(page, ".node.out")).toEqual(["cart", "db"]);
    await node(page, "auth").click();
    await poll(() => idsOf(page, ".node.out, .node.in")).toEqual(["db"]);
  });

  test("relations can be filtered, and unreviewed ones are dashed", async () => {
    const page = await open(full, "#/map");
    const dashed = await page
      .locator(".stroke")
      .evaluateAll((all) =>
        all.filter((one) => getComputedStyle(one).strokeDasharray !== "none").map(({ dataset }) => dataset.to),
      );
    expect(dashed).toEqual(["auth"]);
    expect(await idsOf(page, ".node.proposed")).toEqual(["stray"]);
    expect(await arrowsOf(page, ".resting .stroke")).toEqual([
      "auth>cart",
      "auth>db",
      "cart>db",
      "web>auth",
      "web>cart",
    ]);
    await page.getByRole("button", { name: /^reads_from/ }).click();
    await page.getByRole("button", { name: /^Unreviewed/ }).click();
    expect(await arrowsOf(page, ".resting .stroke")).toEqual(["auth>cart", "cart>db", "web>cart"]);
  });

  test("the graph pans, zooms and follows the keyboard", async () => {
    const page = await open(plain, "#/map");
    const place = () => node(page, "cart").locator("rect").boundingBox();
    const before = await place();
    await page.mouse.move(30, 700);
    await page.mouse.down();
    await page.mouse.move(90, 700);
    await page.mouse.up();
    expect((await place()).x).toBeCloseTo(before.x + 60);
    await page.mouse.wheel(0, 200);
    await poll(async () => (await place()).width).toBeLessThan(before.width);

    await page.getByRole("button", { name: /^must_not_depend_on/ }).focus();
    while (!(await page.evaluate(() => document.activeElement.matches(".node")))) await page.keyboard.press("Tab");
    await page.keyboard.press("0");
    expect(await place()).toEqual(before);
    const focused = () => page.evaluate(() => document.activeElement.dataset.id);
    const first = await focused();
    await page.keyboard.press("ArrowDown");
    const next = await focused();
    expect(next).not.toBe(first);
    await page.keyboard.press("Enter");
    await poll(() => idsOf(page, ".node.selected")).toEqual([next]);
    await page.keyboard.press("Escape");
    await poll(() => idsOf(page, ".node.selected")).toEqual([]);
  });

  test("freshness colours the graph, and a broken fact is named above its doc", async () => {
    const page = await open(full, "#/map");
    expect(await idsOf(page, ".node.grade-broken")).toEqual(["auth"]);
    expect(await idsOf(page, ".node.grade-current")).toContain("db");
    await visit(page, "#/module/auth");
    expect(await page.locator(".concerns").innerText()).toContain("checkLogin");
    await visit(page, "#/module/cart");
    expect(await page.locator(".unreviewed").allInnerTexts()).toContainEqual(expect.stringContaining("Totals passed"));
    expect(await page.locator("main").innerText()).not.toContain("Vouchers");
  });

  test("hostile text stays text", async () => {
    const page = await open(full, "#/module/web");
    expect(await page.locator(".trap").innerText()).toContain(HOSTILE);
    await visit(page, "#/overview");
    expect(await page.locator(".fields").innerText()).toContain(HOSTILE);
    await visit(page, `#/search/${encodeURIComponent("<img src=x onerror=")}`);
    await page.locator("mark").waitFor();
    await visit(page, "#/module/%E0%A4%A");
    await page.getByText("no such module").waitFor();
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  });

  test.each(["light", "dark"])("has no serious accessibility finding when %s", async (colorScheme) => {
    const page = await open(full, "", { colorScheme });
    for (const place of PLACES) {
      await visit(page, place);
      if (place === "#/inbox") await page.getByRole("button", { name: "Tick all shown" }).click();
      expect([place, await seriousFindings(page)]).toEqual([place, []]);
    }
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const before = await background();
    await page.getByRole("button", { name: /light and dark/ }).click();
    expect(await background()).not.toBe(before);
  });

  test("speaks Chinese at a phone's width, and leaves facts as they are", async () => {
    box.cmap("view", "export", "--include-support", "--ui-lang", "zh-CN", "--out", "zh.html");
    const page = await open(box.path("zh.html"), "", { viewport: { width: 360, height: 740 } });
    for (const place of PLACES) {
      await visit(page, place);
      const overflow = await page.locator("html").evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
      expect([place, overflow]).toEqual([place, 0]);
    }
    await visit(page, "#/inbox");
    expect(await page.locator(".badge, .chip").allInnerTexts()).not.toContainEqual(expect.stringMatching(/[a-z]/i));
    await visit(page, "#/search/basket");
    expect(await page.locator(".why, .type, .chip").allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/alias|_/),
    );
    await visit(page, "#/overview");
    expect(await page.locator("html").getAttribute("lang")).toBe("zh-CN");
    expect(await page.locator("main").innerText()).toMatch(/Sells hats\.[^]*需要关注/);
  });

  test("ticking candidates builds commands that run", async () => {
    const page = await open(full, "#/inbox");
    const runShown = async () => box.cmap(...parse(await page.locator(".command code").innerText()).slice(1));
    expect(await page.locator(".diff .added").allTextContents()).toContain("+- Vouchers expire at midnight.\n");

    await page.getByRole("checkbox", { name: /Vouchers/ }).check();
    await page.getByRole("checkbox", { name: /lost property/ }).check();
    await page.getByRole("textbox", { name: /Your name/ }).fill("Ana O'Neil");
    await runShown();
    expect(box.read(".context/modules/cart.md")).toContain("Vouchers expire at midnight.");
    expect(box.read(".context/modules/stray.md")).toContain("lost property");

    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByRole("checkbox", { name: /depends_on auth/ }).check();
    await page.getByRole("button", { name: "Reject" }).click();
    const reason = `it's "$(wrong)"`;
    await page.getByRole("textbox", { name: "Reason" }).fill(reason);
    expect(parse(await page.locator(".command code").innerText()).at(-1)).toBe(reason);
    await runShown();
    expect(box.json("inbox", "list").candidates).toEqual([]);
  });

  test("on a phone, labels can be read and the zoom buttons cover none", async () => {
    const wide = manyModules(40, 3);
    wide.cmap("view", "export");
    const page = await open(wide.path("_cmap-view/index.html"), "", { viewport: { width: 360, height: 740 } });
    const labelSize = () =>
      page
        .locator(".node text")
        .first()
        .evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
    expect(await labelSize()).toBeGreaterThan(11);
    await visit(page, "#/map");
    expect(await labelSize()).toBeGreaterThan(11);
    const [graph, zoom] = [await page.locator(".graph").boundingBox(), await page.locator(".zoom").boundingBox()];
    expect(zoom.y).toBeGreaterThanOrEqual(graph.y + graph.height);
  });

  test("a project with no modules says what to do", async () => {
    const empty = new Sandbox();
    empty.cmap("init", "--auto");
    empty.cmap("view", "export", "--include-support");
    const page = await open(empty.path("_cmap-view/index.html"));
    await page.getByText("cmap adopt").waitFor();
    for (const place of PLACES) await visit(page, place);
  });

  test("at 500 modules, a search brings its module into view at a size that can be read", async () => {
    const big = manyModules(500, 20);
    big.cmap("view", "export");
    const page = await open(big.path("_cmap-view/index.html"), "#/map");
    expect(await page.locator(".node").count()).toBe(500);
    await page.locator("textarea").fill("part437");
    const { x, y, height } = await node(page, "part437").locator("rect").boundingBox();
    expect(height).toBeGreaterThan(15);
    expect(x > 0 && x < 1030 && y > 0 && y < 900).toBe(true);
  });
});
