import { expect, it } from "vitest";
import { restoreCheckpoint } from "../../src/handoff/backup.js";
import { writeCheckpoint } from "../../src/handoff/checkpoint.js";
import { applyMapPatch } from "../../src/review/patch/map-patch.js";
import { shop } from "../review/shop.js";

const FILE = ".context/CHECKPOINT.md";

it("restores the checkpoint that was replaced last, though a patch replaced an earlier one", async () => {
  const box = shop();
  const operations = [{ op: "checkpoint.write", confidence: 1, fields: { task: "First", next: "x" } }];
  const patch = JSON.stringify({ schema: "cmap.map_patch.v2", summary: "Pause", operations });
  await applyMapPatch(box.project, patch, { applyRoutine: true });
  await writeCheckpoint(box.project, { task: "Second", next: "x" });
  const second = `\uFEFF${box.read(FILE).replaceAll("\n", "\r\n")}`;
  box.write({ [FILE]: second });
  await writeCheckpoint(box.project, { task: "Third", next: "x" });
  await restoreCheckpoint(box.project);
  expect(box.read(FILE)).toBe(second);
});
