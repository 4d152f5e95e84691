import { describe, expect, it } from "vitest";
import { markReviewed } from "../../src/drift/mark.js";
import { driftReport } from "../../src/drift/report.js";
import { draftFixes } from "../../src/drift/fixes.js";
import { verify } from "../../src/verify/verify.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { codes, DOC, edit, findings, lineOf, reviewed, SESSION, unreviewed } from "./project.js";

const REFRESH = /export function refresh[^]*?\n}\n/;
const RECORD = ".context/reviews/auth.json";

describe("broken", () => {
  it.each<[string, string, (box: Sandbox) => unknown, object | undefined]>([
    ["symbol-gone", "refresh()", (box) => edit(box, SESSION, REFRESH, ""), undefined],
    ["symbol-gone", "refresh()", (box) => edit(box, SESSION, "refresh", "renew"), { from: "refresh", to: "renew" }],
    ["symbol-gone", "refresh()", (box) => edit(box, SESSION, "refresh(id: string", "renew(id: Id"), { to: "renew" }],
    ["symbol-gone", "Store.evict", (box) => edit(box, SESSION, "evict", "drop"), { to: "Store.drop" }],
    ["symbol-gone", "Store.evict", (box) => edit(box, SESSION, "Store", "Jar"), { to: "Jar.evict" }],
    ["symbol-gone", "whoIs", (box) => edit(box, SESSION, "whoIs", "visitor"), { to: "visitor" }],
    ["file-gone", "cookie.ts", (box) => box.remove("src/auth/cookie.ts"), undefined],
    ["file-gone", "cookie.ts", (box) => box.git("mv", "src/auth/cookie.ts", "src/db/jar.ts"), { to: "src/db/jar.ts" }],
    ["link-gone", "the notes", (box) => box.git("mv", "docs", "wiki"), { to: "../../wiki/auth%20notes.md" }],
    [
      "script-gone",
      "e2e",
      (box) => edit(box, "package.json", "e2e", "browser"),
      { from: "run e2e", to: "run browser" },
    ],
    ["missing-path", "- src/auth", (box) => box.git("mv", "src/auth", "src/login"), { replacement: "src/login" }],
    ["forbidden-import", "must_not", (box) => edit(box, SESSION, /$/, 'import "../billing/invoice.js";'), undefined],
  ])("%s at %s, with its commit and fix (%#)", async (code, where, change, repair) => {
    const box = await reviewed();
    change(box);
    const found = async () => (await findings(box)).find((one) => one.code === code);
    expect(await found()).toMatchObject({
      level: "error",
      grade: "broken",
      path: DOC,
      line: lineOf(box, DOC, where),
      commit: undefined,
    });
    const commit = box.commit().git("rev-parse", "HEAD");
    edit(box, "package.json", /$/, "\n").commit();
    expect(await found()).toMatchObject({ commit, repair });
    await expect(markReviewed(box.project, { modules: ["auth"] })).rejects.toMatchObject({
      code: "broken-fact",
      exitCode: 1,
    });
  });

  it("is not fooled by a namesake that was always there, and names only the right fact", async () => {
    const box = await reviewed({ "src/billing/cache.ts": REFRESH.exec(unreviewed().read(SESSION))![0] });
    edit(box, SESSION, REFRESH, "refresh();");
    const broken = (await findings(box)).filter(({ grade }) => grade === "broken");
    expect(broken).toMatchObject([
      { factText: expect.stringContaining("rotates"), source: { path: SESSION, line: 3 } },
    ]);
  });

  it("needs no record for links, verify commands and forbidden imports, and spares tests", async () => {
    const crossing = 'import type { A } from "../billing/invoice.js";\n';
    const box = unreviewed({ "src/auth/a.test.ts": crossing, "src/auth/b.ts": crossing });
    box.remove("docs");
    edit(edit(box, "package.json", "e2e", "other"), SESSION, REFRESH, "");
    expect(await codes(box)).toEqual(["forbidden-import", "link-gone", "script-gone", "name-gone"]);
  });
});

describe("changed and touched", () => {
  it("gives the fact, the code's line and the commit, past a later reformatting", async () => {
    const box = await reviewed();
    const commit = edit(box, SESSION, "key.length", "0").commit().git("rev-parse", "HEAD");
    edit(box, SESSION, /^/, "// A comment.\n").commit();
    expect(await findings(box)).toMatchObject([
      {
        level: "warning",
        code: "symbol-changed",
        line: lineOf(box, DOC, "Store.evict"),
        commit,
        source: { path: SESSION, line: lineOf(box, SESSION, "evict") },
      },
    ]);
    expect([
      (await verify(box.project, { drift: true })).passed,
      (await verify(box.project, { strict: true })).passed,
    ]).toEqual([true, false]);
    await markReviewed(box.project, { modules: ["auth"] });
    expect(await codes(box)).toEqual([]);
  });

  it("only lists a body that no constraint, trap or decision names", async () => {
    const box = await reviewed();
    edit(edit(box, SESSION, "41", "42"), SESSION, '"visitor"', '"guest"');
    const { findings: found, modules } = await driftReport(box.project);
    expect(found).toEqual([]);
    expect(modules).toMatchObject([
      { grade: "touched", touched: [SESSION] },
      { grade: "current" },
      { grade: "current" },
    ]);
    edit(box, SESSION, "other()", "other(flag: boolean)");
    expect(await driftReport(box.project)).toMatchObject({
      findings: [],
      modules: [{ exports: { changed: ["other"] } }, {}, {}],
    });
  });

  it("proposes dead and new relations, and edits no doc", async () => {
    const box = await reviewed();
    edit(box, SESSION, /^import.*/, "const pool = 1;");
    edit(box, "src/db/pool.ts", /^/, 'import "../auth/cookie.js";\n');
    const before = box.snapshot();
    expect((await draftFixes(box.project)).map(({ change }) => change)).toEqual([
      { kind: "remove-relation", module: "auth", type: "depends_on", target: "db" },
      { kind: "relation", module: "db", relations: [{ type: "depends_on", target: "auth" }] },
    ]);
    expect(box.snapshot()).toEqual(before);
  });

  it("watches decisions in force, the project's constraints, and other languages", async () => {
    const box = await reviewed({
      "src/db/migrate.py": "def apply_all(db):\n    return db.run()\n",
      ".context/decisions/new.md": "---\nmodules: [db]\nsupersedes: [old]\n---\n# One pass\n\n`apply_all` runs once.\n",
      ".context/decisions/old.md": "# Two passes\n\n`apply_all` runs twice.\n",
      ".context/BRIEF.md":
        "# Project Brief\n\n## One-liner\n\n## Non-goals\n\n## Constraints\n\n- Only `apply_all` migrates.\n",
    });
    edit(box, "src/db/migrate.py", "run", "walk");
    expect((await findings(box)).map(({ path }) => path)).toEqual([".context/BRIEF.md", ".context/decisions/new.md"]);
    await markReviewed(box.project, { modules: ["db"] });
    expect((await findings(box)).map(({ path }) => path)).toEqual([".context/BRIEF.md"]);
  });
});

describe("no alarm", () => {
  it("for a symbol that only moved, line ends, a BOM, or a doc in CRLF", async () => {
    const box = await reviewed();
    box.write({ "src/auth/renew.ts": REFRESH.exec(box.read(SESSION))![0] });
    edit(box, SESSION, REFRESH, "");
    for (const file of [SESSION, DOC, RECORD])
      box.write({ [file]: `\uFEFF${box.read(file).replaceAll("\n", "\r\n")}` });
    expect(await verify(box.project, { strict: true })).toMatchObject({ passed: true, issues: [] });
  });

  it("in a shallow clone after a squash merge, which still catches a break", async () => {
    const box = unreviewed();
    box.git("checkout", "-qb", "topic");
    await markReviewed(box.project, { all: true });
    box.commit().git("checkout", "-q", "main");
    box.git("merge", "--squash", "topic");
    const clone = new Sandbox();
    clone.git("clone", "-q", "--depth=1", `file://${box.commit().root}`, ".");
    expect(await verify(clone.project, { strict: true, stale: true, freshness: true })).toMatchObject({
      issues: [],
      unwatched: [],
    });
    expect(clone.git("status", "--porcelain")).toBe("");
    edit(clone, SESSION, "refresh", "renew").remove(".git");
    expect((await findings(clone))[0]).toMatchObject({
      code: "symbol-gone",
      commit: undefined,
      repair: { to: "renew" },
    });
  });

  it("for fingerprints of another method, though what is gone is still broken", async () => {
    const box = await reviewed();
    edit(box, RECORD, /v1:\w+/g, "v0:123");
    expect((await driftReport(box.project)).modules[0]).toMatchObject({ grade: "current", watched: "names" });
    expect(await codes(edit(box, SESSION, REFRESH, ""))).toContain("symbol-gone");
  });

  it("for a short file name that is still true, but one for odd paths that are gone", async () => {
    const page = "app/(shop)/[id]/页 面.tsx";
    const box = await reviewed({
      [page]: "export default 1;\n",
      "app/util.ts": "",
      ".context/modules/app.md": moduleDoc(
        "app",
        "paths: [app]",
        `## Traps\n\n- \`util.ts\` and \`./${page}\`\n\n\`\`\`\n[a](gone.md)\n\`\`\`\n`,
      ),
    });
    box.git("mv", "app/util.ts", "app/(shop)/util.ts");
    expect(await codes(box)).toEqual([]);
    box.remove(page);
    expect(await findings(box)).toMatchObject([{ code: "file-gone", source: { path: page } }]);
  });
});

describe("bad input", () => {
  it.each([
    ["<<<<<<< HEAD\n", "Broken JSON"],
    ['{"schema":"cmap.review.v1",\n"names":{"a":{"file":"../../etc/passwd"}}}', '"a" under "names"'],
    ["[]", '"schema"'],
  ])("reports the record %j until it is marked again", async (text, message) => {
    const box = unreviewed({ [RECORD]: text, ".context/inbox/candidates/a.json": "{" });
    expect(await verify(box.project)).toMatchObject({
      passed: false,
      issues: [
        { code: "bad-review-record", path: RECORD, message: expect.stringContaining(message) },
        { code: "bad-candidate", level: "warning" },
      ],
    });
    await markReviewed(box.project, { modules: ["AUTH"] });
    expect(await verify(box.project, { drift: true })).toMatchObject({ passed: true, unwatched: ["billing", "db"] });
  });
});
