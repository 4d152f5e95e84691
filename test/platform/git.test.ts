import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.js";

describe("an empty .git folder", () => {
  test("above a package is not the root", () => {
    const box = new Sandbox({ "app/package.json": "{}", "app/src/a.ts": "export const a = 1;\n" });
    fs.mkdirSync(box.path(".git"));
    expect(box.run(["code", "find", "a"], { cwd: "app/src" }).status).toBe(0);
    expect([box.exists(".context"), box.exists("app/.context")]).toEqual([false, true]);
  });

  test("inside a repository hides neither its root nor its branch", () => {
    const box = new Sandbox({ "app/a.ts": "export const a = 1;\n" }).commit();
    fs.mkdirSync(box.path("app/.git"));
    expect(box.run(["code", "find", "a"], { cwd: "app" }).status).toBe(0);
    expect([box.exists(".context"), box.exists("app/.context")]).toEqual([true, false]);

    box.cmap("-C", "app", "init", "--auto");
    box.cmap("-C", "app", "checkpoint", "write", "--task", "Ship", "--next", "Test");
    expect(box.read("app/.context/CHECKPOINT.md")).toContain("branch: main");
  });
});
