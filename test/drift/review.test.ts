import { describe, expect, it } from "vitest";
import { verify } from "../../src/verify/verify.js";
import { acceptCandidates } from "../../src/review/accept.js";
import { finish } from "../../src/briefing/finish/finish.js";
import type { Sandbox } from "../support/sandbox.js";
import { codes, DOC, edit, findings, reviewed, SESSION, unreviewed } from "./project.js";

const acceptAll = (box: Sandbox) => acceptCandidates(box.project, { all: true, reviewer: "Test" });

function remember(box: Sandbox, text: string, ...flags: string[]) {
  box.cmap("remember", text, ...(flags.length > 0 ? flags : ["--kind", "trap", "--module", "auth"]));
  return acceptAll(box);
}

describe("accepting", () => {
  it("watches what the candidate names and nothing else, until it is rolled back", async () => {
    const box = unreviewed();
    const { auditId } = await remember(box, "`other()` is cached.");
    expect((await verify(box.project)).unwatched).toEqual(["billing", "db"]);
    edit(edit(box, SESSION, "41", "42"), SESSION, "refresh", "renew");
    expect(await findings(box)).toMatchObject([
      // Only history tells of this one, so it is no error.
      { code: "name-gone", level: "warning" },
      { code: "symbol-changed", factText: "`other()` is cached." },
    ]);
    box.cmap("update", "rollback", auditId!);
    expect(box.exists(".context/reviews/auth.json")).toBe(false);
  });

  it("does not clear the doubt on an older fact that names the same symbol", async () => {
    const box = edit(await reviewed(), SESSION, "key.length", "0");
    await remember(box, "`Store.evict` gives 0.");
    expect(await findings(box)).toMatchObject([{ factText: expect.stringContaining("rotates") }]);
    expect(await codes(edit(box, SESSION, "return 0", "return 1"))).toEqual(["symbol-changed", "symbol-changed"]);
  });

  it("mends a rename and a move through propose fixes, and watches the new names", async () => {
    const box = edit(await reviewed(), SESSION, "evict", "drop");
    box.git("mv", "src/auth/cookie.ts", "src/auth/jar.ts");
    box.cmap("propose", "fixes");
    expect((await acceptAll(box)).accepted).toHaveLength(2);
    expect(box.read(DOC)).toContain("`Store.drop` must run after it.\n- Keep `src/auth/jar.ts` free");
    expect(await codes(box)).toEqual([]);
    edit(box, SESSION, "key.length", "0").remove("src/auth/jar.ts");
    expect(await codes(box)).toEqual(["file-gone", "symbol-changed"]);
  });

  it("lets two branches that each watch a decision merge", async () => {
    const box = unreviewed();
    for (const [branch, text] of [
      ["a", "Only `refresh` writes."],
      ["b", "Only `other` counts."],
    ] as const) {
      box.git("checkout", "-qb", branch, "main");
      await remember(box, text, "--kind", "decision");
      box.commit();
    }
    box.git("merge", "-q", "--no-edit", "a");
    edit(edit(box, SESSION, "41", "42"), SESSION, "trim", "trimEnd");
    expect(await codes(box)).toEqual(["symbol-changed", "symbol-changed"]);
  });
});

it("finish lists the facts that this change put in doubt, and no older ones", async () => {
  const box = edit(await reviewed(), SESSION, "key.length", "0").commit();
  edit(box, SESSION, "trim", "trimEnd");
  expect(box.cmap("finish")).toMatch(/in doubt:\n {2}changed .context\/modules\/auth.md:\d+: `refresh` has changed/);
  expect((await finish(box.project, {})).doubts).toHaveLength(1);
  expect((await finish(box.project, { base: "HEAD~1" })).doubts).toHaveLength(2);
  expect((await finish(box.project, { changed: ["src/db/pool.ts"] })).doubts).toEqual([]);
});
