import { beforeAll, expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "./shop.js";

let box;
beforeAll(() => void (box = shop()));

test("Mermaid is the default, and arrows run from the user to the used", () => {
  expect(box.cmap("graph", "export")).toBe(`flowchart LR
  m_auth["auth"]
  m_cart["cart"]
  m_db["db"]
  m_web["web"]
  m_auth --x|"must not depend on"| m_cart
  m_auth -->|"reads from"| m_db
  m_cart --> m_db
  m_web --> m_cart
`);
});

test("--module and --relation narrow it, and --out writes it", () => {
  box.cmap("graph", "export", "--format", "dot", "--module", "DB", "--relation", "depends_on", "--out", "map.dot");
  expect(box.read("map.dot").split("\n").slice(3)).toEqual(['  "cart";', '  "db";', '  "cart" -> "db";', "}", ""]);
  expect(box.json("graph", "export", "--module", "crat").error.code).toBe("unknown-module");
  expect(box.json("graph", "export", "--relation", "depends").error.code).toBe("unknown-relation");
});

test("--out replaces a diagram, and no other file", () => {
  box.write({ "NOTES.md": "# Mine\n", "old.mmd": "flowchart LR\n" });
  expect(box.json("graph", "export", "--out", "NOTES.md").error.code).toBe("not-our-file");
  expect(box.read("NOTES.md")).toBe("# Mine\n");
  box.cmap("graph", "export", "--out", "old.mmd");
  expect(box.read("old.mmd")).toContain("m_cart");
});

test("strange ids stay text, and stay apart", () => {
  const ids = ['a"] --> x["<b>', "end", "a-b", "a_b", "登录"];
  const odd = new Sandbox(Object.fromEntries(ids.map((id, at) => [`.context/modules/${at}.md`, moduleDoc(id)])));
  const nodes = odd.cmap("graph", "export", "--format", "mermaid").trim().split("\n").slice(1);
  const parts = nodes.map((line) => /^ {2}(\w+)\["([^"<>[\]]*)"\]$/.exec(line));
  expect(new Set(parts.map(([, key]) => key)).size).toBe(ids.length);
  const labels = parts.map(([, , label]) => label.replace(/#(\d+);/g, (_, point) => String.fromCodePoint(point)));
  expect(labels.sort()).toEqual(ids.toSorted());
  expect(odd.cmap("graph", "export", "--format", "dot")).toContain(String.raw`"a\"] --> x[\"<b>";`);
});
