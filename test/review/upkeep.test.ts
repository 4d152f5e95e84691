import { describe, expect, it } from "vitest";
import { listCandidates, rejectCandidates, rollback, verify } from "../../src/index.js";
import { readContext } from "../../src/context/read.js";
import { editLines } from "../../src/review/line-blocks.js";
import { mergeModule, removeModule, renameModule } from "../../src/review/modules/reshape.js";
import { Sandbox } from "../support/sandbox.js";
import { AUTH, CART, CART_DOC, file, RECORDS, shop } from "./shop.js";

describe("module", () => {
  async function linked() {
    const box = shop();
    const explained = CART_DOC.replace(
      "---\n#",
      "relation_explanations:\n  depends_on:\n    auth: { why: needs a user }\n---\n#",
    );
    box.write({
      [CART]: `${explained}\n## Depends On\n\n- \`auth\`\n\n## Notes\n\nSee [auth](auth.md#traps), by the author.\n`,
      [AUTH]: `${box.read(AUTH)}\n## Traps\n\n- Tokens expire\n\n## Constraints\n\n- Totals are in cents\n`,
      ".context/MAP.md": `${box.read(".context/MAP.md").trimEnd()}\n| sign in | auth | \`modules/auth.md\` |\n| pay | auth, cart | |\n`,
      ".context/decisions/2026-01-01-jwt.md": "---\nmodules: [auth]\n---\n# Use JWT\n",
      ".context/DECISIONS.md": `${box.read(".context/DECISIONS.md")}\n## Sessions\n\nKeep auth stateless.\n`,
    });
    const [rejected = ""] = await file(
      box,
      { kind: "alias", module: "auth", aliases: ["sso"] },
      { kind: "trap", module: "auth", text: "Slow" },
    );
    await rejectCandidates(box.project, [rejected], { reason: "no" });
    return box;
  }
  const brokenReferences = async (box: Sandbox) =>
    (await verify(box.project)).issues.filter(
      ({ level, code }) => level === "error" || /^(map|decision)-|graph/.test(code),
    );

  it("rename keeps every reference true, and can be undone", async () => {
    const box = await linked();
    box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "tester");
    const before = box.snapshot(RECORDS);
    const { auditId } = box.json("module", "rename", "auth", "login");
    const context = await readContext(box.root);
    expect(context.modules).toMatchObject([
      { relations: [{ target: "login", why: "needs a user" }] },
      { id: "login", paths: ["src/auth"] },
    ]);
    expect(context.mapRows).toMatchObject([{ module: "cart" }, { module: "login", doc: ".context/modules/login.md" }]);
    expect(context.routeRows).toMatchObject([
      { modules: ["login"], readFirst: [".context/modules/login.md"] },
      { modules: ["login", "cart"] },
    ]);
    expect(context.decisions.map(({ modules }) => modules)).toEqual([["login"], ["login"]]);
    expect(box.read(CART)).toContain("- `login`\n\n## Notes\n\nSee [login](login.md#traps), by the author.");
    expect(box.read(".context/reviews/login.json")).toContain("tester");
    expect(listCandidates(box.project).candidates).toMatchObject([{ module: "login" }]);
    expect(await brokenReferences(box)).toEqual([]);
    expect(await file(box, { kind: "alias", module: "login", aliases: ["sso"] })).toEqual([]);
    await rollback(box.project, auditId);
    expect(box.snapshot(RECORDS)).toEqual(before);
  });

  it("merge loses nothing and repeats nothing", async () => {
    const box = await linked();
    await mergeModule(box.project, "auth", "cart");
    const context = await readContext(box.root);
    expect(context.modules).toMatchObject([
      {
        paths: ["src/cart", "src/auth"],
        aliases: ["basket", "login"],
        relations: [],
        traps: [{ text: "Tokens expire" }],
        constraints: { length: 2 },
      },
    ]);
    expect(context.routeRows.map(({ modules }) => modules)).toEqual([["cart"], ["cart"]]);
    expect(context.decisions.map(({ modules }) => modules)).toEqual([["cart"], ["cart"]]);
    expect(await brokenReferences(box)).toEqual([]);
  });

  it("remove leaves nothing that points at the module", async () => {
    const box = await linked();
    await removeModule(box.project, "auth");
    const context = await readContext(box.root);
    expect(context).toMatchObject({ modules: [{ relations: [] }], routeRows: [{ modules: ["cart"] }] });
    expect(context.decisions.find(({ title }) => title === "Use JWT")?.active).toBe(false);
    expect(box.read(CART)).toContain("See auth, by");
    expect(listCandidates(box.project).candidates).toEqual([]);
    expect(await brokenReferences(box)).toEqual([]);
  });

  it("refuses a taken or bad name, and previews", async () => {
    const box = shop();
    const before = box.snapshot();
    await expect(renameModule(box.project, "auth", "Cart")).rejects.toMatchObject({ code: "module-exists" });
    await expect(renameModule(box.project, "auth", "../x")).rejects.toMatchObject({ code: "bad-module-name" });
    expect((await renameModule(box.project, "auth", "login", { dryRun: true })).diff).toContain("+    - login");
    expect(box.snapshot()).toEqual(before);
  });
});

describe("cp", () => {
  const text = "1\r\n2\r\n3\r\n4";

  it.each([
    ["copy", "a.md:2-3", "a.md:start", "2 3 1 2 3 4"],
    ["move", "a.md:1-2", "a.md:4", "3 1 2 4"],
    ["move", "a.md:1", "a.md:end", "2 3 4 1"],
    ["move", "a.md:3-4", "a.md:2", "1 3 4 2"],
    ["move", "a.md:1-3", "a.md:2", "1 2 3 4"],
    ["delete", "a.md:2-3", undefined, "1 4"],
  ] as const)("%s %s %s", async (action, source, destination, lines) => {
    const box = new Sandbox({ "a.md": text });
    await editLines(box.project, { action, source, destination });
    expect(box.read("a.md")).toBe(lines.replaceAll(" ", "\r\n"));
  });

  it("moves between files and restores both, and tells a bad argument from a bad range", () => {
    const box = new Sandbox({ "a.md": text, "b.md": "x\n" });
    const id = /Backup: (\S+)/.exec(box.cmap("cp", "move", "a.md:1-2", "b.md:end"))?.[1] ?? "";
    expect(box.read("b.md")).toBe("x\n1\n2\n");
    box.cmap("cp", "restore", id);
    expect(["a.md", "a.md:2-9"].map((place) => box.run(["cp", "delete", place]).status)).toEqual([1, 2]);
    expect(box.snapshot()).toEqual({ "a.md": text, "b.md": "x\n" });
  });
});

describe("evidence and policy", () => {
  it("keeps the newest entries, without secrets", () => {
    const box = shop({ ".context/policy.yml": "generated_evidence:\n  max_entries: 1\nextra: 1\n" });
    for (const summary of ["First", "Used https://bo:hunter22@example.com/x"]) {
      box.cmap("evidence", "append", "--module", "cart", "--file", "src/cart/total.ts", "--summary", summary);
    }
    expect(box.json("evidence", "list").entries).toMatchObject([
      { summary: expect.stringMatching(/^Used (?!.*hunter22)/) },
    ]);
    expect(JSON.parse(box.cmap("policy", "show")).thresholds.generated_evidence_max_entries).toBe(1);
    expect(box.json("policy", "validate")).toMatchObject({ passed: true, issues: [{ level: "warning", line: 3 }] });
    box.write({ ".context/policy.yml": "blocked:\n  shell.run: maybe\n" });
    expect(box.run(["policy", "validate"]).status).toBe(1);
  });

  it("migrates a block of cmap 0.2 out of a doc", () => {
    const block =
      "<!-- cmap:generated:evidence:start -->\n## Evidence\n\n- Checked `src/cart/total.ts`\n<!-- cmap:generated:evidence:end -->";
    const box = shop({ [CART]: `${CART_DOC}\n${block}\n` });
    expect(box.cmap("evidence", "migrate", "--from-module-docs")).toContain("-## Evidence");
    box.cmap("evidence", "migrate", "--from-module-docs", "--apply");
    expect(box.read(CART)).toBe(CART_DOC);
    expect(box.json("evidence", "list").entries).toMatchObject([{ moduleId: "cart", files: ["src/cart/total.ts"] }]);
  });
});
