import { describe, expect, it } from "vitest";
import { markReviewed } from "../../src/drift/mark.js";
import { verify } from "../../src/verify/verify.js";
import { codes, DOC, edit, findings, reviewed, SESSION, unreviewed } from "./project.js";

const KEY = { "src/auth/key.ts": "export const key = process.env.SESSION_KEY;\n" };
const withTrap = (box, text) => edit(box, DOC, "## Traps\n\n", `## Traps\n\n- ${text}\n`);

describe("a name that no record watches", () => {
  it("is a warning once it is gone, with the commit and what it is now", async () => {
    const box = withTrap(unreviewed(KEY), "`SESSION_KEY` must be set.").commit();
    expect(await findings(box)).toEqual([]);
    edit(edit(box, SESSION, "refresh", "renew"), "src/auth/key.ts", "SESSION_KEY", "AUTH_KEY");
    box.git("mv", "src/auth/cookie.ts", "src/auth/jar.ts");
    const gone = { code: "name-gone", level: "warning", commit: box.commit().git("rev-parse", "HEAD").trim() };
    expect(await findings(box)).toMatchObject([
      { ...gone, reason: "`refresh` is gone", repair: { to: "renew" } },
      { ...gone, reason: "`src/auth/cookie.ts` is gone", repair: { to: "src/auth/jar.ts" } },
      { ...gone, reason: "`SESSION_KEY` is gone", source: { path: "src/auth/key.ts", line: 1 } },
    ]);
    expect((await verify(box.project, { drift: true })).passed).toBe(true);
    expect((await verify(box.project, { strict: true })).passed).toBe(false);
  });

  it("is marked beside its fact in why, pack and brief, for as long as it is gone", () => {
    const box = withTrap(unreviewed(KEY), "`SESSION_KEY` must be set.");
    const mark = "[CHANGED: `SESSION_KEY` is gone, src/auth/key.ts:1]";
    expect(box.cmap("why", SESSION)).not.toContain("CHANGED");
    expect(box.commit().cmap("why", SESSION)).not.toContain("CHANGED");
    edit(box, "src/auth/key.ts", "SESSION_KEY", "AUTH_KEY");
    for (const args of [
      ["why", SESSION],
      ["pack", "login"],
      ["brief", "login"],
    ])
      expect(box.cmap(...args)).toContain(mark);
    box.write({ "src/db/env.ts": KEY["src/auth/key.ts"] });
    expect(box.cmap("why", SESSION)).not.toContain("CHANGED");
    expect(box.remove("src/db/env.ts").cmap("why", SESSION)).toContain(mark);
    box.cmap("freshness", "mark-reviewed", "--module", "auth");
    expect(box.cmap("why", SESSION)).not.toContain("CHANGED");
  });

  it.each([
    ["after its removal", (box) => box.commit()],
    ["with its removal", (box) => box],
  ])("stays true if the line was committed %s", async (_, between) => {
    const box = unreviewed({ "src/auth/old.ts": "export const oldCache = new Map();\n" }).commit();
    withTrap(between(box.remove("src/auth/old.ts")), "Never bring back `oldCache` or `src/auth/old.ts`.");
    expect(await findings(box)).toEqual([]);
    expect(await findings(box.commit())).toEqual([]);
  });

  it.each([{ modules: ["auth"] }, { facts: true }])("is settled by a review of %o", async ({ modules, facts }) => {
    const box = withTrap(unreviewed(KEY), "Never read `SESSION_KEY` again.").commit().remove("src/auth/key.ts");
    const [{ fact }] = await findings(box);
    await markReviewed(box.project, { modules, facts: facts && [fact] });
    expect(await findings(box)).toEqual([]);
    expect(await findings(box.commit())).toEqual([]);
  });

  it("is not a command, which holds for as long as its script is there", async () => {
    const box = unreviewed({ "src/auth/hint.ts": 'export const hint = "npm run e2e";\n' });
    withTrap(box, "Run `npm run e2e` first.").commit().remove("src/auth/hint.ts");
    expect(await codes(box)).toEqual([]);
  });

  it("is judged from the review, in a record of cmap 0.3, which holds no strings", async () => {
    const box = withTrap(await reviewed(KEY), "`SESSION_KEY` replaces `OLD_KEY`.");
    box.write({ "src/auth/old.ts": "process.env.OLD_KEY;\n" }).commit().remove("src/auth/old.ts");
    edit(box, ".context/reviews/auth.json", /"reviewedAt": "\d+/, '"reviewedAt": "2999').commit();
    expect(await codes(box)).toEqual([]);
    expect(box.cmap("drift")).toContain("not watched yet: SESSION_KEY.");
    expect(await findings(box.remove("src/auth/key.ts"))).toMatchObject([{ reason: "`SESSION_KEY` is gone" }]);
  });
});
