import { expect, it } from "vitest";
import { search } from "../../src/briefing/search.js";
import { factId } from "../../src/context/fact-id.js";
import { readContext } from "../../src/context/read.js";
import { acceptCandidates } from "../../src/review/accept.js";
import { forget, remember } from "../../src/inbox/remember.js";
import { CART, shop } from "./shop.js";

const accept = (box) => acceptCandidates(box.project, { all: true, reviewer: "tester" });

it("lets only one decision supersede another, named by its id or its file", async () => {
  const file = ".context/decisions/2024-01-01-cookies.md";
  const box = shop({ [file]: "# Use cookies\n" });
  await remember(box.project, "Use tokens", { replaces: file });
  await remember(box.project, "Use passkeys", { replaces: "2024-01-01-cookies" });
  const { accepted, skipped } = await accept(box);
  expect(accepted).toHaveLength(1);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('has superseded "2024-01-01-cookies"') }]);
  expect((await readContext(box.root)).decisions.filter(({ active }) => active)).toHaveLength(1);
});

it("does not report a fact as forgotten when it was only reworded", async () => {
  const box = shop();
  await forget(box.project, factId("Totals are in cents"), { reason: "No longer" });
  box.write({ [CART]: box.read(CART).replace("in cents", "in whole cents") });
  expect(await accept(box)).toMatchObject({ accepted: [], skipped: [{ reason: expect.stringContaining("reworded") }] });
});

it("keeps a decision in force while its successor is on hold", async () => {
  const box = shop({
    ".context/decisions/a.md": "# Use cookies\n",
    ".context/decisions/b.md": "---\nstatus: On hold\nsupersedes: a\n---\n# Use tokens\n",
  });
  expect((await readContext(box.root)).decisions.map(({ active }) => active)).toEqual([true, false]);
});

it("finds the decision in force first, and no reverse patch", async () => {
  const box = shop({ ".context/decisions/a.md": "# Use cookies\n\nCookies are simple.\n" });
  await remember(box.project, "Use signed tokens where cookies were", { replaces: "a" });
  await accept(box);
  const { results } = await search(box.project, "cookies");
  expect(results[0]?.heading).toContain("signed tokens");
  expect(results.map(({ heading }) => heading)).not.toContain("Reverse patch");
});
