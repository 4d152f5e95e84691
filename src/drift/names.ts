import { uniqueBy } from "../platform/order.js";
import { docName } from "./doc-names.js";
import { checkFile, checkLink, watchFile, watchScope, checkScope } from "./files.js";
import { checkHolders, isOwnProperty, watchHolders } from "./holders.js";
import type { Mention } from "./mentions.js";
import type { Suspicion, DocName } from "./model.js";
import type { ReviewRecord, Watch } from "./records.js";
import { type Repository, isSearchable } from "./repository.js";
import type { Scope, Statement } from "./scopes.js";
import { checkScript, watchScript } from "./scripts.js";
import { checkSymbol, fingerprintAt, watchSymbol } from "./symbols.js";

/** The key under which one fact watches a word apart from the other facts. */
export function ownKey({ statement, word }: { statement: Pick<Statement, "id">; word: string }): string {
  return `${statement.id} ${word}`;
}

export function watchIn(record: ReviewRecord | undefined, mention: Mention): Watch | undefined {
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

const looksLikePath = ({ word }: Mention): boolean => /[./\\]/.test(word);

/** The files that the same statement names. */
function filesNamed(repo: Repository, scope: Scope, { statement }: Mention, all: Mention[]): string[] {
  const beside = all.filter((other) => other.statement === statement && looksLikePath(other));
  return beside.flatMap(({ word }) => watchFile(repo, scope, word)?.file ?? []);
}

/** The file or declaration that a word names. */
async function declaredBy(
  repo: Repository,
  scope: Scope,
  mention: Mention & { overload?: string },
  all: Mention[],
): Promise<Watch | undefined> {
  const file = watchFile(repo, scope, mention.word);
  if (file && looksLikePath(mention)) {
    const isFar = /^\w+\.\w+$/.test(mention.word) && !scope.modules.includes(repo.ownerOf(file.file ?? "") ?? "");
    return isFar && (await isOwnProperty(repo, scope, mention.word)) ? undefined : file;
  }
  return (
    (await watchSymbol(repo, scope, mention.word, filesNamed(repo, scope, mention, all), mention.overload)) ?? file
  );
}

/** What a mention means in the code as it is now. `all` are the mentions of its scope. */
async function watchOf(repo: Repository, scope: Scope, mention: Mention, all: Mention[]): Promise<Watch | undefined> {
  if (mention.kind === "link") return undefined;
  if (mention.kind === "script") return watchScript(repo, scope, mention);
  if (mention.kind === "scope") return watchScope(repo, mention.word);
  const declared = await declaredBy(repo, scope, mention, all);
  if (declared || mention.statement.kind === "verify") return declared;
  return watchHolders(repo, scope, mention.word, filesNamed(repo, scope, mention, all).filter(isSearchable));
}

/** Everything that a scope's text names, as it is now: for a record, and for a person to read. */
export async function watchAll(
  repo: Repository,
  scope: Scope,
): Promise<{ names: Map<string, Watch>; listed: DocName[] }> {
  const names = new Map<string, Watch>();
  const listed: DocName[] = [];
  const mentions = await repo.mentions(scope);
  for (const mention of mentions) {
    const watch = await watchOf(repo, scope, mention, mentions);
    const shared = names.get(mention.word);
    if (watch && JSON.stringify(watch) !== JSON.stringify(shared))
      names.set(shared ? ownKey(mention) : mention.word, watch);
    listed.push(...(await docName(repo, scope, mention, watch ?? shared)));
  }
  return { names, listed };
}

/** Records the chosen mentions as they are now, and leaves the others as they were. */
export async function watchSome(
  repo: Repository,
  scope: Scope,
  { names }: ReviewRecord,
  isChosen: (mention: Mention) => boolean,
): Promise<DocName[]> {
  const listed: DocName[] = [];
  const mentions = await repo.mentions(scope);
  for (const mention of mentions.filter((one) => one.kind !== "link" && isChosen(one))) {
    const watch = await watchOf(repo, scope, mention, mentions);
    listed.push(...(await docName(repo, scope, mention, watch)));
    // Nobody has looked again at the other facts that use the word, so what they rest on must stay.
    if (watch ?? watchIn({ names }, mention)) names.set(ownKey(mention), watch ?? {});
  }
  return listed;
}

/** The words that name code and that the record lacks: typed by hand since the review, or unknown to an older cmap. */
export async function unrecordedNames(repo: Repository, scope: Scope, record: ReviewRecord): Promise<string[]> {
  const words = new Set<string>();
  const mentions = await repo.mentions(scope);
  // Accepting a verify command records nothing, so only a review of the whole doc can have lacked one.
  const isDue = ({ statement }: Mention): boolean => statement.kind !== "verify" || !!record.files;
  for (const mention of mentions.filter((one) => one.kind === "name" && isDue(one) && !watchIn(record, one))) {
    const watch = await watchOf(repo, scope, mention, mentions);
    if (watch?.file ?? (watch?.holders && !watch.symbols)) words.add(mention.word);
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
    else if (watch?.symbols ?? watch?.holders) {
      const declared = await checkSymbol(repo, scope, mention, watch, filesBeside(mention));
      found.push(...(declared.length > 0 ? declared : await checkHolders(repo, scope, mention, watch)));
    } else if (watch?.file) found.push(...checkFile(repo, scope, mention, watch));
  }
  // A fact may have a name in its text and in its scope. Only what is lost must be mended on each line.
  return uniqueBy(found, ({ statement, reason, loss, line }) => `${statement.id} ${reason} ${loss && line}`);
}
