// test/fixtures/cmap-0.4 is what that version's commands wrote. It is never edited.
import fs from "node:fs";
import { expect, it } from "vitest";
import { fixture } from "../support/fixture.js";

const texts = (facts) => facts.map(({ text }) => text);

it("opens whole, with its scopes, its link and its nested memory, and reading it changes nothing", () => {
  const box = fixture("cmap-0.4");
  const { facts } = box.json("why", "src/auth/session.ts");
  expect(facts[0]).toMatchObject({
    symbols: ["refresh"],
    appliesTo: ["src/auth/session.ts"],
    when: "renewing a session",
  });
  expect(facts).toContainEqual(expect.objectContaining({ text: "Secrets come from the vault.", origin: "org" }));
  expect(texts(facts)).not.toContain("Pin every version.");
  expect(texts(box.json("why", "package.json").facts)).toContain("Pin every version.");
  expect(box.json("why", "jobs/src/purge.py").files[0].owner).toBe("jobs:purge");
  expect(box.cmap("brief", "login")).toMatch(/Fix expiry[^]*on the server/);
  expect(box.json("verify", "--strict")).toMatchObject({ passed: true, issues: [] });
  expect(box.json("graph", "build", "--check").upToDate).toBe(true);
  expect(box.git("status", "--porcelain")).toBe("");
});

it.each([
  ["src/auth/session.ts", "query(id)", "query(id + id)", "symbol-changed"],
  ["src/auth/limits.ts", "maxAge: 14", "maxAge: 1", "value-changed"],
  ["jobs/src/purge.py", "* 2", "* 3", "symbol-changed"],
])("still has a review record that notices a change in %s", (file, before, after, code) => {
  const box = fixture("cmap-0.4");
  box.write({ [file]: box.read(file).replace(before, after) });
  expect(box.json("drift").issues).toMatchObject([{ code, source: { path: file } }]);
});

it("still remembers its rejection, accepts its candidate and undoes from its audit record", () => {
  const box = fixture("cmap-0.4");
  expect(box.json("remember", "The pool has ten connections.", "--kind", "trap", "--module", "db").filed).toEqual([]);
  const audit = fs
    .readdirSync(box.path(".context/audit"))
    .find((name) => box.read(`.context/audit/${name}`).includes("parameterised"));
  box.cmap("update", "rollback", audit.replace(/\.md$/, ""));
  expect(box.read(".context/modules/db.md")).not.toContain("parameterised");
  box.cmap("inbox", "accept", "--all", "--type", "trap", "--reviewer", "test");
  expect(box.json("why", "src/db/pool.ts").facts[0]).toMatchObject({
    text: "Close each cursor.",
    appliesTo: ["src/db/**"],
  });
});
