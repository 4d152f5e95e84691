import { linkTargets } from "../../drift/files.js";
import { relinked } from "../../drift/repairs.js";
import { unique } from "../../platform/order.js";
import { lostIn } from "./lost.js";
import type { Claim, Evidence, Verdict } from "./model.js";

export async function judgeLink(evidence: Evidence, claim: Claim): Promise<Verdict> {
  const { files, today, past } = evidence;
  const { word, folder } = claim;
  const targets = unique([...linkTargets(claim.path, word), ...linkTargets(`${folder}/-`, word.replace(/^\//, ""))]);
  if (targets.some((target) => today.has(target) || files.exists(target))) return "holds";
  if (targets.length === 0 || targets.some((target) => files.isIgnored(target) || files.isInSubmodule(target)))
    return "foreign";
  const was = targets.find((target) => past.removalOf(target));
  // One that never led anywhere may be a sample, a page of a site, or meant for where the file is copied to.
  if (was === undefined) return "unknown";
  const gone = await lostIn(evidence)(was);
  return { ...gone, now: gone.now && relinked(claim.path, word, was, gone.now) };
}
