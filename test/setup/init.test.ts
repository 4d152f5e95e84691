import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

describe("init", () => {
  it("fills in what the project states, and passes verify with nothing to warn of", () => {
    const manifest = {
      name: "@acme/shop",
      description: "Socks: <b>warm</b>",
      scripts: { test: "x", lint: "y", dev: "z" },
    };
    const box = new Sandbox({ "package.json": JSON.stringify(manifest), "pnpm-lock.yaml": "" });
    box.cmap("init", "--auto");
    expect(box.read(".context/BRIEF.md")).toMatch(/project: "@acme\/shop"[^]*Socks: \\<b>warm/);
    expect(box.read(".context/VERIFY.md").match(/`.*`/g)).toEqual(["`pnpm test`", "`pnpm run lint`"]);
    expect(box.json("verify")).toMatchObject({ passed: true, issues: [] });
  });

  it("reads a Python project's name", () => {
    const box = new Sandbox({ "pyproject.toml": '[project]\nname = "Flask"\ndescription = "Web apps."\n' });
    box.cmap("init", "--auto");
    expect(box.read(".context/BRIEF.md")).toMatch(/project: Flask[^]*Web apps\./);
  });

  it("keeps every file that exists, and changes nothing the second time", () => {
    const box = shop({ ".context/BRIEF.md": "mine" });
    const before = box.snapshot();
    expect(JSON.parse(box.run(["init", "--auto", "--json"], { cwd: "src" }).stdout).changed).toEqual([]);
    expect(box.snapshot()).toEqual(before);
    expect(box.read(".context/BRIEF.md")).toBe("mine");
  });

  it("sets up a project in a subfolder of the repository", () => {
    const box = new Sandbox({ "apps/web/src/a.ts": "", "other.ts": "" }).commit();
    box.run(["init", "--auto"], { cwd: "apps/web" });
    box.write({ "apps/web/src/a.ts": "1", "other.ts": "1" });
    const { issues } = JSON.parse(box.run(["verify", "--changed", "--json"], { cwd: "apps/web/src" }).stdout);
    expect(issues).toMatchObject([{ code: "unmapped-file", path: "src/a.ts" }]);
  });
});

describe("add-module", () => {
  it("adds a doc that routes, one row in id order, and a current graph", () => {
    const box = shop();
    const map = box.read(".context/MAP.md");
    box.cmap("add-module", "blog", "--path", "./src/author/", "--alias", "404", "--alias", "a | b");
    const lines = box.read(".context/MAP.md").split("\n");
    const at = lines.findIndex((line) => line.startsWith("| blog"));
    expect(lines[at - 1]).toMatch(/^\| billing/);
    expect(lines.toSpliced(at, 1).join("\n")).toBe(map);
    expect(box.json("route", "the 404 page").modules[0].id).toBe("blog");
    expect(box.json("graph", "explain", "blog")).toMatchObject({ paths: ["src/author"], aliases: ["404", "a | b"] });
    expect(box.json("verify").issues).toEqual([]);
  });

  it.each([[["Auth"]], [["../up"]], [["ok", "--path", "../up"]]])("refuses %j with exit 1", (args) => {
    const box = shop();
    const before = box.snapshot();
    expect(box.run(["add-module", ...args]).status).toBe(1);
    expect(box.snapshot()).toEqual(before);
  });
});

describe("the command line", () => {
  it("prints a failure as one JSON object, and suggests the nearest command", () => {
    const { status, stdout, stderr } = new Sandbox().run(["breif", "x", "--format", "json"]);
    expect([status, stderr]).toEqual([2, ""]);
    expect(JSON.parse(stdout).error).toMatchObject({ code: "bad-usage", message: expect.stringContaining("brief") });
  });

  it("does not take a cache for a project root", () => {
    const box = shop().write({ "src/.context/cache/x": "" });
    expect(box.run(["route", "login"], { cwd: "src" }).stdout).toContain("auth");
  });
});
