import { describe, expect, test } from "vitest";
import { loadIndex } from "../../src/evidence/index/load.js";
import { affectedTests, callersOf, callsFrom, relatesTo } from "../../src/index.js";
import { fingerprintsOf } from "../../src/languages/versions.js";
import { Sandbox } from "../support/sandbox.js";
import { lines, resolved, sites } from "./support.js";

const json = JSON.stringify;
const money = lines("export function price() {}", "export const cart = writable();", "export function tip() {}");
const savings = [
  ["clean", (text: string) => text],
  ["with CRLF and a BOM", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
] as const;

async function references(box: Sandbox, symbol: string) {
  return (await callersOf(box.project, symbol, { limit: 0 })).references.map(({ path, line }) => `${path}:${line}`);
}

test.each(savings)("Svelte's scripts and markup are read, %s", async (_, save) => {
  const box = new Sandbox({
    "package.json": json({ devDependencies: { "@sveltejs/kit": "2" } }),
    "src/lib/money.ts": money,
    "src/lib/Tag.svelte": "<b>tag</b>",
    "src/Page.svelte": save(
      lines(
        '<script module>import { price } from "$lib/money";</script>',
        '<script lang="ts" generics="T extends Map<string, number>">',
        '  import { cart, tip } from "$lib/money"; import * as all from "$lib/money";',
        '  import Tag from "$lib/Tag.svelte"; import type { PageData } from "./$types";',
        "  const label: string = price($cart);",
        "</script>",
        '<svelte:head><script type="application/ld+json">{"a": 1}</script></svelte:head>',
        "<p>Don't price(1) <!-- {price(2)} --> {'price(3)'} {other.price(4)}</p>",
        '{#if price(5)}<Tag title="at {price(6)}" />{/if}',
        "<a use:tip {...cart}>{all.price()}</a>",
        "<style>p { width: price(7) }</style>",
      ),
    ),
  });
  expect(await sites(box, "price")).toEqual([5, 9, 9, 10].map((line) => `src/Page.svelte:${line}`));
  expect(await sites(box, "tip")).toEqual(["src/Page.svelte:10"]);
  expect(await sites(box, "Tag")).toEqual(["src/Page.svelte:9"]);
  expect(await references(box, "cart")).toEqual(["src/Page.svelte:5", "src/Page.svelte:10"]);
  expect((await loadIndex(box.root)).files.get("src/Page.svelte").traits).toEqual({ resolved: 4 });
});

test.each(savings)("Astro's front matter, scripts and markup are read, %s", async (_, save) => {
  const box = new Sandbox({
    "money.ts": money,
    "menu.ts": "",
    "Card.astro": "<slot />",
    "index.astro": save(
      lines(
        "---",
        'import { price } from "./money"; import Card from "./Card.astro";',
        'const label: string = price("<script>");',
        "---",
        "<Card>{list.map((one) => <li price={1}>It's the price {price(one)}</li>)}</Card>",
        '<script type="application/ld+json" set:html={price()} />',
        '<script src="./menu.ts"></script>',
        '<script>import { tip } from "./money"; tip();</script>',
      ),
    ),
  });
  expect(await sites(box, "price")).toEqual(["index.astro:3", "index.astro:5", "index.astro:6"]);
  expect(await references(box, "price")).toEqual([]);
  expect(await sites(box, "tip")).toEqual(["index.astro:8"]);
  expect(await sites(box, "Card")).toEqual(["index.astro:5"]);
  expect((await relatesTo(box.project, "index.astro")).imports).toEqual(["Card.astro", "menu.ts", "money.ts"]);
});

test.each([
  ["A.svelte", "<script>\nlet a = 'x'\n</script>\n<p>{a}</p>"],
  ["A.astro", "---\nlet a = 'x'\n---\n<p>{a}</p>"],
])("the fingerprint of %s follows its code and markup, and no formatter", async (path, text) => {
  const print = async (source: string) => (await fingerprintsOf(path, source)).surface().print;
  expect(await print(text.replace("'x'", '"x"; // why').replace("<p>", "<!-- a -->\n<p>\n  "))).toBe(await print(text));
  for (const word of ["'x'", "{a}"]) expect(await print(text.replace(word, "b"))).not.toBe(await print(text));
});

test("an MDX page is not read, and an answer that it may change says so", async () => {
  const box = new Sandbox({
    "money.ts": money,
    "post.mdx": lines('import { price } from "./money";', "", "{price()}"),
  });
  expect((await callersOf(box.project, "price")).warnings.join()).toContain("post.mdx");
});

test("SvelteKit's own aliases are read", async () => {
  const files = {
    "svelte.config.js": 'export default { kit: { alias: { $ui: "src/ui", "$db/*": "src/db/*" } } };',
    "src/ui/state.svelte.ts": "",
    "src/db/pool.ts": "",
  };
  expect(await resolved(files, "src/a.ts", ["$ui/state.svelte", "$db/pool", "$app/state"])).toEqual([
    "src/ui/state.svelte.ts",
    "src/db/pool.ts",
    "package",
  ]);
});

describe("Nuxt", () => {
  const config = (settings = "") => `export default defineNuxtConfig({ ${settings} });`;
  const app = {
    "nuxt.config.ts": config(),
    "composables/basket.ts": "export function useBasket() {}",
    "composables/use-user.ts": "export default function () {}",
    "server/utils/db/ledger.ts": "export function openLedger() {}",
    "server/api/sum.ts": lines("export default defineEventHandler(() => openLedger());", "useBasket();"),
    "components/shop/ShopPrice.vue": "<template><b /></template>",
    "components/shop/cart/Row.client.vue": "<template><b /></template>",
    "pages/index.vue": lines(
      '<script setup lang="ts">',
      "function load() { return useBasket(); }",
      "((useBasket) => useBasket())(useUser());",
      "</script>",
      "<template><shop-price /><LazyShopCartRow />{{ useBasket() }}</template>",
    ),
    "pages/own.vue": lines("<script setup>", "const useBasket = () => 1; useBasket(); a.useUser();", "</script>"),
    "asked.test.ts": lines('import { useBasket as use } from "#imports";', "use();"),
  };

  test("a name that is used with no import is the app's, or on the server the server's", async () => {
    const box = new Sandbox(app);
    expect(await sites(box, "basket.ts:useBasket")).toEqual([
      "pages/index.vue:2",
      "pages/index.vue:5",
      "asked.test.ts:2",
    ]);
    expect(await sites(box, "use-user.ts:default")).toEqual(["pages/index.vue:3"]);
    expect(await sites(box, "openLedger")).toEqual(["server/api/sum.ts:1"]);
    for (const name of ["ShopPrice", "Row.client"]) expect(await sites(box, name)).toEqual(["pages/index.vue:5"]);
    expect((await relatesTo(box.project, "pages/own.vue")).imports).toEqual([]);
    expect((await callsFrom(box.project, "load")).calls).toMatchObject([{ path: "composables/basket.ts" }]);
    expect((await affectedTests(box.project, ["composables/basket.ts"])).tests).toMatchObject([
      { path: "asked.test.ts" },
    ]);
  });

  test("an edit to a composable or to the settings reaches files that did not change", async () => {
    const box = new Sandbox({ ...app, "pages/late.vue": "<script setup>useLate()</script>" });
    const imports = async () => (await relatesTo(box.project, "pages/late.vue")).imports;
    expect(await imports()).toEqual([]);
    box.write({ "composables/basket.ts": "export const useLate = () => 1;" });
    expect(await imports()).toEqual(["composables/basket.ts"]);
    box.write({ "nuxt.config.ts": config("imports: { autoImport: false }") });
    expect(await imports()).toEqual([]);
  });

  test("`app/`, layers, shared code, listed folders and aliases are known", async () => {
    const files = {
      "web/nuxt.config.ts": config(
        'imports: { dirs: ["stores/**"] }, components: [{ path: "~/ui", pathPrefix: false }]',
      ),
      "web/app/stores/a/cart.ts": "export const useCart = 1;",
      "web/app/ui/forms/Field.vue": "",
      "web/app/utils/index.ts": 'export * from "./deep/pad";',
      "web/app/utils/deep/pad.ts": "export const pad = 1;",
      "web/shared/utils/tax.ts": "export const tax = 1;",
      "web/layers/base/nuxt.config.ts": config(),
      "web/layers/base/utils/theme.ts": "export const theme = 1;",
      "web/app/app.vue": '<template><Field :a="[useCart, pad, tax, theme]" /></template>',
      "other/a.ts": "tax;",
    };
    const box = new Sandbox(files);
    expect((await relatesTo(box.project, "app.vue")).imports).toEqual(
      [
        "app/stores/a/cart.ts",
        "app/ui/forms/Field.vue",
        "app/utils/index.ts",
        "layers/base/utils/theme.ts",
        "shared/utils/tax.ts",
      ].map((path) => `web/${path}`),
    );
    expect((await relatesTo(box.project, "other/a.ts")).imports).toEqual([]);
    expect(
      await resolved(files, "web/app/a.ts", ["~/utils", "~~/shared/utils/tax", "#shared/utils/tax", "#app", "~/none"]),
    ).toEqual([
      "web/app/utils/index.ts",
      "web/shared/utils/tax.ts",
      "web/shared/utils/tax.ts",
      "package",
      "unresolved",
    ]);
  });
});
