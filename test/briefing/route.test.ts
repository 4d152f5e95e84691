import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { ids, shop } from "../support/shop.js";

describe("route", () => {
  it("keeps direct and related modules apart, with 0.2's keys", () => {
    expect(shop().json("route", "login is broken")).toMatchObject({
      task: "login is broken",
      modules: [
        {
          id: "auth",
          name: "auth",
          docPath: ".context/modules/auth.md",
          score: expect.any(Number),
          evidence: [expect.stringContaining("login")],
        },
      ],
      contextModules: [
        { id: "auth", source: "direct", verifyCommands: ["npm test -- auth"] },
        { id: "db", source: "related", relation: { from: "auth", type: "depends_on" } },
      ],
      lowConfidence: false,
      readFirst: [".context/modules/auth.md", ".context/modules/db.md"],
      verifyCommands: ["npm test -- auth"],
      graphMode: false,
      warnings: [],
    });
  });

  it("bounds the context without touching scores, and widens it with --graph", () => {
    const box = shop();
    const [plain, narrow, graph] = [[], ["--max-context", "1"], ["--graph"]].map((flags) =>
      box.json("route", "login", ...flags),
    );
    expect(ids(narrow.contextModules)).toEqual(["auth"]);
    expect(ids(graph.contextModules)).toEqual(["auth", "db", "billing"]);
    expect([narrow.modules, graph.modules]).toEqual([plain.modules, plain.modules]);
    expect(box.run(["route", "login", "--max-context", "21"]).status).toBe(2);
  });

  it("does not guess", () => {
    const { status, stdout } = shop().run(["route", "book a flight", "--json"]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      modules: [],
      contextModules: [],
      lowConfidence: true,
      verifyCommands: [],
    });
  });

  it("reads a task from stdin, from a subfolder, or with -C", () => {
    const box = shop();
    const trace = "TypeError: x\n    at run (/ci/shop/src/billing/invoice.ts:3:9)";
    expect(JSON.parse(box.run(["route", "-", "--json"], { input: trace, cwd: "src/db" }).stdout).modules[0].id).toBe(
      "billing",
    );
    expect(new Sandbox().json("-C", box.root, "route", "无法登录").modules[0].id).toBe("auth");
    const tooLong = box.run(["route", "-", "--json"], { input: "a ".repeat(60_000) });
    expect([tooLong.status, JSON.parse(tooLong.stdout).error.code]).toEqual([2, "too-large"]);
  });

  it("counts usage only when asked, and leaves git status clean", () => {
    const box = shop().commit();
    const usage = ".context/generated/stats/route-usage.json";
    for (const args of [
      ["route", "login"],
      ["brief", "login"],
      ["pack", "login"],
      ["search", "login"],
      ["why", "a"],
      ["verify"],
    ])
      box.cmap(...args);
    expect(box.exists(usage)).toBe(false);
    for (let run = 0; run < 2; run++) box.cmap("route", "login", "--record-usage");
    expect(JSON.parse(box.read(usage))).toMatchObject({ total: 2, modules: { auth: 2 }, context_modules: { db: 2 } });
    expect(box.git("status", "--porcelain")).toBe("");
  });
});

describe("invariant 1", () => {
  it("the canonical files alone give the same routes, packs, graph and benchmark", () => {
    const tasks = ["refund a login", "connections", "zebra profile", "src/auth/session.ts"];
    const rows = tasks.map((task) => JSON.stringify({ task, expected_modules: ["auth"] })).join("\n");
    const full = shop({ "tasks.jsonl": rows }).commit("zebra profile");
    full.cmap("remember", "zebra", "--kind", "alias", "--module", "db");
    full.cmap("log", "add", "zebra belongs to billing");
    full.cmap("checkpoint", "write", "--task", "zebra", "--next", "billing");
    full.cmap("brief", "zebra profile");
    const bare = new Sandbox({ "tasks.jsonl": rows });
    for (const name of ["modules", "BRIEF.md", "MAP.md", "DECISIONS.md", "VERIFY.md", "policy.yml"]) {
      fs.cpSync(full.path(`.context/${name}`), bare.path(`.context/${name}`), { recursive: true });
    }
    const answers = (box: Sandbox) => {
      box.cmap("graph", "build");
      return {
        routes: tasks.map((task) => box.json("route", task, "--graph")),
        packs: tasks.map((task) => box.json("pack", task).modules),
        benchmark: box.json("benchmark", "route", "--file", "tasks.jsonl"),
        graph: Object.entries(box.snapshot()).filter(([name]) => name.includes("/graph/")),
      };
    };
    const expected = answers(full);
    expect(expected.benchmark.tasks).toBe(4);
    expect(expected.routes[2].modules).toEqual([]);
    expect(answers(bare)).toEqual(expected);
  });
});

describe("graph", () => {
  it("is checked against the docs, whatever the checkout's line ends", () => {
    const box = shop();
    const edges = ".context/graph/edges.json";
    expect(JSON.parse(box.read(edges))[0]).toEqual({
      from: "auth",
      to: "db",
      type: "depends_on",
      source: "module_relations",
      confidence: 1,
      evidence: [".context/modules/auth.md"],
    });
    box.write({ [edges]: box.read(edges).replaceAll("\n", "\r\n") });
    expect(box.run(["graph", "build", "--check"]).status).toBe(0);
    box.write({ ".context/modules/auth.md": box.read(".context/modules/auth.md").replace("[db]", "[]") });
    expect(box.run(["graph", "build", "--check"]).status).toBe(1);
    box.cmap("graph", "build");
    expect(box.json("graph", "build", "--check")).toEqual({ upToDate: true, stale: [], warnings: [] });
  });

  it("explains a module, and suggests the nearest for a mistyped one", () => {
    const box = shop();
    expect(box.json("graph", "explain", "db")).toMatchObject({ paths: ["src/db"], dependents: ["auth", "billing"] });
    expect(box.cmap("graph", "explain", "biling")).toContain('Did you mean "billing"?');
  });
});
