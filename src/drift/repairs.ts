// The edit that would make a broken fact true again, where one is known.
import path from "node:path";
import { fixedPart } from "../graph/ownership.js";
import type { Change } from "../inbox/change.js";
import { normalisePath, parentOf } from "../platform/paths.js";
import { linkTargets } from "./files.js";
import type { CodePlace, Loss, Suspicion } from "./model.js";
import type { Repository } from "./repository.js";
import { manifestAt } from "./scripts.js";
import { movedPath, renamedSymbol, type Earlier } from "./successors.js";

export interface Repair {
  change: Change;
  /** What the doc should say now. */
  to: string;
  source?: CodePlace;
}

function replacing(repo: Repository, { scope, line }: Suspicion, from: string, to: string): Repair | undefined {
  const lineText = repo.draft.read(scope.path)?.split("\n")[line - 1];
  if (from === to || !lineText?.includes(from)) return undefined;
  return { to, change: { kind: "replace-text", module: scope.module?.id, doc: scope.path, line, lineText, from, to } };
}

/** The word with as many of the new name's parts as it had of the old. */
function respelled(word: string, symbol: string): string {
  const parts = symbol.split(".");
  const pieces = word.split(/(\.|::|(?<=[^.])#)/);
  for (let at = pieces.length - 1; at >= 0 && parts.length > 0; at -= 2) {
    // A receiver such as the `c` of `c.json` is no part of the symbol's name.
    if (at < pieces.length - 1 && /^[a-z]/.test(pieces[at] ?? "") && /^[A-Z]/.test(parts.at(-1) ?? "")) break;
    pieces[at] = parts.pop() ?? "";
  }
  return pieces.join("");
}

export function relinked(doc: string, url: string, was: string, now: string): string {
  const fromDoc = !url.startsWith("/") && linkTargets(doc, url)[0] === was;
  const target = fromDoc ? path.posix.relative(parentOf(doc), now) : `${url.startsWith("/") ? "/" : ""}${now}`;
  return target.replace(/[ ()%]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

async function repairPath(
  repo: Repository,
  found: Suspicion,
  loss: Loss,
  earlier: Earlier,
): Promise<Repair | undefined> {
  const { scope, source } = found;
  const was = loss.kind === "path" ? fixedPart(source.path) : source.path;
  const now = repo.exists(was) ? undefined : await movedPath(repo, was, earlier);
  if (now === undefined) return undefined;
  if (loss.kind === "link") return replacing(repo, found, loss.word, relinked(scope.path, loss.word, was, now));
  if (loss.kind === "scope") {
    const change = { kind: "move-scope", module: scope.module?.id, path: was, replacement: now } as const;
    return { to: now + loss.word.slice(was.length), change };
  }
  if (loss.kind === "path" && scope.module) {
    const to = now + loss.word.slice(was.length);
    return { to, change: { kind: "replace-path", module: scope.module.id, path: loss.word, replacement: to } };
  }
  const isShort = !loss.word.includes("/") && normalisePath(loss.word) !== was;
  const to = isShort ? path.posix.basename(now) : now + (loss.word.endsWith("/") ? "/" : "");
  return replacing(repo, found, loss.word, to);
}

export async function repairFor(repo: Repository, found: Suspicion, earlier: Earlier): Promise<Repair | undefined> {
  const { loss, source } = found;
  if (!loss) return undefined;
  if (loss.kind === "script") {
    const { scripts } = manifestAt(repo, source.path);
    const [name, another] = Object.keys(scripts).filter((key) => scripts[key] === loss.command);
    if (name === undefined || another) return undefined;
    const lineText = repo.draft.read(found.scope.path)?.split("\n")[found.line - 1] ?? "";
    // The script's name alone is often also a word of the line, and `npm test` needs `run` under another name.
    const lead = ["run", "run-script", "pnpm", "yarn", "npm"].find((word) =>
      lineText.includes(`${word} ${loss.script}`),
    );
    const to = `${lead}${lead?.startsWith("run") ? "" : " run"} ${name}`;
    return lead ? replacing(repo, found, `${lead} ${loss.script}`, to) : undefined;
  }
  if (loss.kind !== "symbol") return repairPath(repo, found, loss, earlier);
  const now = await renamedSymbol(repo, source.path, loss, earlier);
  const repair = now && replacing(repo, found, loss.word, respelled(loss.word, now.symbol));
  return repair && { ...repair, source: { path: now.path, line: now.line } };
}
