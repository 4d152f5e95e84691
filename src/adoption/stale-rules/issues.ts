// How a lost name is put to the reader.
import { git } from "../../platform/git.js";
import { someOf } from "../../platform/lists.js";
import { memoize } from "../../platform/memo.js";
import { groupBy } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { redact } from "../../platform/redact.js";
import { clip, oneLine } from "../../platform/text.js";
import type { Issue } from "../../verify/verify.js";
import type { Claim, Gone } from "./model.js";
import { tailOf } from "./paths.js";

export interface RuleIssue extends Issue {
  /** What the rule file says. */
  word?: string;
  /** What it should say, where that is known. */
  now?: string;
  /** Each line of the file that says it. */
  lines?: number[];
}

export type Loss = Claim & Gone;

const KINDS: Record<Claim["kind"], { code: string; reason: (word: string) => string }> = {
  path: { code: "file-gone", reason: (word) => `\`${word}\` is gone` },
  scope: { code: "scope-gone", reason: (word) => `\`${word}\`, which these rules apply to, is gone` },
  link: { code: "link-gone", reason: (word) => `The linked \`${word}\` is gone` },
  symbol: { code: "symbol-gone", reason: (word) => `\`${word}\` is gone` },
  script: { code: "script-gone", reason: (word) => `The package script \`${word}\` is gone` },
  make: { code: "script-gone", reason: (word) => `The make target \`${word}\` is gone` },
  just: { code: "script-gone", reason: (word) => `The just recipe \`${word}\` is gone` },
};

function placeOf({ kind, word, was }: Loss): string {
  if (kind === "link" || kind === "scope" || tailOf(word).startsWith(was)) return "";
  return kind === "path" ? ` (it was ${was})` : ` from ${was}`;
}

function fixOf({ kind, now, source }: Loss): string {
  if (now) return `It is now \`${now}\`${source && kind === "symbol" ? ` (${source.path}:${source.line})` : ""}.`;
  return source ? `It is now in ${source.path}.` : "Correct the line, or delete it.";
}

/** One finding for each thing that a file names, however often; in a drawing, a lost folder speaks for what it held. */
export function issuesFor(root: string, losses: Loss[]): RuleIssue[] {
  const describe = memoize((commit: string): string => {
    const about = git(root, ["log", "-1", "--no-show-signature", '--format=%as, "%s', commit]) ?? "";
    return `${commit.slice(0, 7)} (${clip(redact(oneLine(about)), 84)}")`;
  });
  const isCovered = (loss: Loss): boolean =>
    losses.some(
      ({ isDrawn, path, was }) => isDrawn && path === loss.path && was !== loss.was && isWithin(loss.was, was),
    );
  const own = losses.filter((loss) => !loss.isDrawn || !isCovered(loss));
  const keyOf = ({ path, kind, word, was }: Loss): string =>
    [path, was, kind === "path" || kind === "link" ? "" : word].join("\n");
  return [...groupBy(own, keyOf).values()].map((same) => {
    const [loss] = same;
    const { kind, word, path, line, was, point, now, source } = loss;
    const lines = [...new Set(same.map((one) => one.line))];
    const reason = KINDS[kind].reason(word);
    const since = point?.commit ? ` since ${describe(point.commit)}` : point ? ", by an uncommitted change" : "";
    const others = lines.slice(1).map(String);
    const also = others.length > 0 ? ` Also on line${others.length > 1 ? "s" : ""} ${someOf(others)}.` : "";
    return {
      level: "error",
      grade: "broken",
      code: KINDS[kind].code,
      message: `${reason}${placeOf(loss)}${since}.${also}`,
      path,
      line,
      fix: fixOf(loss),
      reason,
      commit: point?.commit,
      source: source ?? { path: was },
      word,
      now,
      lines,
    };
  });
}
