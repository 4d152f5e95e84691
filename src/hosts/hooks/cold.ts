// Checking facts against the code can need the index. Building the first one can outlast a host's timeout.
import path from "node:path";
import { PATHS } from "../../context/layout.js";
import { statOf } from "../../platform/files.js";
import { WARM_LOCK, WARM_REQUEST } from "./warm.js";

export const UNCHECKED = "These facts are not yet checked against the code: cmap is building its index.";

/** Whether there are reviews to check while the background process is still at the first index. */
export async function isCold(root: string): Promise<boolean> {
  const exists = (file: string): boolean => statOf(path.join(root, file)) !== undefined;
  if (!exists(PATHS.reviews) || ![WARM_REQUEST, WARM_LOCK].some(exists)) return false;
  return !(await import("../../evidence/index/load.js")).readIndex(root);
}
