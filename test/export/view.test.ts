import fs from "node:fs";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { addressOf, parseAddress } from "../../src/export/address.js";
import { plainText } from "../../src/export/view/plain-text.js";
import { richText } from "../../src/export/view/rich-text.js";
import { Sandbox } from "../support/sandbox.js";
import { KEY_LINES, PASSWORD, propose, shop, TOKEN } from "./shop.js";

const PAGE = "_cmap-view/index.html";
const dataOf = (html) => JSON.parse(/id="cmap-view-data">(.*)<\/script>/.exec(html)[1]);

describe("view export", () => {
  let box;
  beforeAll(async () => {
    box = shop().commit();
    await propose(box, { kind: "trap", module: "db", text: `Rotate ${TOKEN} on Fridays.` });
  });

  test("the same facts give the same bytes, in another folder and with other line ends", () => {
    box.cmap("view", "export", "--include-support");
    const files = Object.keys(box.snapshot()).filter((name) => name !== PAGE);
    const twin = new Sandbox(Object.fromEntries(files.map((name) => [name, box.read(name)])));
    twin.write({
      ".context/modules/cart.md": `\uFEFF${box.read(".context/modules/cart.md").replaceAll("\n", "\r\n")}`,
    });
    twin.run(["view", "export", "--include-support", "--single-file"], { cwd: "src/db", env: { TZ: "Asia/Tokyo" } });
    expect(twin.read(PAGE) === box.read(PAGE)).toBe(true);
  });

  test("the page is the same whether or not the docs come from the cache, which CI never has", () => {
    // The first export fills the cache, and the second reads it.
    box.cmap("view", "export", "--include-support");
    box.cmap("view", "export", "--include-support");
    box.remove(".context/cache");
    expect(box.spawn(["view", "export", "--include-support", "--check"]).status).toBe(0);
  });

  test("no secret reaches the page, its routing index or a diff", () => {
    box.cmap("view", "export", "--include-support");
    const html = box.read(PAGE).toLowerCase();
    const parts = [TOKEN.slice(4, 20), PASSWORD.slice(0, 7), "wombat", KEY_LINES[0].slice(0, 20), "tailofkey"];
    expect(parts.filter((part) => html.includes(part.toLowerCase()))).toEqual([]);
    expect(dataOf(box.read(PAGE)).inbox.candidates[0].diff).toContain("Rotate [REDACTED] on Fridays.");
  });

  test.each([
    [[], []],
    [["--include-inbox"], ["inbox"]],
    [["--include-generated"], ["evidence"]],
    [["--include-freshness"], ["freshness"]],
  ])("%j adds only %j", (flags, layers) => {
    box.cmap("view", "export", ...flags);
    const data = dataOf(box.read(PAGE));
    expect(["inbox", "evidence", "freshness"].filter((layer) => layer in data)).toEqual(layers);
    expect(box.read(PAGE).includes("Fridays")).toBe(layers.includes("inbox"));
  });

  test("--check fails for a missing or stale page, and writes nothing", () => {
    const check = () => box.run(["view", "export", "--check", "--out", "site"]).status;
    expect([check(), box.exists("site")]).toEqual([1, false]);
    box.cmap("view", "export", "--out", "site");
    expect(check()).toBe(0);
    box.write({ ".context/modules/cart.md": box.read(".context/modules/cart.md").replace("cents", "pence") });
    expect(check()).toBe(1);
    expect(box.read("site/index.html")).toContain("in cents");
  });

  test("refuses someone else's page, a place outside the project and a project with no memory", () => {
    box.write({ "index.html": "<h1>Hats</h1>" });
    expect(box.json("view", "export", "--out", ".").error.code).toBe("not-our-file");
    expect(box.read("index.html")).toBe("<h1>Hats</h1>");
    expect(box.run(["view", "export", "--out", "../elsewhere"]).status).toBe(1);
    expect(new Sandbox({ "package.json": "{}" }).json("view", "export").error.code).toBe("no-context");
  });

  test.each([
    ["site/index.html", '<a href="../_cmap-view/">The map</a>'],
    ["site/index.html", '<meta name="description" content="cmap, explained">'],
    ["site/index.html", '<script type="application/json" id="cmap-view-data">{}</script>'],
    [PAGE, "<h1>Ours</h1>"],
  ])("keeps a person's %s that holds %s", (path, html) => {
    box.write({ [path]: html });
    expect([box.json("view", "export", "--out", path).error.code, box.read(path)]).toEqual(["not-our-file", html]);
    box.remove(path);
  });

  test("replaces the page of cmap 0.2", () => {
    box.write({
      [PAGE]: '<main>\n  <script type="application/json" id="cmap-view-data">{"schemaVersion":"cmap.view.v1"}</script>',
    });
    expect(box.json("view", "export").changed).toEqual([PAGE]);
  });

  test.each([
    ["", "The path is empty"],
    ["package.json", "package.json is a file"],
    ["package.json/map/a.html", "package.json is a file"],
  ])("--out %j is refused with its cause", (out, cause) => {
    const { status, stderr } = box.run(["view", "export", "--out", out]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  test("a broken doc is named, on the page too, and hides no other", () => {
    box.write({ ".context/modules/bad.md": "---\npaths: [\n---\n" });
    const { status, stderr } = box.run(["view", "export"]);
    box.remove(".context/modules/bad.md");
    expect([status, stderr]).toEqual([0, expect.stringContaining(".context/modules/bad.md:2")]);
    const { pages, findings } = dataOf(box.read(PAGE));
    expect(pages).toHaveLength(4);
    expect(findings).toContainEqual(expect.objectContaining({ level: "error", path: ".context/modules/bad.md" }));
  });

  test("view open writes a missing page, prints its URL and starts the named browser", async () => {
    box.write({ browser: `#!/bin/sh\nprintf %s "$1" > "${box.path("opened")}"\n` });
    fs.chmodSync(box.path("browser"), 0o755);
    const url = pathToFileURL(box.path("my map.html")).href;
    expect(box.cmap("view", "open", "--out", "my map.html", "--browser", box.path("browser"))).toBe(`${url}\n`);
    expect(box.exists("my map.html")).toBe(true);
    await expect.poll(() => box.exists("opened") && box.read("opened"), { timeout: 30_000 }).toBe(url);
  });
});

describe("doc text", () => {
  const linksOf = (nodes) =>
    nodes.flatMap((node) => (node.tag ? [node.href ?? [], linksOf(node.children)].flat() : []));

  test("only web links become links, however the Markdown is put together", () => {
    const pieces = ["[a](", "![a](", ")", "<", ">", "[a]: ", "[a]", "\n\n", " ", "javascript:x", "java&#9;script:x"];
    const soup = fc.array(fc.constantFrom(...pieces, "data:text/html,x", "https://a.example", "//a.example"), {
      maxLength: 9,
    });
    fc.assert(
      fc.property(soup, (parts) =>
        linksOf(richText(parts.join(""), "a.md")).every((href) => href.startsWith("https://")),
      ),
      { seed: 8, numRuns: 500 },
    );
    expect(
      linksOf(richText("[a](https://a.example) ![b](https://b.example) [c]\n\n[c]: https://c.example", "a.md")),
    ).toHaveLength(3);
  });

  test.each(["<b onclick=x>hi</b>", "Array<string> stays", "## Next Step", "---", "[x](javascript:y)"])(
    "%s reads as typed",
    (text) => {
      expect(plainText(richText(text, "a.md"))).toBe(text);
    },
  );

  test("any id or task survives its address", () => {
    fc.assert(
      fc.property(
        fc.string({ unit: "binary" }),
        (subject) => parseAddress(addressOf("module", subject)).subject === subject,
      ),
      { seed: 8 },
    );
  });
});
