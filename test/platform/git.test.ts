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

function shop() {
  const box = new Sandbox({
    "package.json": "{}",
    "src/auth/session.ts": "export function refresh() { return 1; }\n",
    "src/auth/ui/form.ts": "export const form = 1;\n",
    "src/pay/charge.ts": 'import { refresh } from "../auth/session";\nexport const charge = () => refresh();\n',
    "docs/auth.md": "# Auth\n",
  }).commit("Add the shop");
  box.cmap("init", "--auto");
  box.cmap("add-module", "auth", "--path", "src/auth");
  box.cmap("add-module", "pay", "--path", "src/pay");
  const doc = (id: string, front: string, fact: string) =>
    `---\ncontext_type: module\nmodule: ${id}\n${front}\n---\n# ${id}\n\n## Traps\n\n- ${fact}\n`;
  box.write({
    ".context/modules/auth.md": doc(
      "auth",
      'paths: [src/auth, "src/auth/**/*.ts"]',
      "`refresh` in `src/auth/session.ts` rotates the cookie; see [why](../../docs/auth.md).\n  - Applies to: `src/auth/ui/**`",
    ),
    ".context/modules/pay.md": doc(
      "pay",
      "paths: [src/pay]\nrelations:\n  depends_on: [auth]",
      "`charge` calls `refresh`.",
    ),
  });
  box.cmap("graph", "build");
  box.cmap("freshness", "mark-reviewed", "--all");
  return box.commit("Add the memory");
}

const codes = (box: Sandbox, ...flags: string[]) =>
  box.json("verify", ...flags).issues.map(({ code, module }: Record<string, string>) => `${code} ${module}`);

describe("a sparse checkout", () => {
  test.each([
    ["by folder", ["set", ".context", "src/pay"]],
    ["with a sparse index", ["set", "--sparse-index", ".context", "src/pay"]],
    ["by pattern", ["set", "--no-cone", "/*", "!session.ts"]],
  ])("%s leaves facts unchecked, and says so", (_, args) => {
    const box = shop();
    box.git("sparse-checkout", ...args);
    expect(codes(box)).toEqual([]);
    for (const flags of [["--strict"], ["--base", "HEAD"], ["--stale"]])
      expect(codes(box, ...flags)).toEqual(["sparse-checkout auth", "sparse-checkout pay"]);
    expect(box.json("verify", "--strict")).toMatchObject({ passed: true, drift: [{ touched: [] }, { touched: [] }] });
    expect(box.cmap("why", "src/pay/charge.ts")).not.toMatch(/gone|broken/);
    box.cmap("propose", "fixes");
    expect(box.json("inbox", "list").candidates).toEqual([]);
  });

  test("still finds what is gone from the files that it has", () => {
    const box = shop();
    box.git("sparse-checkout", "set", ".context", "src/pay");
    box.write({ "src/pay/charge.ts": "export const bill = 1;\n" });
    expect(codes(box, "--drift")).toContain("symbol-gone pay");
  });

  test("does not call a file or name that it leaves out missing", () => {
    const box = shop();
    box.git("sparse-checkout", "set", ".context", "src/auth");
    const file = "src/pay/charge.ts";
    expect(box.json("why", file).files).toMatchObject([{ exists: true }]);
    expect(box.json("remember", "`charge` is slow", "--kind", "trap", "--file", file).warnings).toEqual([]);
    for (const args of [
      ["inbox", "accept", "--all", "--reviewer", "t"],
      ["code", "callers", "refresh"],
      ["code", "find", "charge"],
    ])
      expect(box.json(...args).warnings, args[1]).toEqual([expect.stringContaining("sparse checkout leaves out")]);
  });

  test("cannot mark as reviewed what it does not have", () => {
    const box = shop();
    box.git("sparse-checkout", "set", ".context", "src/pay");
    expect(box.json("freshness", "mark-reviewed", "--module", "pay").error.code).toBe("sparse-checkout");
    expect(box.git("status", "--porcelain")).toBe("");
  });

  test("without .context/ is told to add it, and gets no second memory", () => {
    const box = shop();
    box.git("sparse-checkout", "set", "src/pay");
    for (const args of [["verify"], ["init", "--auto"], ["adopt"], ["inbox", "list"]]) {
      const { stdout, stderr } = box.run(args);
      expect(stdout + stderr, args[0]).toContain("git sparse-checkout add .context");
    }
    expect(box.exists(".context/MAP.md")).toBe(false);
  });
});

describe("a repository that git refuses", () => {
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };

  test("is reported in git's words, never as a missing commit or as no change", () => {
    const box = shop().write({ "src/pay/new.ts": "export {};\n" });
    for (const args of [
      ["verify", "--base", "main"],
      ["code", "affected", "--changed"],
      ["finish"],
      ["drift"],
      ["benchmark", "mine"],
    ]) {
      const { stdout, stderr } = box.run(args, { env });
      expect(stderr, args[0]).toMatch(/dubious ownership[^]*safe\.directory/);
      expect(stdout + stderr).not.toMatch(/no commit called|No file has changed/);
    }
  });

  test("has its history once it is trusted", () => {
    const box = shop();
    box.remove(".context/cache");
    box.run(["brief", "add the shop"], { env });
    const later = box.json("brief", "add the shop");
    box.remove(".context/cache");
    expect(later.likelyFiles).toEqual(box.json("brief", "add the shop").likelyFiles);
    expect(later.precedents).toEqual(box.json("brief", "add the shop").precedents);
    expect(later.warnings).toEqual([]);
  });

  test("for a damaged index is reported too", () => {
    const box = shop().write({ ".git/index": "not an index, but long enough to be read as one" });
    expect(box.run(["finish"]).stderr).toContain("git refuses to read this repository: bad signature");
  });
});
