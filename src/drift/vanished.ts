// Names that no record watches. One that the code had when its line was committed, and has lost, puts the fact in doubt.
// One that was gone already is what the fact means to speak of.
import { textAt } from "../evidence/file-history.js";
import { filesAt, filesWith, lineOrigins } from "../evidence/line-history.js";
import { bareName } from "../languages/bare-name.js";
import { coreOf, hasWord } from "../languages/holdings.js";
import { isCodePath } from "../languages/registry.js";
import { fingerprintsOf } from "../languages/versions.js";
import { readCache, writeCache } from "../platform/cache.js";
import { commitsOf, isPartialClone } from "../platform/git.js";
import { memoize } from "../platform/memo.js";
import { unique } from "../platform/order.js";
import { isLeftOut, pathsEndingIn } from "./files.js";
import { heldText, holdersAmong, isDistinctive, meaningful } from "./held-words.js";
import { fits, mayHide, sitesOf } from "./meanings.js";
import type { Mention } from "./mentions.js";
import type { CodePlace, Suspicion } from "./model.js";
import { watchIn } from "./names.js";
import type { ReviewRecord } from "./records.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scopes.js";
import { scriptCalls } from "./script-calls.js";

const CACHE = "drift-past-names";
const MOST_FILES_READ = 12;

/** Where a name was. A file or folder has no line. */
interface Place extends CodePlace {
  declared?: { symbol: string; print: string };
}

type Past = Place | null;

async function placeIn(path: string, word: string, text = ""): Promise<Place | undefined> {
  if (!text.includes(coreOf(word))) return undefined;
  const outline = await fingerprintsOf(path, text);
  const declared = outline.symbols(bareName(word)).find(({ symbol }) => fits(word, { path, symbol }));
  const { line } = declared ?? meaningful(word, outline.holdings(word))[0] ?? {};
  return line === undefined
    ? undefined
    : { path, line, declared: declared && { symbol: declared.symbol, print: declared.print } };
}

function suspicionOf(scope: Scope, { word, line, statement }: Mention, { declared, ...source }: Place): Suspicion {
  const isFile = source.line === undefined;
  return {
    grade: "changed",
    code: "name-gone",
    scope,
    statement,
    line,
    reason: `\`${word}\` is gone`,
    message: `\`${word}\` was there when this line was committed, and is gone`,
    source,
    shownBy: async (text) =>
      isFile ? text === undefined : !(await placeIn(source.path, heldText(word) ?? word, text)),
    loss: isFile ? { kind: "file", word } : declared && { kind: "symbol", word, ...declared },
  };
}

/** One search through the history of the docs. What a commit held never changes, so it is cached. */
export class VanishedNames {
  private readonly known: Map<string, Past>;
  private hasLearnt = false;
  private isPartial?: boolean;
  private readonly originsOf = memoize((doc: string) => {
    this.isPartial ??= isPartialClone(this.repo.root);
    return this.isPartial ? undefined : lineOrigins(this.repo.root, doc);
  });
  private readonly pathsAt = memoize((commit: string) => filesAt(this.repo.root, commit) ?? []);

  constructor(private readonly repo: Repository) {
    this.known = new Map(readCache<[string, Past][]>(repo.root, CACHE));
  }

  async check(scope: Scope, record?: ReviewRecord): Promise<{ mention: Mention; suspicion: Suspicion }[]> {
    const found = [];
    for (const mention of await this.repo.mentions(scope)) {
      const { word, line, statement } = mention;
      if (mention.kind !== "name" || statement.kind === "verify" || watchIn(record, mention)) continue;
      // A command is checked by its script.
      if (scriptCalls(word).length > 0 || (await this.isPlainlyThere(scope, word))) continue;
      const origin = this.originsOf(scope.path)?.get(line);
      const place = origin && (await this.pastOf(scope, word, origin.commit));
      if (!place || (await this.remains(word, place))) continue;
      // The name may come back in any file.
      this.repo.consultAll();
      const isReviewed = origin.time <= Date.parse(record?.reviewedAt ?? "");
      if (!isReviewed || (await this.wasThereAtReview(scope, word)))
        found.push({ mention, suspicion: suspicionOf(scope, mention, place) });
    }
    return found;
  }

  save(): void {
    if (this.hasLearnt) writeCache(this.repo.root, CACHE, [...this.known]);
  }

  /** The quick answer, which spares most words any call of git. It builds no index, since `why` waits for it. */
  private async isPlainlyThere(scope: Scope, word: string): Promise<boolean> {
    const { repo } = this;
    const [file] = pathsEndingIn(repo, word);
    if (file !== undefined) return repo.exists(file);
    if (!/^[\p{L}\p{N}_$]+$/u.test(word)) return false;
    let read = 0;
    for (const path of [...scope.modules.flatMap((id) => repo.codeOf(id)), ...repo.searchable()]) {
      if (!hasWord(repo.textOf(path), word) || !isCodePath(path) || !repo.speaksFor(path)) continue;
      repo.consulted.add(path);
      if ((await repo.fingerprints.holdings(path, word)).some(({ form }) => form === "name")) return true;
      if (++read >= MOST_FILES_READ) break;
    }
    return false;
  }

  /** A person who reviewed the doc without the name has judged its loss already. */
  private async wasThereAtReview(scope: Scope, word: string): Promise<boolean> {
    const [commit] = commitsOf(this.repo.root, scope.record, 1);
    return commit !== undefined && !!(await this.pastOf(scope, word, commit));
  }

  private async pastOf(scope: Scope, word: string, commit: string): Promise<Past> {
    // An ordinary word is sought only in the scope's own modules.
    const key = `${commit} ${scope.modules.join()} ${word}`;
    if (!this.known.has(key)) {
      this.known.set(key, await this.search(scope, word, commit));
      this.hasLearnt = true;
    }
    return this.known.get(key) ?? null;
  }

  private async search(scope: Scope, typed: string, commit: string): Promise<Past> {
    const { repo } = this;
    const [file] = /^[^/].*[./]/.test(typed) ? pathsEndingIn({ paths: () => this.pathsAt(commit) }, typed) : [];
    if (file) return { path: file };
    const word = heldText(typed);
    if (word === undefined) return null;
    const isOwn = (path: string): boolean => scope.modules.includes(repo.ownerOf(path) ?? "");
    const paths = filesWith(repo.root, commit, [coreOf(word)]).filter(
      (path) => repo.speaksFor(path) && (isOwn(path) || isDistinctive(word) || scope.modules.length === 0),
    );
    for (const path of unique([...paths.filter(isOwn), ...paths]).slice(0, MOST_FILES_READ)) {
      const place = await placeIn(path, word, textAt(repo.root, commit, path));
      if (place) return place;
    }
    return null;
  }

  private async remains(typed: string, { path, line }: CodePlace): Promise<boolean> {
    const { repo } = this;
    if (line === undefined) return repo.exists(path) || isLeftOut(repo, path);
    const word = heldText(typed) ?? typed;
    if ((await holdersAmong(repo, unique([path, ...repo.searchable()]), word, 1)).length > 0) return true;
    if (repo.exists(path) ? await mayHide(repo, path, coreOf(word)) : isLeftOut(repo, path)) return true;
    const site = (await sitesOf(repo, bareName(word))).find((one) => fits(word, one));
    if (site) repo.consulted.add(site.path);
    return !!site;
  }
}
