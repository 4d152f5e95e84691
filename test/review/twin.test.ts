import { expect, it } from "vitest";
import { acceptCandidates } from "../../src/review/accept.js";
import { renameModule } from "../../src/review/modules/reshape.js";
import { ingestRelationPatch } from "../../src/review/patch/relation-patch.js";
import { shop } from "./shop.js";

it("gives a relation candidate a Markdown twin that follows it", async () => {
  const box = shop();
  const operations = [{ op: "relation.candidate.add", summary: "s", from: "cart", to: "auth", relation: "guards" }];
  const patch = JSON.stringify({ schema: "cmap.relation_patch.v1", operations });
  const [{ id }] = (await ingestRelationPatch(box.project, patch, { writeInbox: true })).filed;
  await renameModule(box.project, "auth", "login");
  expect(box.read(`.context/inbox/relations/${id}.md`)).toContain("relation of cart: guards login");
  expect((await acceptCandidates(box.project, { all: true, reviewer: "tester" })).accepted).toEqual([id]);
  expect(box.exists(`.context/inbox/relations/${id}.md`)).toBe(false);
});
