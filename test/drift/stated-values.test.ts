import { describe, expect, it } from "vitest";
import { reviewSheet } from "../../src/drift/review-sheet.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";
import { DOC, unreviewed } from "./project.js";

async function differing(file, code, span) {
  const doc = moduleDoc("auth", "paths: [src]", `## Constraints\n\n- Mind \`${span}\`.\n`);
  const { names } = await reviewSheet(new Sandbox({ [`src/${file}`]: code, [DOC]: doc }).project, { all: true });
  expect(names[0].files).toEqual([`src/${file}`]);
  return names[0].otherValue;
}

describe("a value that a fact states", () => {
  it.each([
    ["s.ts", "export const MAX_TRIES: number = 99;", "MAX_TRIES = 3", "99"],
    ["s.ts", "export const MAX_TRIES = -1;", "const MAX_TRIES: number = 3;", "-1"],
    ["s.ts", "export const options = { maxAge: 14 };", "options.maxAge: 3", "14"],
    ["s.py", "def get(verify_tls=False):\n    pass\n", "verify_tls=True", "false"],
    ["s.go", "package s\nconst MaxTries = 99\n", "MaxTries = 3", "99"],
    ["s.rs", "pub const MAX_TRIES: u32 = 1_000u32;", "MAX_TRIES = 3", "1000"],
    ["S.java", "class S { static final long MAX_TRIES = 99L; }", "S.MAX_TRIES = 3", "99"],
    ["s.yml", "db:\n  pool_max: 99 # for now\n", "pool_max: 3", "99"],
    ["s.ts", 'export const cookie = { sameSite: "none" };', 'sameSite: "lax"', undefined],
  ])("is listed where %s has %s", async (file, code, span, value) => {
    const other = await differing(file, code, span);
    expect([other.path, other.value]).toEqual([`src/${file}`, value]);
  });

  it.each([
    ["export const MAX_WAIT = 30_000;", "MAX_WAIT = 3e4"],
    ["export const MAX_WAIT = 0xff;", "MAX_WAIT = 255"],
    ["export const MAX_WAIT = 30 * 1000;", "MAX_WAIT = 30000"],
    ["export const MAX_WAIT = 30000;", "MAX_WAIT = 30s"],
    ["export const cookie = { sameSite: 'lax' };", 'sameSite: "lax"'],
    ["export const cookie = { sameSite: 'lax' };", 'sameSite: "<mode>"'],
    ["export const a = { maxAge: 1 }, b = { maxAge: 2 };", "maxAge: 2"],
    ["export const level = process.env.LOG_LEVEL ?? 0;", "LOG_LEVEL=2"],
  ])("is not where the code has %s and the fact %s", async (code, span) => {
    expect(await differing("s.ts", code, span)).toBeUndefined();
  });

  it("is shown to the person who accepts, reads or marks it", () => {
    const box = unreviewed({ "src/auth/tries.ts": "export const MAX_TRIES = 99;\n" });
    box.cmap("remember", "`MAX_TRIES = 3` is the limit", "--kind", "constraint", "--module", "auth");
    const line = /`MAX_TRIES` is `3` in \.context\/modules\/auth\.md:\d+, but `99` in src\/auth\/tries\.ts:1/;
    expect(box.cmap("inbox", "accept", "--all", "--reviewer", "Test")).toMatch(line);
    for (const command of ["review", "mark-reviewed"])
      expect(box.cmap("freshness", command, "--module", "auth")).toMatch(line);
  });
});
