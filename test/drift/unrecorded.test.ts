import { expect, it } from "vitest";
import { edit, reviewed } from "./project.js";

it("lists code that a doc has come to name since its review, until the next one", async () => {
  const box = (await reviewed()).write({ "src/auth/nonce.ts": "function mintNonce() {}\n" });
  expect(box.cmap("drift")).not.toContain("not watched");
  edit(box, ".context/modules/auth.md", "## Traps\n\n", "## Traps\n\n- `mintNonce` is slow under `NoSuchThing`.\n");
  expect(box.cmap("drift")).toContain("not watched yet: mintNonce. Run: cmap freshness mark-reviewed --module auth");
  box.cmap("freshness", "mark-reviewed", "--module", "auth", "--reviewer", "Test");
  expect(box.cmap("drift")).not.toContain("not watched");
});
