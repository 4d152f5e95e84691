import { checkFile, checkLink, watchFile, watchScope, checkScope } from "./files.js";
import type { Mention } from "./mentions.js";
import type { Suspicion } from "./model.js";
import type { ReviewRecord, Watch } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";
import { checkScript, watchScript } from "./scripts.js";
import { checkSymbol, fingerprintAt, watchSymbol } from "./symbols.js";

/** The key under which one fact watches a word apart from the other facts. */
export function ownKey({ statement, word }: Mention): string {
  return `${statement.id} ${word}`;
}

function watchIn(record: ReviewRecord | undefined, mention: Mention): Watch | undefined {
  const { word, statement } = mention;
  const former = [statement.formerId, statement.leadInParagraph?.id].map(
    (id) => id && record?.names.get(`${id} ${word}`),
  );
  return (
    record?.names.get(ownKey(mention)) ??
    former.find((watch) => typeof watch === "object") ??
    record?.names.get(mention.word)
  );
}

/** What a mention means in the code as it is now. `all` are the mentions of its scope. */
export async function watchOf(
  repo: Repository,
  scope: Scope,
  mention: Mention,
  all: Mention[],
): Promise<Watch | undefined> {
  if (mention.kind === "link") return undefined;
  if (mention.kind === "script") return watchScript(repo, scope, mention);
  if (mention.kind === "scope") return watchScope(repo, mention.word);
  const looksLikePath = ({ word }: Mention): boolean => /[./\\]/.test(word);
  const file = watchFile(repo, scope, mention.word);
  if (file && looksLikePath(mention)) return file;
  const beside = all.filter((other) => other.statement === mention.statement && looksLikePath(other));
  const files = beside.flatMap(({ word }) => watchFile(repo, scope, word)?.file ?? []);
  return (await watchSymbol(repo, scope, mention.word, files, mention.overload)) ?? file;
}

/** Everything that a scope's text names, as it is now. */
export async function watchAll(repo: Repository, scope: Scope): Promise<Map<string, Watch>> {
  const names = new Map<string, Watch>();
  const mentions = await repo.mentions(scope);
  for (const mention of mentions) {
    const watch = await watchOf(repo, scope, mention, mentions);
    const shared = names.get(mention.word);
    if (watch && JSON.stringify(watch) !== JSON.stringify(shared))
      names.set(shared ? ownKey(mention) : mention.word, watch);
  }
  return names;
}

/** The words that name code and that the record lacks: typed by hand since the review. */
export async function unrecordedNames(repo: Repository, scope: Scope, record: ReviewRecord): Promise<string[]> {
  const words = new Set<string>();
  const mentions = await repo.mentions(scope);
  // Accepting a verify command records nothing, so only a review of the whole doc can have lacked one.
  const isDue = ({ statement }: Mention): boolean => statement.kind !== "verify" || !!record.files;
  for (const mention of mentions.filter(
    (one) => one.kind !== "script" && one.kind !== "scope" && isDue(one) && !watchIn(record, one),
  )) {
    const watch = await watchOf(repo, scope, mention, mentions);
    if (watch?.file) words.add(mention.word);
    // A declaration that only a newer method can see was not left out of the review by anyone.
    for (const site of watch?.symbols ?? [])
      if (await fingerprintAt(repo, site, record.files?.get(site.path))) words.add(mention.word);
  }
  return [...words];
}

export async function checkNames(repo: Repository, scope: Scope, record?: ReviewRecord): Promise<Suspicion[]> {
  const found: Suspicion[] = [];
  const mentions = await repo.mentions(scope);
  const filesBeside = ({ statement }: Mention): string[] =>
    mentions.flatMap((other) => (other.statement === statement && watchIn(record, other)?.file) || []);
  for (const mention of mentions) {
    const watch = watchIn(record, mention);
    if (mention.kind === "link") found.push(...checkLink(repo, scope, mention));
    else if (mention.kind === "script") found.push(...checkScript(repo, scope, mention, watch));
    else if (mention.kind === "scope") found.push(...checkScope(repo, scope, mention, watch));
    else if (watch?.symbols) found.push(...(await checkSymbol(repo, scope, mention, watch, filesBeside(mention))));
    else if (watch) found.push(...checkFile(repo, scope, mention, watch));
  }
  return found;
}
