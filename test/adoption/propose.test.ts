import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { acceptAll, filed, folder, pathsOf, shop } from "./shop.js";

const doc = (id: string, fields: string) => ({
  [`.context/modules/${id}.md`]: `---\ncontext_type: module\nmodule: ${id}\n${fields}\n---\n# Module: ${id}\n`,
});

describe("propose", () => {
  it("names the fix for a missing .context/, an unknown topic and a broken doc", () => {
    const box = shop();
    expect(box.json("propose").error.code).toBe("no-context");
    const { status, stderr } = box.run(["propose", "keywrds"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('"keywords"')]);
    box.write(doc("cart", "paths: [src/cart"));
    expect(box.json("propose").error).toMatchObject({ path: ".context/modules/cart.md", line: expect.any(Number) });
    expect(box.exists(".context/inbox")).toBe(false);
  });

  it("drafts only the topics named, and builds on modules that wait", () => {
    const box = shop();
    box.cmap("init");
    expect(box.cmap("propose", "modules", "--dry-run")).toContain("Would file 5 candidates: 5 module.");
    expect(box.cmap("propose", "Module")).toContain("Filed 5 candidates: 5 module.");
    const result = box.json("propose", "relations,verify");
    expect(new Set(result.filed.map(({ kind }) => kind))).toEqual(new Set(["relation", "verify"]));
  });

  it("fills the gaps of a person's map, and takes nothing from it", () => {
    const box = shop({
      ...doc("basket", "paths: [src/cart/total.ts, src/cart/coupon.ts]\nrelations: {must_not_depend_on: [login]}"),
      ...doc("login", "paths: {include: [src/auth], exclude: [src/auth/password.ts]}"),
      ...doc("refunds", 'paths: ["**/refund.ts"]'),
    });
    const result = box.json("propose", "modules", "paths", "relations");
    expect(pathsOf(result, "path")).toEqual({ basket: ["src/cart", "tests/cart"] });
    expect(pathsOf(result)).toEqual({
      billing: ["src/billing/charge.ts", "src/billing/index.ts", "tests/charge.test.ts"],
      shop: ["src/main.ts"],
      tooling: ["scripts", "vitest.config.ts"],
    });
    expect(filed(result, "relation").basket.relations).toEqual([{ type: "depends_on", target: "billing" }]);
  });

  it("does not bring back a rejected module, nor what rested on it", () => {
    const box = shop(folder("worker", 3));
    const { id } = filed(box.json("adopt"), "module").worker;
    box.cmap("inbox", "reject", id, "--reason", "Not ours", "--reviewer", "tester");
    expect(box.json("inbox", "list", "--module", "worker").candidates).toEqual([]);
    box.write({ "tests/ax.test.ts": 'import "../worker/ax.js";\n' });
    expect(box.json("propose").filed.filter(({ module }) => module === "worker")).toEqual([]);
  });

  it("leaves a person's keywords alone unless told to refresh them", () => {
    const box = shop({ ...doc("cart", "paths: [src/cart]\nkeywords: [trolley]"), ...doc("auth", "paths: [src/auth]") });
    expect(Object.keys(filed(box.json("propose", "keywords"), "keyword"))).toEqual(["auth"]);
    const { keywords } = filed(box.json("propose", "keywords", "--refresh"), "keyword").cart;
    expect(keywords.map(({ word }) => word)).toContain("coupon");
  });

  it("proposes fixes only when asked", () => {
    const box = shop();
    box.cmap("adopt");
    acceptAll(box);
    box.cmap("freshness", "mark-reviewed", "--all", "--reviewer", "tester");
    box.commit("Adopt").git("mv", "tests/charge.test.ts", "tests/charging.test.ts");
    box.commit("Rename a test");
    expect(filed(box.json("propose", "--dry-run"), "replace-path")).toEqual({});
    expect(filed(box.json("propose", "fixes"), "replace-path").billing).toMatchObject({
      path: "tests/charge.test.ts",
      replacement: "tests/charging.test.ts",
    });
  });

  it("maps Python from folders, text and history", () => {
    const box = new Sandbox({
      "pyproject.toml": '[project]\nname = "clinic"\n[tool.pytest.ini_options]\n',
      ...Object.assign({}, ...["visits", "letters", "rota"].map((name) => folder(`src/clinic/${name}`, 3, "py"))),
      "src/clinic/visits/__init__.py": '"""Books and cancels visits.\n\nMore.\n"""\n',
      "tests/test_visits.py": "def test_books(): pass\n",
    }).commit();
    for (let day = 0; day < 6; day++) {
      box.write({ "src/clinic/visits/ax.py": `day = ${day}\n`, "src/clinic/letters/ax.py": `day = ${day}\n` });
      box.commit(`Send reminder ${day}`);
    }
    const result = box.json("adopt");
    expect(filed(result, "module").visits).toMatchObject({
      paths: ["src/clinic/visits", "tests"],
      purpose: "Books and cancels visits.",
    });
    expect(Object.keys(filed(result, "relation")).sort()).toEqual(["letters", "visits"]);
    expect(filed(result, "relation").visits).toMatchObject({
      relations: [{ type: "related_to", target: "letters" }],
      evidence: [expect.stringContaining("Send reminder 5")],
    });
    expect(filed(result, "keyword").visits.keywords.length).toBeGreaterThan(0);
    expect(filed(result, "verify").visits.command).toBe("pytest tests");
  });
});
