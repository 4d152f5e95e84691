import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportVault } from "../../src/export/obsidian/export.js";
import { pullVault } from "../../src/export/obsidian/pull.js";
import { Sandbox } from "../support/sandbox.js";
import { KEY_LINES, moduleDoc, PASSWORD, shop, TOKEN } from "./shop.js";

const VAULT = "_cmap/shop";
const CART = `${VAULT}/modules/cart.md`;
const CART_DOC = ".context/modules/cart.md";
const RECORD = `${VAULT}/.cmap-export.json`;

let original;
beforeAll(() => {
  original = shop();
  original.cmap("obsidian", "export");
});

function exported() {
  const box = new Sandbox();
  fs.cpSync(original.root, box.root, { recursive: true });
  return box;
}

function edit(box, file, from, to) {
  expect(box.read(file)).toMatch(from);
  box.write({ [file]: box.read(file).replace(from, () => to) });
}

const pulled = async (box) => (await pullVault(box.project)).filed.map(({ change }) => change);

describe("obsidian export", () => {
  test("notes have flat properties and no secrets, and every link and card leads to a file", () => {
    const files = Object.keys(original.snapshot()).filter((name) => name.startsWith(VAULT));
    const all = files.map((name) => original.read(name)).join("\n");
    for (const secret of [TOKEN, PASSWORD, ...KEY_LINES]) expect(all).not.toContain(secret);
    const links = [...all.matchAll(/\[\[([^|\]]+)\|/g)].map(
      ([, to]) => `${VAULT}/${to}${to.endsWith(".canvas") ? "" : ".md"}`,
    );
    expect(files).toEqual(expect.arrayContaining([...new Set(links)]));
    expect(parse(original.read(CART).split("---\n")[1])).toMatchObject({
      aliases: ["basket"],
      paths: ["src/cart"],
      depends_on: ["[[modules/db|db]]"],
    });

    const { nodes, edges } = JSON.parse(original.read(`${VAULT}/Map.canvas`));
    expect(nodes.map(({ file }) => file).sort()).toEqual(files.filter((name) => name.includes("/modules/")));
    expect(nodes.flatMap(({ x, y, width, height }) => [x, y, width, height]).every(Number.isInteger)).toBe(true);
    const name = (id) => /(\w+)\.md$/.exec(nodes.find((node) => node.id === id).file)[1];
    expect(edges.map(({ fromNode, toNode }) => `${name(fromNode)}>${name(toNode)}`).sort()).toEqual([
      "auth>cart",
      "auth>db",
      "cart>db",
      "web>cart",
    ]);
  });

  test("a fact or decision that holds for some files says so", async () => {
    const box = exported().write({
      ".context/BRIEF.md":
        "---\nproject: shop\n---\n## Constraints\n\n- Pin every version.\n  - Applies to: `package.json`\n",
      ".context/decisions/2026-03-01-sql.md": "---\napplies_to: [src/db/query.ts]\n---\n# Plain SQL\n",
    });
    await exportVault(box.project);
    expect(box.read(`${VAULT}/Index.md`)).toContain("- Pin every version. (for package.json)");
    expect(box.read(`${VAULT}/decisions/2026-03-01-sql.md`)).toContain("applies_to:\n  - src/db/query.ts");
  });

  test.each([
    ["", "The path is empty"],
    ["package.json", "package.json is a file"],
  ])("--out %j is refused with its cause", (out, cause) => {
    const { status, stderr } = original.run(["obsidian", "export", "--out", out]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  test("a second export changes nothing, and --check tells a stale one without writing", () => {
    const box = exported();
    expect(box.json("obsidian", "export").changed).toEqual([]);
    expect(box.run(["obsidian", "export", "--check"]).status).toBe(0);
    edit(box, CART_DOC, "cents", "pence");
    const before = box.snapshot();
    const { status, stdout } = box.run(["obsidian", "export", "--check"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining(CART)]);
    expect(box.snapshot()).toEqual(before);
  });

  test("keeps an edited note until its edits are in the inbox", () => {
    const box = exported();
    edit(box, CART, "- No discount twice.", "- No discount twice.\n- Tax comes last.");
    edit(box, CART_DOC, "Adds up", "Sums");
    const mine = box.read(CART);
    expect(box.cmap("obsidian", "pull")).toContain("Tax comes last.");
    expect(box.json("inbox", "list").candidates).toEqual([]);
    expect(box.json("obsidian", "export").kept).toEqual([{ path: CART, reason: "edited" }]);
    expect(box.read(CART)).toBe(mine);

    // The doc's own change must not come back as an edit that undoes it.
    expect(box.json("obsidian", "pull", "--write-inbox").filed.map(({ kind }) => kind)).toEqual(["constraint"]);
    expect(box.read(CART_DOC)).not.toContain("Tax");
    box.cmap("inbox", "accept", "--all", "--reviewer", "tester");
    box.cmap("obsidian", "export");
    expect(box.read(CART)).toMatch(/Sums[^]*Tax comes last/);
  });

  test("loses no subheading that was typed along with a fact", async () => {
    const box = exported();
    edit(box, CART, "- No discount twice.", "- No discount twice.\n\n### Only in the EU\n\n- Tax comes last.");
    expect(await pulled(box)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: "constraint", text: "Only in the EU: Tax comes last." }),
        expect.objectContaining({ kind: "note", text: expect.stringContaining("Only in the EU") }),
      ]),
    );
  });

  test("removes its own notes of modules that are gone, and nothing else", async () => {
    const box = exported();
    const mine = { [`${VAULT}/modules/mine.md`]: "Mine", [`${VAULT}/modules/new.md`]: "Also mine" };
    box.write({ ...mine, ".context/modules/new.md": moduleDoc("new"), ".context/modules/db.md": "---\n[\n---\n" });
    expect((await exportVault(box.project)).removed).toEqual([]);

    edit(box, `${VAULT}/modules/auth.md`, "Knows", "Checks");
    edit(
      box,
      RECORD,
      '"notes": {',
      `"notes": { "../../src/db/query.ts": ${JSON.stringify(box.read("src/db/query.ts"))},`,
    );
    for (const id of ["auth", "db"]) box.remove(`.context/modules/${id}.md`);
    const { removed, kept } = await exportVault(box.project);
    expect(removed).toEqual([`${VAULT}/modules/db.md`]);
    expect(kept.map(({ reason }) => reason)).toEqual(["foreign", "edited"]);
    expect(box.snapshot()).toMatchObject(mine);
    expect(await pulled(box)).toEqual([{ kind: "note", text: expect.stringContaining("Checks who is there.") }]);
  });

  test("keeps a rearranged canvas, and says so once the graph has changed", async () => {
    const box = exported();
    edit(box, `${VAULT}/Map.canvas`, /"x": \d+/, '"x": -999');
    expect((await exportVault(box.project)).kept).toEqual([]);
    box.write({ ".context/modules/new.md": moduleDoc("new") });
    expect((await exportVault(box.project)).kept).toEqual([{ path: `${VAULT}/Map.canvas`, reason: "foreign" }]);
    expect(box.read(`${VAULT}/Map.canvas`)).toContain("-999");
  });

  test("ids that no file can be named after get notes of their own, in the vault around --out", async () => {
    const docs = { ".context/modules/1.md": moduleDoc("a:b"), ".context/modules/2.md": moduleDoc("a-b") };
    const box = new Sandbox({ ...docs, "notes/.obsidian/app.json": "{}" });
    await exportVault(box.project, { out: "notes/map" });
    const files = JSON.parse(box.read("notes/map/Map.canvas")).nodes.map(({ file }) => file);
    expect(new Set(files.filter((file) => !file.includes(":") && box.exists(`notes/${file}`))).size).toBe(2);
    expect(box.json("obsidian", "export", "--out", ".context").error.code).toBe("protected-file");
  });

  test("obsidian open links by path or through a vault", () => {
    const open = (...args) => original.cmap("obsidian", "open", ...args).trim();
    expect(open("Cart")).toBe(`obsidian://open?path=${encodeURIComponent(original.path(CART))}`);
    expect(open("cart", "--vault-name", "My App")).toBe(
      "obsidian://open?vault=My%20App&file=_cmap%2Fshop%2Fmodules%2Fcart",
    );
    expect(open("crat")).toContain('No module is called "crat"');
  });
});

describe("obsidian pull", () => {
  test("edits become candidates of their own kinds, which make the doc say what the note says", () => {
    const box = exported();
    edit(box, CART, "  - basket", "  - basket\n  - 404");
    edit(box, CART, "  - src/cart", "  - src/cart\n  - src/stray");
    edit(box, CART, '"[[modules/db|db]]"', '"[[auth]]"');
    edit(box, CART, "in cents", "in pence");
    edit(box, CART, "Adds up", "Sums");
    edit(box, CART, /$/, "\n## Traps\n\n- Empty carts have no total.\n");
    const kinds = box.json("obsidian", "pull", "--write-inbox").filed.map(({ kind }) => kind);
    expect(kinds).toEqual(["alias", "path", "relation", "remove-relation", "section", "replace-fact", "trap"]);
    expect(box.json("obsidian", "pull", "--write-inbox").edited).toEqual([]);
    expect(box.json("inbox", "accept", "--all", "--reviewer", "tester").skipped).toEqual([]);
    expect(box.json("graph", "explain", "cart")).toMatchObject({
      aliases: ["basket", "404"],
      paths: ["src/cart", "src/stray"],
      purpose: "Sums **prices**. See [the login](auth.md).",
      outgoing: [{ to: "auth" }, { to: "web" }],
    });
    expect(box.read(CART_DOC)).toMatch(/in pence[^]*Empty carts/);
  });

  test.each([
    ["modules/cart.md", "## Relations", "Ask Bo.\n\n## Relations", "Ask Bo."],
    ["modules/cart.md", "paths:", "owner: Bo\npaths:", "Bo"],
    ["modules/cart.md", "[[modules/db|db]]", "[[nowhere]]", "nowhere"],
    ["modules/cart.md", "## Data Flow", "```\n## not a heading\n```\n\n## Data Flow", "not a heading"],
    ["modules/cart.md", /## Source Module Doc[^]*/, "Start again.", "Start again."],
    ["modules/db.md", "db.password", "Ask Bo: db.password", "Ask Bo"],
    ["decisions/2026-02-01-cents.md", "a penny", "a pound", "a pound"],
  ])("no edit is lost: %s, %j", async (name, from, to, kept) => {
    const box = exported();
    edit(box, `${VAULT}/${name}`, from, to);
    const changes = await pulled(box);
    expect(changes).toHaveLength(1);
    expect(changes[0].text).toContain(kept);
    // Replacing the section would write the mask over the secret.
    if (name === "modules/db.md") expect(changes[0].kind).toBe("note");
  });

  test("other line ends, trailing spaces and another YAML style are no edits", async () => {
    const box = exported();
    edit(box, CART, "aliases:\n  - basket", "aliases: [basket]");
    box.write({ [CART]: `\uFEFF${box.read(CART).replaceAll("\n", " \r\n")}` });
    expect(await pulled(box)).toEqual([]);
  });

  test("a note that cannot be read is named, and stays protected", async () => {
    const box = exported();
    edit(box, CART, "aliases:", "aliases: [");
    const { problems } = await pullVault(box.project, { writeInbox: true });
    expect(problems).toMatchObject([{ path: CART, line: expect.any(Number) }]);
    expect((await exportVault(box.project)).kept).toHaveLength(1);
    box.write({ [RECORD]: "{" });
    await expect(exportVault(box.project)).rejects.toMatchObject({
      path: RECORD,
      fix: expect.stringContaining("Remove"),
    });
  });

  test("notes of cmap 0.2 are compared below their source heading", async () => {
    const box = exported();
    box.remove(RECORD);
    const old = (id) =>
      `---\ntype: module\n---\n# Old\n\n${/## Source Module Doc[^]*/.exec(box.read(`${VAULT}/modules/${id}.md`))[0]}`;
    box.write({ [CART]: old("cart").replace("- No discount twice.\n", ""), [`${VAULT}/modules/auth.md`]: old("auth") });
    expect(await pulled(box)).toMatchObject([{ kind: "remove-fact", module: "cart", was: "No discount twice." }]);
    const { written, kept } = await exportVault(box.project);
    expect([written, kept]).toEqual([[`${VAULT}/modules/auth.md`], [{ path: CART, reason: "edited" }]]);
  });
});
