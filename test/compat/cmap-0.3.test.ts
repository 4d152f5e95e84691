// test/fixtures/cmap-0.3 is what that version's commands wrote. It is never edited.
import fs from "node:fs";
import { expect, it } from "vitest";
import { fixture } from "../support/fixture.js";
import { ids } from "../support/shop.js";

it("opens whole, and reading it changes nothing", () => {
  const box = fixture("cmap-0.3");
  expect(ids(box.json("route", "login").contextModules)).toEqual(["auth", "db"]);
  expect(box.cmap("brief", "login")).toMatch(/Fix expiry[^]*--name side[^]*rotates the cookie\.\n[^]*on the server/);
  expect(box.json("inbox", "list").candidates).toMatchObject([{ module: "auth", type: "module.alias.add" }]);
  expect(box.json("verify", "--strict")).toMatchObject({ passed: true, issues: [] });
  expect(box.json("graph", "build", "--check").upToDate).toBe(true);
  expect(box.git("status", "--porcelain")).toBe("");
});

it("still has review records that notice a change", () => {
  const box = fixture("cmap-0.3");
  box.write({ "src/auth/session.ts": box.read("src/auth/session.ts").replace("query(id)", "query(id + id)") });
  expect(box.json("drift").issues).toMatchObject([{ code: "symbol-changed", path: ".context/modules/auth.md" }]);
});

it("still remembers its rejection, accepts its candidate and undoes from its audit record", () => {
  const box = fixture("cmap-0.3");
  expect(box.json("remember", "The pool has ten connections.", "--kind", "trap", "--module", "db").filed).toEqual([]);
  const audit = fs
    .readdirSync(box.path(".context/audit"))
    .find((name) => box.read(`.context/audit/${name}`).includes("parameterised"));
  box.cmap("update", "rollback", audit.replace(/\.md$/, ""));
  expect(box.read(".context/modules/db.md")).not.toContain("parameterised");
  box.cmap("inbox", "accept", "--all", "--type", "alias", "--reviewer", "test");
  expect(box.json("graph", "explain", "auth").aliases).toEqual(["login", "sign in"]);
});
