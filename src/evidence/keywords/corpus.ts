// What each module's files and commits say, counted for the drafting of keywords and aliases.
import { buildOwnership, type Territory } from "../../graph/ownership.js";
import { isCodePath } from "../../languages/registry.js";
import { USUAL_ROLES, type Roles } from "../../languages/roles.js";
import { stampOf } from "../../platform/files.js";
import { readHead } from "../../platform/git.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { memoize, Slots } from "../../platform/memo.js";
import { addTo, groupBy, unique } from "../../platform/order.js";
import { isFunctionWord, tokensOf, type Token } from "../../platform/terms.js";
import { workByFile, weighCommits, type WeightedCommit } from "../history-weights.js";
import { parseSubject, readHistory, type Commit } from "../history.js";
import { titleOf } from "../locate/names.js";
import { scanFile } from "../locate/scan.js";

/** One term in one module. The last four are means over its files, in which busy and large files count more. */
export interface Use {
  /** The weight of the module's commits whose subjects have it. */
  commits: number;
  /** Times in the text. */
  count: number;
  density: number;
  symbols: number;
  names: number;
  comments: number;
  /** How often it is spelled each way. */
  spellings: Map<string, number>;
  /** Only ever a whole identifier. */
  compound: boolean;
}

export interface Profile {
  id: string;
  files: string[];
  uses: Map<string, Use>;
  /** The weight of all its commits. */
  commits: number;
  /** The percentage of recent work that changed it. */
  activity: number;
}

export interface PastTask {
  commit: Commit;
  scope?: string;
  terms: string[];
  modules: string[];
}

export interface Corpus {
  profiles: Profile[];
  /** Newest first. */
  tasks: PastTask[];
  /** By term, the weight of the commits and the number of the files that have it. */
  inCommits: Map<string, number>;
  inFiles: Map<string, number>;
  commits: number;
  files: number;
}

// Half-lives, in commits.
const WORDS_FADE = 1000;
const ACTIVITY_FADES = 400;
const COMMENT = /(?:^|[ \t])(?:\/\/|#|\/?\*+) .*|"""[^]*?"""/gm;
const MOST_PROSE_FILES = 60;

function countTokens(text: string): Map<Token, number> {
  const counts = new Map<Token, number>();
  for (const token of tokensOf(text)) addTo(counts, token, 1);
  return counts;
}

/** Counts a text's terms against the module's uses. `say` is how far its spellings are to be trusted. */
function countTerms({ uses }: Profile, text: string, say: number): Map<Use, { term: string; count: number }> {
  const found = new Map<Use, { term: string; count: number }>();
  for (const [{ word, term, compound }, count] of countTokens(text)) {
    if (term.length < 2 && /\w/.test(term)) continue;
    if (isFunctionWord(term)) continue;
    const use = uses.get(term) ?? {
      commits: 0,
      count: 0,
      density: 0,
      symbols: 0,
      names: 0,
      comments: 0,
      spellings: new Map<string, number>(),
      compound,
    };
    uses.set(term, use);
    use.compound &&= compound;
    addTo(use.spellings, word, say * count);
    found.set(use, { term, count: count + (found.get(use)?.count ?? 0) });
  }
  return found;
}

/** The product's source where there is any; else other code, such as tests; else whatever there is. */
function mostTellingFiles(files: string[], { isProduct }: Roles): string[] {
  const code = files.filter(isCodePath);
  const product = code.filter(isProduct);
  return product.length > 0 ? product : code.length > 0 ? code : files;
}

function addHistory(
  corpus: Corpus,
  roles: Roles,
  work: WeightedCommit[],
  ownerOf: (file: string) => Profile | undefined,
): void {
  let recent = 0;
  for (const { commit, share, age } of work) {
    const owners = mostTellingFiles(commit.files, roles).flatMap((file) => ownerOf(file) ?? []);
    if (owners.length === 0) continue;
    const { scope, text } = parseSubject(commit.subject);
    // A fix's tests and docs follow its source, so a commit without source says little of where work is.
    const weight = share * owners.length ** 0.3 * (commit.files.some(roles.isProduct) ? 1 : 0.3);
    const lasting = weight * 0.5 ** (age / WORDS_FADE);
    const terms = new Set<string>();
    for (const [profile, files] of groupBy(owners, (owner) => owner)) {
      const part = lasting * Math.sqrt(files.length / owners.length);
      profile.commits += part;
      profile.activity += weight * 0.5 ** (age / ACTIVITY_FADES);
      for (const [use, { term }] of countTerms(profile, `${scope ?? ""} ${text}`, 5)) {
        use.commits += part;
        terms.add(term);
      }
    }
    for (const term of terms) addTo(corpus.inCommits, term, lasting);
    corpus.commits += lasting;
    recent += weight * 0.5 ** (age / ACTIVITY_FADES);
    corpus.tasks.push({ commit, scope, terms: [...terms], modules: unique(owners.map((owner) => owner.id)) });
  }
  for (const profile of corpus.profiles) profile.activity *= recent && 100 / recent;
}

function addFiles(corpus: Corpus, root: string, work: WeightedCommit[]): void {
  const recentWork = workByFile(work, ACTIVITY_FADES);
  const read = corpus.profiles.flatMap((profile) =>
    profile.files.map((path) => {
      const { text = "", symbols } = scanFile(root, path);
      const comments = isCodePath(path) ? (text.match(COMMENT)?.join(" ") ?? "") : "";
      const terms = countTerms(profile, text, 1);
      return {
        profile,
        path,
        symbols,
        comments,
        terms,
        length: [...terms.values()].reduce((sum, { count }) => sum + count, 0),
      };
    }),
  );
  corpus.files = read.length;
  const meanLength = read.reduce((sum, file) => sum + file.length, 1) / read.length;
  const importanceOf = (file: { path: string; length: number }): number =>
    (recentWork.get(file.path) ?? 0) + 0.3 * Math.sqrt((file.length + 20) / meanLength);
  for (const [profile, files] of groupBy(read, (file) => file.profile)) {
    const total = files.reduce((sum, file) => sum + importanceOf(file), 0);
    for (const file of files) {
      const weight = importanceOf(file) / total;
      const bulk = 0.4 + (0.6 * file.length) / meanLength;
      for (const [use, { term, count }] of file.terms) {
        use.count += count;
        use.density += (weight * count) / (file.length + 100);
        addTo(corpus.inFiles, term, 1);
      }
      for (const [use, { count }] of countTerms(profile, file.symbols.join(" "), 1))
        use.symbols += (weight * count) / (count + bulk);
      for (const [use, { count }] of countTerms(profile, file.comments, 1))
        use.comments += (weight * count) / (count + 2 * bulk);
      for (const use of countTerms(profile, titleOf(file.path), 5).keys()) use.names += weight;
    }
  }
}

function build(root: string, modules: readonly Territory[], paths: string[], roles: Roles): Corpus {
  const ownerOf = memoize(buildOwnership(modules).ownerOf);
  const owned = groupBy(paths, ownerOf);
  const profiles = modules.map(({ id }): Profile => {
    const files = mostTellingFiles(owned.get(id) ?? [], roles);
    return {
      id,
      files: files.some(isCodePath) ? files : files.slice(0, MOST_PROSE_FILES),
      uses: new Map(),
      commits: 0,
      activity: 0,
    };
  });
  const byId = new Map(profiles.map((profile) => [profile.id, profile]));
  const corpus: Corpus = { profiles, tasks: [], inCommits: new Map(), inFiles: new Map(), commits: 0, files: 0 };
  const work = weighCommits(readHistory(root).commits, roles);
  addHistory(corpus, roles, work, (file) => byId.get(ownerOf(file) ?? ""));
  addFiles(corpus, root, work);
  return corpus;
}

/** Keywords and aliases are drafted one after the other, from one reading. */
const corpora = new Slots<{ key: string; corpus: WeakRef<Corpus> }>();

export function readCorpus(root: string, modules: readonly Territory[], roles = USUAL_ROLES): Corpus {
  const files = listProjectFiles(root);
  const territories = modules.map(({ id, paths, exclude }) => [id, paths, exclude]);
  const key = JSON.stringify([
    roles.key,
    readHead(root),
    territories,
    files.map(({ path, stat }) => path + stampOf(stat)),
  ]);
  const known = corpora.get(root);
  const paths = files.map((file) => file.path);
  const corpus = (known?.key === key && known.corpus.deref()) || build(root, modules, paths, roles);
  corpora.set(root, { key, corpus: new WeakRef(corpus) });
  return corpus;
}
