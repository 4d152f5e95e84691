// A symbol is gone if the project declared it when the rule was written, and no code holds its name today.
import { usualRole } from "../../context/usual-roles.js";
import { renamedSymbol } from "../../drift/successors.js";
import { textAt, findChangePoint } from "../../evidence/file-history.js";
import { bareName } from "../../languages/bare-name.js";
import type { SymbolFingerprint } from "../../languages/fingerprint.js";
import { isCodePath } from "../../languages/registry.js";
import { productionFirst, USUAL_ROLES } from "../../languages/roles.js";
import { fingerprintsOf } from "../../languages/versions.js";
import { changedFiles, readBlobs } from "../../platform/git.js";
import { memoize } from "../../platform/memo.js";
import { unique } from "../../platform/order.js";
import type { Claim, Evidence, Gone, Verdict } from "./model.js";
import { MOST_MOVES } from "./past.js";
import { wholeWords, wordsIn } from "./spelled.js";

const BLOBS_AT_ONCE = 500;
/** One plain word, such as `Config` or `lint`, could be anyone's. */
const DISTINCT = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/;

/** The files that held each word at a revision. Only those that have changed since can have lost it. */
type Holders = (revision: string, word: string) => string[];

function holdersOf({ past, files }: Evidence, words: string[]): Holders {
  const pattern = wholeWords(words);
  const wordsByBlob = new Map<string, Set<string>>();
  const searched = memoize((revision: string): [path: string, blob: string][] => {
    const head = past.blobsAt("HEAD");
    const edited = new Set(revision === "HEAD" ? changedFiles(files.root) : []);
    const changed = [...past.blobsAt(revision)].filter(
      ([path, blob]) => isCodePath(path) && (head.get(path) !== blob || edited.has(path)),
    );
    const unread = unique(changed.map(([, blob]) => blob)).filter((blob) => !wordsByBlob.has(blob));
    for (let from = 0; from < unread.length; from += BLOBS_AT_ONCE) {
      const blobs = unread.slice(from, from + BLOBS_AT_ONCE);
      for (const [at, bytes] of readBlobs(files.root, blobs).entries())
        wordsByBlob.set(blobs[at] ?? "", wordsIn(bytes?.toString("latin1") ?? "", pattern));
    }
    return changed.filter(([, blob]) => wordsByBlob.get(blob)?.size);
  });
  return (revision, word) =>
    searched(revision).flatMap(([path, blob]) => (wordsByBlob.get(blob)?.has(word) ? path : []));
}

interface Home {
  path: string;
  declared: SymbolFingerprint;
}

async function homeAmong(root: string, revision: string, paths: string[], word: string): Promise<Home | undefined> {
  for (const path of productionFirst(USUAL_ROLES, paths)) {
    const role = usualRole(path);
    if (role === "example" || (role !== "source" && !DISTINCT.test(word))) continue;
    const [declared] = (await fingerprintsOf(path, textAt(root, revision, path) ?? "")).symbols(word);
    if (declared) return { path, declared };
  }
  return undefined;
}

/** The commit that took the word from its file, unless that only moved it to another. */
async function traced(evidence: Evidence, word: string, home: Home, moves = 0): Promise<Gone> {
  const { files, past } = evidence;
  const pattern = wholeWords([word]);
  const point =
    (await findChangePoint(files.root, home.path, (text) => wordsIn(text ?? "", pattern).size === 0)) ??
    (files.exists(home.path) ? undefined : past.removalOf(home.path));
  if (point?.commit && moves < MOST_MOVES) {
    const changed = past
      .changesIn(point.commit)
      .flatMap(({ to }) => (to && to !== home.path && isCodePath(to) ? to : []));
    const texts = readBlobs(
      files.root,
      changed.map((path) => `${point.commit}:./${path}`),
    );
    const holders = changed.filter((_, at) => texts[at]?.includes(word));
    const next = await homeAmong(files.root, point.commit, holders, word);
    if (next) return traced(evidence, word, next, moves + 1);
  }
  const loss = { kind: "symbol", word, ...home.declared } as const;
  const now = point && (await renamedSymbol(files, home.path, loss, { before: point.before, recorded: new Map() }));
  return { was: home.path, point, now: now && bareName(now.symbol), source: now && { path: now.path, line: now.line } };
}

/** `words` are all that will be asked about, so that each old file is searched once. */
export function symbolJudge(evidence: Evidence, words: string[]): (claim: Claim) => Promise<Verdict> {
  const { spelled, today, past, files } = evidence;
  // A module or a component may be known by its file's name alone.
  const missing = words.filter((word) => !spelled.has(word) && today.endingIn(word).length === 0);
  const holders = holdersOf(evidence, missing);
  const homeOf = memoize((word: string) =>
    memoize((revision: string) => homeAmong(files.root, revision, holders(revision, word), word)),
  );
  const known = new Map<string, Gone>();
  return async (claim) => {
    const { word } = claim;
    if (!missing.includes(word)) return "holds";
    for (const revision of past.revisionsFor(claim)) {
      const home = await homeOf(word)(revision);
      if (!home) continue;
      const gone = known.get(word) ?? (await traced(evidence, word, home));
      known.set(word, gone);
      return gone;
    }
    return DISTINCT.test(word) ? "unknown" : "foreign";
  };
}
