import { describe, expect, it } from "vitest";
import { markReviewed } from "../../src/drift/mark.js";
import { driftReport } from "../../src/drift/report.js";
import { verify } from "../../src/verify/verify.js";
import { codes, DOC, edit, findings, reviewed, SESSION, unreviewed } from "./project.js";

const follow = (box, { fix }) => box.cmap(...fix.split("run: cmap ")[1].replaceAll("'", "").split(" "));

async function withTraps(...traps) {
  const box = edit(unreviewed(), DOC, "## Traps\n\n", `## Traps\n\n${traps.map((trap) => `- ${trap}\n`).join("")}`);
  await markReviewed(box.project, { all: true, reviewer: "First" });
  return box.commit();
}

describe("confirming one fact", () => {
  it("clears that fact alone, until its code changes again", async () => {
    const box = edit(await withTraps("`Store.evict` is cheap."), SESSION, "key.length", "0");
    const [rotates, cheap] = await findings(box);
    expect(follow(box, cheap)).toContain(`Confirmed ${cheap.fact}`);
    expect(await driftReport(box.project)).toMatchObject({
      findings: [{ fact: rotates.fact }],
      modules: [{ reviewer: "First", touched: [SESSION] }, {}, {}],
    });
    expect(await codes(edit(box, SESSION, "return 0", "return 1"))).toEqual(["symbol-changed", "symbol-changed"]);
  });

  it("notes who did, and is refused only if that fact is broken", async () => {
    const box = edit(await withTraps("`other` is 41."), SESSION, "41", "42").remove("src/auth/cookie.ts");
    const [broken, { fact }] = await findings(box);
    await expect(markReviewed(box.project, { facts: [broken.fact] })).rejects.toMatchObject({ code: "broken-fact" });
    await markReviewed(box.project, { facts: [fact], reviewer: "Second", evidence: "Ran it" });
    expect(await codes(box)).toEqual(["file-gone"]);
    expect(JSON.parse(box.read(`.context/reviews/auth@${fact}.json`))).toMatchObject({
      reviewer: "Second",
      evidence: "Ran it",
    });
  });

  it("names an id that is unknown, or that several docs have", async () => {
    const box = unreviewed();
    const refusal = (...flags) => box.json("freshness", "mark-reviewed", ...flags).error;
    expect(refusal("--fact", "00000000").code).toBe("unknown-fact");
    expect(refusal("--fact", "section:purpose").fix).toContain("--module");
    expect(refusal("--fact", "section:purpose", "--all").code).toBe("bad-usage");
  });
});

describe("a change of exports", () => {
  it("is only listed where no fact or purpose speaks of it", async () => {
    const box = edit(await reviewed(), SESSION, /export function other[^}]*}/, "export const fresh = 1;");
    expect(await verify(box.project, { strict: true })).toMatchObject({
      passed: true,
      issues: [],
      drift: [{ grade: "touched", exports: { removed: ["other"], added: ["fresh"] } }, {}, {}],
    });
    expect(box.cmap("drift")).toContain("Exports of auth: removed `other`; added `fresh`");
  });

  it("puts in doubt a purpose that names the export, until that is confirmed", async () => {
    const box = edit(await reviewed(), SESSION, "whoIs()", "whoIs(id: string)");
    const found = await findings(box);
    expect(found).toMatchObject([{ code: "exports-changed", fact: "section:purpose" }]);
    follow(box, found[0]);
    expect(await codes(box)).toEqual([]);
    expect(await codes(edit(box, SESSION, "whoIs(id: string)", "whoIs(id: number)"))).toEqual(["exports-changed"]);
  });

  it("puts in doubt a fact that names the export without backticks", async () => {
    const box = edit(await withTraps("SECURE must stay on."), "src/auth/cookie.ts", "SECURE", "STRICT");
    expect(await findings(box)).toMatchObject([{ code: "exports-changed", factText: "SECURE must stay on." }]);
  });

  it("adds nothing to the finding on a backticked member", async () => {
    const file = "src/auth/cache.ts";
    const box = unreviewed({ [file]: "export class KeyCache { get() {} }\n" });
    await markReviewed(edit(box, DOC, "`SameSite`", "`KeyCache.get`").project, { all: true });
    expect(await codes(edit(box, file, "get()", "get(key: string)"))).toEqual(["symbol-changed"]);
  });

  it("puts in doubt the purpose of a module that has lost half of them", async () => {
    const box = unreviewed({ "src/db/pool.ts": "export const pool = 1, open = 2, close = 3;\n" });
    await markReviewed(box.project, { all: true });
    expect(await codes(edit(box, "src/db/pool.ts", ", close = 3", ""))).toEqual([]);
    expect(await findings(edit(box, "src/db/pool.ts", ", open = 2", ""))).toMatchObject([
      { code: "exports-changed", module: "db", fact: "section:purpose" },
    ]);
  });
});

it("says which names are watched and which resolve to nothing, on accepting, marking and reviewing", () => {
  const box = unreviewed();
  box.cmap("remember", "`refresh` comes before `noSuchThing`.", "--kind", "trap", "--module", "auth");
  const accepted = box.cmap("inbox", "accept", "--all", "--reviewer", "Test");
  expect(accepted).toMatch(
    /Watching:\n {2}`refresh` in src\/auth\/session.ts\n.*nothing.*\n {2}`noSuchThing` \(.*auth.md:\d+\)\n/,
  );
  expect(accepted).not.toContain("neverThere");
  for (const command of ["review", "mark-reviewed"]) {
    const [watched, unresolved] = box.cmap("freshness", command, "--module", "auth").split(/resolve to nothing/);
    expect(watched).toContain("`Store.evict` in src/auth/session.ts");
    expect(unresolved.match(/`\w+`(?= \()/g)).toEqual(["`SameSite`", "`neverThere`", "`noSuchThing`"]);
  }
});
