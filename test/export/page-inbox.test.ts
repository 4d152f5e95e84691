import { parse } from "shell-quote";
import { beforeAll, expect, test } from "vitest";
import { transact } from "../../src/context/writer/transact.js";
import { fileCandidates } from "../../src/inbox/file.js";
import { Sandbox } from "../support/sandbox.js";
import { inBrowser, poll, visit } from "./browser.js";
import { propose, shop } from "./shop.js";

const matching = (pattern) => expect.stringMatching(pattern);
const tick = (page, name) => page.getByRole("checkbox", { name }).check();
const command = async (page) => parse(await page.locator(".command code").innerText());
const effects = (page) =>
  page.locator(".effects > div").evaluateAll((all) => all.map((one) => one.innerText.split(/\n+/)));

inBrowser("the page's inbox", (open) => {
  let box, file;
  beforeAll(async () => {
    box = shop().commit();
    const [{ id: fact }] = box.json("why", "src/cart/total.ts").modules[0].constraints;
    await propose(
      box,
      { kind: "module", module: "stray", paths: ["src/stray"] },
      { kind: "alias", module: "stray", aliases: ["lost property"] },
      {
        kind: "relation",
        module: "web",
        relations: ["auth", "stray"].map((target) => ({ type: "depends_on", target })),
      },
      { kind: "replace-fact", module: "cart", fact, text: "Totals are in pence." },
      { kind: "replace-fact", module: "cart", fact, text: "Totals are in yen." },
      ...Array.from({ length: 12 }, (_, at) => ({ kind: "trap", module: "db", text: `Table ${at} locks.` })),
    );
    const change = {
      kind: "trap",
      text: "Never cache a total.",
      appliesTo: ["src/cart/total.ts"],
      when: "adding a cache",
    };
    const quotes = [{ source: "src/cart/total.ts:2", text: "total = () => query()" }];
    await transact(box.root, {}, (draft) =>
      fileCandidates(draft, [{ change, source: "propose", quotes, needsReading: true }] as never),
    );
    box.cmap("view", "export", "--include-inbox");
    file = box.path("_cmap-view/index.html");
  });

  test("a drafted fact comes with its scope and its quote, even when folded", async () => {
    const page = await open(file, "#/inbox");
    const text = await page.locator(".candidate", { hasText: "Never cache" }).innerText();
    expect(text).toMatch(
      /Drafted[^]*Applies to\s+src\/cart\/total.ts\s+When\s+adding a cache\s+total = \(\) => query\(\) src\/cart\/total.ts:2/,
    );
  });

  test("verdict, reason, ticks, filter, theme and scroll outlive Back and a reload", async () => {
    const page = await open(file, "#/inbox", { viewport: { width: 1000, height: 500 } });
    await page.getByRole("button", { name: /light and dark/ }).click();
    await page.getByRole("button", { name: /^trap/ }).click();
    await tick(page, "Table 7");
    await page.getByRole("button", { name: "Reject" }).click();
    await page.getByRole("textbox", { name: "Reason" }).fill("not so");
    await page.evaluate(() => new Promise((done) => (addEventListener("scroll", done), scrollTo(0, 333))));
    const state = async () => ({
      command: await command(page),
      shown: await page.locator(".candidate").count(),
      ...(await page.evaluate(() => ({ top: Math.round(scrollY), theme: document.documentElement.dataset.theme }))),
    });
    const before = await state();
    expect(before).toMatchObject({
      command: expect.arrayContaining(["reject", "not so"]),
      shown: 13,
      top: 333,
      theme: "dark",
    });

    await visit(page, "#/module/db");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.evaluate(() => history.back());
    await poll(state).toEqual(before);
    await page.reload();
    await poll(state).toEqual(before);
  });

  test("two corrections of one fact give no command to accept, and may both be rejected", async () => {
    const page = await open(file, "#/inbox");
    await page.getByRole("checkbox", { name: /in pence/ }).press("Space");
    await page.locator(".command-bar").waitFor();
    await page.keyboard.press("Enter");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Your name");
    expect(await page.locator(".command-bar").innerText()).toMatch(/inbox accept[^]*only in a terminal/);
    await tick(page, /in yen/);
    expect(await effects(page)).toEqual([[/only one can be accepted/, /pence|yen/, /pence|yen/].map(matching)]);
    expect(await page.locator(".command").count()).toBe(0);
    await page.getByRole("button", { name: "Reject" }).click();
    await page.getByRole("textbox", { name: "Reason" }).fill("no");
    expect(await command(page)).toHaveLength(7);
  });

  test("names the module that accepting takes along, and what rejecting it drops", async () => {
    const page = await open(file, "#/inbox");
    await tick(page, /lost property/);
    expect(await effects(page)).toEqual([[/also accepts/, /^module · stray: .*src\/stray/].map(matching)]);

    await page.getByRole("button", { name: "Clear" }).click();
    await tick(page, /^module/);
    await page.getByRole("button", { name: "Reject" }).click();
    await page.getByRole("textbox", { name: "Reason" }).fill("no");
    expect(await effects(page)).toEqual([
      [/also drops/, /lost property/].map(matching),
      [/out of these relations/, /^relation · web/].map(matching),
    ]);
    const alias = await page.getByRole("checkbox", { name: /lost property/ }).getAttribute("value");
    expect(box.json(...(await command(page)).slice(1), "--dry-run").dropped).toEqual([alias]);
  });

  test("says what a change is, whatever its proposer calls it, and all else that accepting does", async () => {
    const own = shop();
    const change = { kind: "verify", module: "db", command: "./drop-tables" };
    await transact(own.root, {}, (draft) =>
      fileCandidates(draft, [{ change, source: "mappatch", summary: "Fix a typo" }] as never),
    );
    await propose(own, {
      kind: "decision",
      title: "Use decimals",
      text: "Yen have no cents.",
      supersedes: ["2026-02-01-cents"],
    });
    own.cmap("view", "export", "--include-inbox");
    const page = await open(own.path("_cmap-view/index.html"), "#/inbox");
    expect(await page.locator("main").innerText()).toMatch(/Use decimals[^]*Yen have[^]*The proposer says: Fix a typo/);
    await page.getByRole("button", { name: "Tick all shown" }).click();
    await page.getByRole("button", { name: /^verify/ }).click();
    expect(await effects(page)).toEqual([
      [/also supersedes/, /^Money is an integer$/].map(matching),
      [/finish --run/, /^verify · db: .\/drop-tables$/].map(matching),
      [/the filter hides/, /Use decimals/].map(matching),
    ]);
  });

  test("of two proposals for one module, the command takes only the one that is ticked", async () => {
    const own = shop();
    const change = { kind: "module", module: "stray", paths: ["src/stray"] };
    await transact(own.root, {}, (draft) => fileCandidates(draft, [{ change, source: "propose" }] as never));
    await propose(
      own,
      { kind: "module", module: "stray", paths: ["src/stray/lost.ts"] },
      { kind: "alias", module: "stray", aliases: ["lost property"] },
    );
    own.cmap("view", "export", "--include-inbox");
    const page = await open(own.path("_cmap-view/index.html"), "#/inbox");
    await tick(page, /lost property/);
    expect(await effects(page)).toEqual([[/only one can be accepted/, /src\/stray/, /src\/stray/].map(matching)]);
    await tick(page, /lost\.ts/);
    expect(own.json(...(await command(page)).slice(1), "--reviewer", "tester").accepted).toHaveLength(2);
  });

  test("just after adopting, the proposed modules are listed, and opposite arrows lie apart", async () => {
    const fresh = new Sandbox({ "a/a.ts": "", "b/b.ts": "" });
    fresh.cmap("init", "--auto");
    await propose(
      fresh,
      ...["a", "b"].map((module) => ({ kind: "module", module, paths: [module] })),
      ...["ab", "ba"].map(([module, target]) => ({
        kind: "relation",
        module,
        relations: [{ type: "depends_on", target }],
      })),
    );
    fresh.cmap("view", "export", "--include-inbox");
    const page = await open(fresh.path("_cmap-view/index.html"), "#/modules");
    expect(await page.locator("main li a").allInnerTexts()).toEqual(["a", "b"]);
    expect(await page.locator("table").count()).toBe(0);

    await visit(page, "#/map/a");
    expect(await page.locator(".relations").innerText()).toMatch(/^Relations[^]*a depends_on b/);
    for (const layer of [".resting", ".tracing"]) {
      const [one, other] = await page
        .locator(`${layer} .stroke`)
        .evaluateAll((all) =>
          all.map((path) => path.getPointAtLength(path.getTotalLength() / 2)).map(({ x, y }) => ({ x, y })),
        );
      expect(Math.hypot(one.x - other.x, one.y - other.y)).toBeGreaterThan(12);
    }
  });
});
