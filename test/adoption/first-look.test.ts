import { expect, it } from "vitest";
import { commentBlocks } from "../../src/evidence/lessons/comment-blocks.js";
import { Sandbox } from "../support/sandbox.js";
import { filed, folder } from "./shop.js";

it.each([
  ["/**\n**Warning:** It is used as is.\n*/", "**Warning:** It is used as is."],
  ["/**\n * **Warning:** It is used as is.\n */", "**Warning:** It is used as is."],
  ["/*\n** It is used as is.\n*/", "It is used as is."],
])("a comment's margin goes, and its emphasis stays: %j", (source, text) => {
  expect(commentBlocks("a.ts", source)[0].lines.filter(Boolean)).toEqual([text]);
});

it("the main module of a nameless project leaves `core` to the folder of that name", () => {
  const box = new Sandbox({ ...folder("src", 5), ...folder("src/core", 5), ...folder("src/views", 5) }).commit();
  const modules = filed(box.json("adopt"), "module");
  expect([modules.core.paths, modules.main.paths]).toEqual([["src/core"], ["src"]]);
});

it("an outline calls a Go struct by that name", () => {
  const box = new Sandbox({ "go.mod": "module a\n", "a.go": "package a\n\ntype Matcher struct{}\n" }).commit();
  expect(box.cmap("code", "outline", "a.go")).toContain("struct Matcher");
});
