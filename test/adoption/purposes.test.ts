import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { filed } from "./shop.js";

function purposesIn(files) {
  const modules = Object.entries(filed(new Sandbox(files).commit().json("adopt"), "module"));
  return Object.fromEntries(
    modules.map(([id, { purpose, purposeSource }]) => [id, purpose && `${purposeSource} ${purpose}`]),
  );
}

it("quotes what a Go package, a Python package and a Rust module say of themselves", () => {
  expect(
    purposesIn({
      "line/a.go": "// Copyright us.\n\npackage line\n",
      "line/b.go": "// Copyright us.\n\n// Package line reads lines of text.\npackage line\n",
      "block/a.go": "/*\nPackage block reads blocks.\n*/\npackage block\n",
      "block/b.go": "package block\n",
      "mute/a.go": "package mute\n\n// Open opens the file for reading.\nfunc Open() {}\n",
      "mute/b.go": "package mute\n",
      "titled/__init__.py": "'''\nshop.titled\n~~~~~~~~~~~\n\nSends mail to shoppers.\n'''\n",
      "titled/a.py": "",
      "net.rs":
        "// SPDX-License-Identifier: MIT\n#![allow(\n    dead_code\n)]\n\n//! # Net\n//!\n//! Talks to the bank.\n",
      "net/a.rs": "",
      "net/b.rs": "",
      "kept/mod.rs": '#![doc = include_str!("../kept.md")]\n',
      "kept/a.rs": "",
      "kept.md": "Keeps orders on disk.\n",
    }),
  ).toStrictEqual({
    line: "line/b.go:3 Package line reads lines of text.",
    block: "block/a.go:2 Package block reads blocks.",
    mute: undefined,
    titled: "titled/__init__.py:1 Sends mail to shoppers.",
    net: "net.rs:6 Talks to the bank.",
    kept: "kept.md:1 Keeps orders on disk.",
  });
});

it("does not give the project's own description to a leftover folder", () => {
  const files = { "README.md": "A shop that sells things.\n", "api/a.go": "", "api/b.go": "", "utils/a.go": "" };
  expect(purposesIn(files)).toStrictEqual({ api: undefined, core: undefined });
  expect(purposesIn({ ...files, "main.go": "" }).core).toBe("README.md:1 A shop that sells things.");
});
