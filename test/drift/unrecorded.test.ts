import { expect, it } from "vitest";
import { shop } from "../support/shop.js";
import { edit, reviewed } from "./project.js";

it("lists code that a doc has come to name since its review, until the next one", async () => {
  const box = (await reviewed()).write({ "src/auth/nonce.ts": "function mintNonce() {}\n" });
  expect(box.cmap("drift")).not.toContain("not watched");
  edit(box, ".context/modules/auth.md", "## Traps\n\n", "## Traps\n\n- `mintNonce` is slow under `NoSuchThing`.\n");
  expect(box.cmap("drift")).toContain("not watched yet: mintNonce. Run: cmap freshness mark-reviewed --module auth");
  box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "Test");
  expect(box.cmap("drift")).not.toContain("not watched");
});

it("does not list a verify command's path when a fact is accepted beside it", () => {
  const box = shop().commit();
  box.cmap("remember", "npx vitest run src/db", "--kind", "verify", "--module", "db");
  box.cmap("remember", "Keep one pool", "--kind", "trap", "--file", "src/db/pool.ts");
  const ids = box.json("inbox", "list").candidates.map(({ id }) => id);
  box.cmap("inbox", "accept", ...ids, "--reviewer", "Test");
  expect(box.read(".context/modules/db.md")).toContain("vitest run src/db");
  expect(box.cmap("drift")).not.toContain("not watched yet");
});
