import { describe, expect, it } from "vitest";
import { listCandidates, rejectCandidates, remember, showCandidates } from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";
import { acceptAll, AUTH, CART, file, NOT_CANONICAL, shop } from "./shop.js";

const pending = (box: Sandbox) => listCandidates(box.project).candidates;

it("lists candidates by state, under that option's former name too", async () => {
  const { project } = shop();
  const [{ id }] = (await remember(project, "Totals round twice", { kind: "trap" })).filed;
  await rejectCandidates(project, [id], { reason: "No" });
  for (const options of [{ state: "rejected" }, { shelf: "rejected" }])
    expect(listCandidates(project, options).candidates).toMatchObject([{ id }]);
});

describe("remember", () => {
  it("files a fact under the file's owner, with evidence and author, from a subfolder", () => {
    const box = shop();
    const before = box.snapshot(NOT_CANONICAL);
    const args = [
      "remember",
      "Rounds twice",
      "--kind",
      "trap",
      "--file",
      "total.ts",
      "--evidence",
      "abc123",
      "--author",
      "bo",
    ];
    expect(box.run(args, { cwd: "src/cart" }).status).toBe(0);
    expect(box.json("inbox", "list").candidates).toMatchObject([
      {
        type: "trap.add",
        module: "cart",
        risk: "medium",
        summary: "Rounds twice",
        author: "bo",
        evidence: ["src/cart/total.ts", "abc123"],
      },
    ]);
    expect(box.snapshot(NOT_CANONICAL)).toEqual(before);
  });

  it.each([
    [["x"], "bad-usage"],
    [["x", "--kind", "alias"], "bad-usage"],
    [["x", "--kind", "trap", "--module", "crat"], "unknown-module"],
    [["x", "--kind", "verify", "--file", "src/search/find.ts"], "no-owner"],
    [["x", "--kind", "trap", "--file", "../elsewhere.ts"], "outside-project"],
    [["x", "--replaces", "00000000"], "unknown-fact"],
    [["x\u001b[2K", "--kind", "trap"], "bad-candidate"],
  ])("refuses %j", (args, code) => {
    const box = shop();
    expect(box.json("remember", ...args).error.code).toBe(code);
    expect(pending(box)).toEqual([]);
  });

  it("files nothing twice, and nothing rejected until it is reopened", () => {
    const box = shop();
    const remember = (text: string) => box.json("remember", text, "--kind", "constraint", "--module", "cart");
    expect(remember("totals are  in cents").unfiled).toMatchObject([{ reason: "known" }]);
    const { id } = remember("No floats.");
    expect(remember("no FLOATS").unfiled).toMatchObject([{ reason: "pending", id }]);
    box.cmap("inbox", "reject", id, "--reason", "Too broad");
    expect(remember("No floats").unfiled).toMatchObject([{ reason: "rejected", id }]);
    expect(box.cmap("inbox", "list", "--rejected")).toContain("Too broad");
    box.cmap("inbox", "reopen", id);
    expect(pending(box)).toMatchObject([{ id, verdict: undefined }]);
    box.cmap("inbox", "archive", id);
    expect(remember("No floats").filed).toHaveLength(1);
  });

  it("loses nothing of twenty proposers at once", async () => {
    const box = shop();
    const texts = Array.from({ length: 20 }, (_, at) => `Trap ${at}`);
    const results = await Promise.all(texts.map((text) => box.start(["remember", text, "--kind", "trap"])));
    expect(results.map(({ status }) => status)).toEqual(texts.map(() => 0));
    expect(
      pending(box)
        .map(({ summary }) => summary)
        .sort(),
    ).toEqual(texts.sort());
  });
});

describe("filing", () => {
  it("leaves out the items of a list that are known or rejected", async () => {
    const box = shop();
    const [id = ""] = await file(box, { kind: "alias", module: "cart", aliases: ["bag"] });
    box.cmap("inbox", "reject", id, "--reason", "no");
    await file(box, { kind: "alias", module: "cart", aliases: ["Basket", "bag", "trolley"] });
    expect(pending(box)).toMatchObject([{ change: { aliases: ["trolley"] } }]);
  });

  it("keeps one list of keywords for a module, and remembers a rejected one through small changes", async () => {
    const box = shop();
    const keywords = (words: string) => ({
      kind: "keyword" as const,
      module: "cart",
      keywords: [...words].map((word) => ({ word, weight: 1 })),
    });
    await file(box, keywords("abcde"));
    const [id = ""] = await file(box, keywords("abcdf"));
    expect(pending(box)).toMatchObject([{ id }]);
    box.cmap("inbox", "reject", id, "--reason", "noise");
    expect(await file(box, keywords("abcdg"))).toEqual([]);
    expect(await file(box, keywords("vwxyz"))).toHaveLength(1);
  });

  it("shows what rests on a proposed module with it, and drops it with it", async () => {
    const box = shop();
    const changes = [
      { kind: "alias", module: "search", aliases: ["find"] },
      { kind: "module", module: "search", paths: ["src/search"] },
      {
        kind: "relation",
        module: "auth",
        relations: ["search", "cart"].map((target) => ({ type: "renders", target })),
      },
    ] as const;
    const [module = "", alias = ""] = await file(box, ...(changes as never as Parameters<typeof file>[1][]));
    expect(await showCandidates(box.project, [alias])).toMatchObject([
      { restsOn: [module], diff: expect.stringContaining("+  - find") },
    ]);
    expect(box.json("inbox", "accept", alias, "--reviewer", "tester").error.fix).toContain(module);
    expect(box.json("inbox", "reject", module, "--reason", "no").dropped).toEqual([alias]);
    expect(pending(box)).toMatchObject([{ change: { relations: [{ target: "cart" }] } }]);
    expect(await file(box, ...(changes as never as Parameters<typeof file>[1][]))).toEqual([]);
  });
});

describe("inbox show", () => {
  it("gives the diff that accepting makes", async () => {
    const box = shop().commit();
    const [id = ""] = await file(box, { kind: "constraint", module: "cart", text: "No floats" });
    const changed = (diff: string) => diff.split("\n").filter((line) => /^[+-]/.test(line));
    const shown = changed(box.json("inbox", "show", id.slice(-10, -4)).diff);
    acceptAll(box);
    expect(shown).toContain("+* No floats");
    expect(shown).toEqual(changed(box.git("diff", "--", ".context/modules")));
  });

  it("names what a candidate repeats or contradicts", async () => {
    const box = shop();
    await file(
      box,
      { kind: "alias", module: "cart", aliases: ["Login"] },
      { kind: "relation", module: "cart", relations: [{ type: "must_not_depend_on", target: "auth" }] },
      { kind: "relation", module: "auth", relations: [{ type: "used_by", target: "cart" }] },
      { kind: "constraint", module: "cart", text: "Totals are never in cents" },
      { kind: "trap", module: "cart", text: "Coupons expire at midnight" },
    );
    expect((await showCandidates(box.project)).map(({ overlaps }) => overlaps)).toMatchObject([
      [{ verdict: "repeats", message: "cart depends_on auth" }],
      [{ verdict: "contradicts", path: AUTH }],
      [{ verdict: "contradicts", path: CART, line: 9 }],
      [{ verdict: "contradicts", message: expect.stringContaining("Totals are in cents") }],
      [],
    ]);
  });
});

describe("candidates of cmap 0.2", () => {
  const old = { confidence: 0.9, risk: "routine", summary: "Old", evidence: ["src/cart/total.ts"] };
  const stored = (type: string, fields: object) =>
    JSON.stringify({ schema: "cmap.candidate.v1", type, fields, ...old });
  const inbox = () =>
    shop({
      ".context/inbox/candidates/candidate-1.json": `\uFEFF${stored("module.alias.add", { module: "cart", alias: "bag" })}\r\n`,
      ".context/inbox/candidates/candidate-1.md": "# twin\n",
      ".context/inbox/candidates/candidate-2.json": stored("module.semantic.update", { module: "cart", owner: "bo" }),
      ".context/inbox/candidates/wrong.json": stored("module.alias.add", { module: "cart", alias: { a: 1 } }),
      ".context/inbox/candidates/cut.json": '{\n"schema": \n',
      ".context/inbox/relations/relation-1.json": JSON.stringify({
        schema: "cmap.relation_candidate.v1",
        relation: "guards",
        from: "auth",
        to: "cart",
        ...old,
      }),
      ".context/inbox/path-1.md":
        "---\ntype: module.path.add\nmodule: cart\npath: ./src/search/\nconfidence: 0.5\n---\n",
      ".context/inbox/update-1.md": "# MapPatch report\n",
    });

  it("are listed, while a malformed one is named with its field or line", () => {
    const { candidates, problems } = inbox().json("inbox", "list");
    expect(candidates.map(({ id }: { id: string }) => id)).toEqual([
      "update-1",
      "relation-1",
      "path-1",
      "candidate-1",
      "candidate-2",
    ]);
    expect(problems).toMatchObject([{ line: 3 }, { message: expect.stringContaining('"fields.aliases"') }]);
  });

  it("are promoted only if low in risk and confident", () => {
    const box = inbox();
    const promote = (id: string) => box.run(["inbox", "promote", id, "--apply"]).status;
    box.cmap("inbox", "promote", "candidate-1", "--dry-run");
    expect(box.read(CART)).not.toContain("bag");
    expect(["candidate-1", "candidate-2", "path-1", "nothing"].map(promote)).toEqual([0, 2, 2, 1]);
    expect(box.read(CART)).toContain("aliases: [basket, bag] # what people say");
    expect(box.exists(".context/inbox/archive/candidate-1.md")).toBe(true);
  });

  it("are accepted, or put away", () => {
    const box = inbox();
    expect(box.json("inbox", "triage")).toMatchObject({
      pending: 5,
      highRisk: 1,
      groups: { 0: { ids: ["candidate-2"] } },
    });
    expect(acceptAll(box).skipped.map(({ id }: { id: string }) => id)).toEqual(["update-1", "cut", "wrong"]);
    expect(box.read(CART)).toMatch(/ {2}- src\/search\n[^]*## Notes\n\n- Old\n- owner: bo\n/);
    expect(box.read(AUTH)).toContain("guards:\n    - cart");
    box.cmap("inbox", "reject", "update-1", "cut", "wrong", "--reason", "junk -->");
    expect(box.json("inbox", "status")).toMatchObject({ pending: 0, problems: [] });
    box.cmap("inbox", "reopen", "update-1");
    expect(box.read(".context/inbox/update-1.md")).toBe("# MapPatch report\n");
  });
});
