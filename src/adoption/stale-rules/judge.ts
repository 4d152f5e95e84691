// Gathers the evidence once, and hands each claim to the check of its kind.
import { unique } from "../../platform/order.js";
import { judgeLink } from "./links.js";
import type { Claim, Verdict } from "./model.js";
import type { Past } from "./past.js";
import { isPathThere, judgePath, tailOf } from "./paths.js";
import type { ProjectFiles } from "./project-files.js";
import { spelledIn } from "./spelled.js";
import { symbolJudge } from "./symbols.js";
import { judgeTask } from "./tasks.js";

export async function judgeAll(files: ProjectFiles, past: Past, claims: Claim[]): Promise<Map<Claim, Verdict>> {
  const { today } = files;
  const symbols = unique(claims.flatMap(({ kind, word }) => (kind === "symbol" ? word : [])));
  const absent = claims.filter((claim) => claim.kind === "path" && !isPathThere({ files, today }, claim));
  const spelled = spelledIn(files, unique([...symbols, ...absent.map(({ word }) => tailOf(word))]));
  const evidence = { files, today, past, spelled };
  const judgeSymbol = symbolJudge(evidence, symbols);
  const judge = (claim: Claim): Promise<Verdict> | Verdict => {
    const { kind } = claim;
    if (kind === "path" || kind === "scope") return judgePath(evidence, claim);
    if (kind === "link") return judgeLink(evidence, claim);
    if (files.isSparse) return "foreign";
    return kind === "symbol" ? judgeSymbol(claim) : judgeTask(evidence, claim, kind);
  };
  const verdicts = new Map<Claim, Verdict>();
  for (const claim of claims) verdicts.set(claim, await judge(claim));
  return verdicts;
}
