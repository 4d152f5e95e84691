import fs from "node:fs";
import os from "node:os";
import { setTimeout } from "node:timers/promises";
import { findMoves } from "../../briefing/facts/find-moves.js";
import { factIndexOf } from "../../briefing/facts/recall.js";
import { doubts } from "../../drift/doubts.js";
import { openLocators } from "../../evidence/checkouts/locate.js";
import { loadIndex } from "../../evidence/index/load.js";
import { openLocator } from "../../evidence/locate.js";
import { loadPrecedents } from "../../evidence/precedents/load.js";
import { projectAt } from "../../memories/names.js";
import { nestedMemories, readJoined } from "../../memories/read.js";
import { reachesMemory, treesOf } from "../../platform/checkouts.js";
import { asCmapError } from "../../platform/errors.js";
import { withLock } from "../../platform/lock.js";
import { hasContext, type Project } from "../../platform/project.js";
import { generatedPath } from "./generated-files.js";
import { REFRESH_LOCK, REFRESH_REQUEST } from "./index-refresh.js";
import { logFailure } from "./log.js";

/** Edits come in bursts, and one pass can cover them all. */
const SETTLE_MS = 500;

/** Brings the indexes and the facts in doubt up to date at low priority, one process at a time. Gives the number of code files. */
export async function refreshIndexNow(project: Project): Promise<number> {
  const { root } = project;
  try {
    os.setPriority(os.constants.priority.PRIORITY_LOW);
  } catch {
    // Some sandboxes forbid it.
  }
  await setTimeout(SETTLE_MS);
  if (!reachesMemory(root)) return 0;
  const request = generatedPath(root, REFRESH_REQUEST);
  try {
    return await withLock(generatedPath(root, REFRESH_LOCK), async () => {
      fs.rmSync(request, { force: true });
      let files = 0;
      // First, since it takes a fraction of the time and the next prompt needs it.
      await openLocators(project, openLocator);
      await findMoves(root, await factIndexOf(root, await readJoined(root)));
      for (const tree of treesOf(root)) {
        await loadPrecedents(tree.root);
        files += hasContext(tree.root) ? (await loadIndex(tree.root)).files.size : 0;
      }
      for (const memory of [project, ...(await nestedMemories(root))]) await doubts(projectAt(memory));
      return files;
    });
  } catch (error) {
    if (reachesMemory(root)) logFailure(root, { ...asCmapError(error).toJSON(), event: "warm" });
    throw error;
  }
}
