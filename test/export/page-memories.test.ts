import { expect, test } from "vitest";
import { routeAsShown, shownRoute } from "../../bench/playground-answer.mjs";
import { linked, monorepo } from "../memories/support.js";
import { inBrowser, visit } from "./browser.js";

const PAGE = "_cmap-view/index.html";
const factsOn = (page) => page.locator(".fact").evaluateAll((all) => all.map((one) => one.innerText.split(/\n+/)));

inBrowser("other memories on the page", (open) => {
  test("a link is only named, whether or not it is on this machine, until its text is asked for", async () => {
    const box = linked();
    box.cmap("-C", "app", "view", "export", "--links", "--out", "all.html");
    const cart = "app/.context/modules/cart.md";
    box.write({ [cart]: box.read(cart).replace("relations:", "relations:\n  must_not_depend_on: [org:auth]") });
    box.cmap("-C", "app", "view", "export", "--include-freshness");
    expect(box.read(`app/${PAGE}`)).not.toMatch(/vault|five minutes|UTC/);
    box.remove("org");
    expect(box.json("-C", "app", "view", "export", "--include-freshness", "--check").upToDate).toBe(true);

    const plain = await open(box.path(`app/${PAGE}`));
    expect(await plain.locator(".memories").innerText()).toMatch(/org linked \.\.\/org\s+Its text is not on this page/);
    await visit(plain, "#/module/cart");
    await plain.getByRole("link", { name: "org:auth" }).first().click();
    await plain.getByText("Its text is not on this page").waitFor();

    const all = await open(box.path("app/all.html"), "#/module/cart");
    expect(await factsOn(all)).toContainEqual(["Secrets come from the vault.", "from org"]);
    await visit(all, "#/module/org%3Aauth");
    expect(await factsOn(all)).toContainEqual(["Tokens last five minutes.", "from org"]);
  });

  test("nested memories route as on the command line, hold in their folders, and are checked", async () => {
    const box = monorepo();
    box.cmap("-C", "svc/pay", "freshness", "mark-reviewed", "--module", "card");
    box.write({
      "svc/pay/src/card.ts": 'import { send } from "../../mail/src/send.js";\n',
      "svc/pay/.context/decisions/2026-01-05-retry.md": "---\nmodules: [card]\n---\n# Retry twice\n",
    });
    box.cmap("view", "export", "--include-freshness");
    const page = await open(box.path(PAGE));
    expect(await shownRoute(page, "a payment fails")).toEqual(routeAsShown(box.json("route", "a payment fails")));
    await visit(page, "#/module/svc%2Fpay%3Acard");
    expect(await page.locator(".fact.broken .prose").innerText()).toBe("charge is idempotent.");
    expect(await page.locator("main").innerText()).toContain("Money is counted in cents.");
    expect(await page.locator("main").innerText()).not.toContain("plain part");
    expect(await page.locator(".hero .grade-broken").count()).toBe(1);
    expect(await page.locator(".concerns").innerText()).toMatch(/imports svc\/mail:send\s+.*svc\/pay\/src\/card.ts:1/);
    await visit(page, "#/decisions");
    expect(await page.locator(".decision").innerText()).not.toContain("Applies to");
  });
});
