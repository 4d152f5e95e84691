import fs from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { acceptAll, filed, folder, pathsOf, shop, SHOP } from "./shop.js";

describe("adopt", () => {
  const box = shop();
  let result;
  beforeAll(() => void (result = box.json("adopt")));

  it("drafts modules along folders, with tests beside what they test", () => {
    expect(pathsOf(result)).toEqual({
      auth: ["src/auth"],
      billing: ["src/billing", "tests/charge.test.ts"],
      cart: ["src/cart", "tests/cart"],
      shop: ["src"],
      tooling: ["scripts", "vitest.config.ts"],
    });
  });

  it("quotes a purpose with its source, or gives none", () => {
    const { auth, billing, cart, shop } = filed(result, "module");
    expect(cart).toMatchObject({
      purpose: "Holds what a shopper means to buy.",
      purposeSource: "src/cart/README.md:5",
    });
    expect(auth).toMatchObject({ purpose: "Signs people in and out.", purposeSource: "src/auth/index.ts:1" });
    expect(shop).toMatchObject({ purpose: "A shop that sells things", purposeSource: "package.json" });
    expect(billing.purpose).toBeUndefined();
  });

  it("gives a module's relations as one candidate, strongest first, with the imports behind them", () => {
    const { relations, evidence } = filed(result, "relation").cart;
    expect(relations).toEqual([
      { type: "depends_on", target: "billing" },
      { type: "depends_on", target: "auth", why: "type-only" },
    ]);
    expect(evidence[0]).toContain("src/cart/total.ts:2 imports src/billing/charge.ts");
  });

  it("runs a module's tests through the project's script", () => {
    const commands = Object.values(filed(result, "verify")).map(({ command }) => command);
    expect(commands.sort()).toEqual(["npm test -- tests/cart", "npm test -- tests/charge.test.ts"]);
  });

  it("states no fact, and changes nothing when run again", () => {
    expect(box.exists(".context/modules/cart.md")).toBe(false);
    expect(box.read(".context/ADOPTION.md")).toContain("cmap inbox review");
    const before = box.snapshot();
    expect(box.cmap("adopt")).toContain("Nothing new to propose.");
    expect(box.snapshot()).toEqual(before);
  });

  it("leaves a map that is accepted whole, verifies, routes and lacks nothing", () => {
    expect(acceptAll(box).skipped).toEqual([]);
    expect(box.json("verify", "--coverage")).toMatchObject({ passed: true, issues: [], coverage: { percent: 100 } });
    expect(box.json("route", "refund an invoice").modules[0].id).toBe("billing");
    const before = box.snapshot();
    expect(box.json("adopt").filed).toEqual([]);
    expect(box.snapshot()).toEqual(before);
  });

  it("keeps a person's notes in ADOPTION.md when there is more to adopt", () => {
    box.write({ ".context/ADOPTION.md": `${box.read(".context/ADOPTION.md")}\nAsk Ana.\n`, ...folder("worker", 3) });
    expect(box.cmap("adopt")).toMatch(/worker +3 files +worker/);
    expect(box.read(".context/ADOPTION.md")).toMatch(/`worker`[^]*Ask Ana\.\n$/);
  });
});

describe("adopt, on awkward projects", () => {
  it("writes nothing on a dry run", () => {
    const box = shop();
    expect(box.cmap("adopt", "--dry-run")).toContain("+++ b/.context/ADOPTION.md");
    expect(box.git("status", "--porcelain")).toBe("");
  });

  it("works without git, and says what history would add", () => {
    const { status, stdout, stderr } = new Sandbox(SHOP).run(["adopt"]);
    expect([status, stdout.split("\n")[0]]).toEqual([0, "5 modules would own 12 of 12 source files."]);
    expect(stderr).toMatch(/^warning: There is no git history/);
  });

  it("says so when there is no code", () => {
    expect(new Sandbox({ "notes.txt": "hi" }).cmap("adopt")).toContain("no source code");
  });

  it("adopts a subfolder, and says that it is one", () => {
    const box = shop();
    expect(box.run(["adopt"], { cwd: "src" }).stderr).toContain("Only this folder was adopted");
    expect([box.exists("src/.context/MAP.md"), box.exists(".context/MAP.md")]).toEqual([true, false]);
  });

  it("takes odd names literally, and passes over what is broken, ignored or not its own", () => {
    const box = new Sandbox({
      ...folder("src/(shop)/[id]", 3),
      ...folder("src/订单", 3),
      ...folder("src/my files", 3),
      ...folder("src/cafe\u0301", 3),
      ...folder("dist", 3),
      ".gitignore": "dist\n",
      "src/订单/README.md": "\uFEFF# 订单\r\n\r\n处理订单的创建和取消。\r\n",
      "src/my files/README.md": "\\## Traps are \\</script> and `$(rm x)` here.\n",
      "src/my files/broken.ts": "export const = ;(",
      "src/my files/blob.js": Buffer.from([0, 1, 2]),
    });
    fs.symlinkSync(".", box.path("src/loop"));
    const result = box.commit().json("adopt");
    expect(pathsOf(result)).toMatchObject({ shop: ["src/(shop)"], 订单: ["src/订单"], café: ["src/café"] });
    expect(filed(result, "module").订单.purpose).toBe("处理订单的创建和取消。");
    expect(result.sourceFiles).toBe(14);
    acceptAll(box);
    expect(box.json("verify", "--coverage")).toMatchObject({ passed: true, coverage: { percent: 100 } });
    expect(box.read(".context/modules/my-files.md")).toContain("\\## Traps are \\</script> and $(rm x) here.");
  });
});
