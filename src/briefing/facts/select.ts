// The one selector: which facts bear on some files or a task, and in what order.
import type { Doubt } from "../../drift/model.js";
import { uniqueBy } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { homeIn, PROJECT, PROJECT_DECISIONS, type FactIndex } from "./fact-index.js";
import type { ListedFact } from "./model.js";
import { matchFile, matchSymbols, type FileAtHand, type Move } from "./match-places.js";
import { matchWords, type WordMatch } from "./match-words.js";

/** Why a fact is shown, the strongest reason first. `nearby`: it is scoped to some file of a module at hand. */
const RANK = { scoped: 0, named: 1, words: 2, module: 3, project: 4, nearby: 5 };
export type Relevance = keyof typeof RANK;

/** Whether the reader has a file before them that says a fact. */
export interface IsLoaded {
  /** The file that the fact was imported from. */
  fromSource(source: string, text: () => string): boolean;
  /** Absent where no fact is exported for this reader. */
  asExport?: (fact: ListedFact) => boolean;
}

/** What the reader is working on. */
export interface Focus {
  files?: FileAtHand[];
  moves?: Move[];
  task?: string;
  /** Those whose general facts apply, the likeliest first. */
  modules?: string[];
  /** Other memories' modules that those depend on. Their constraints apply too. */
  across?: string[];
  /** Where the work is, so that the general facts of a nested memory there apply. */
  places?: string[];
  /** Whether to take in the general constraints and traps of the project, and a few of its decisions. */
  projectFacts?: boolean;
  projectDecisions?: boolean;
  /** For a reader whose files are unknown: also the facts that are scoped within `modules`. */
  nearby?: boolean;
  isLoaded?: IsLoaded;
}

/** Shared, since a busy file selects thousands of facts. */
const NO_DOUBTS: Doubt[] = [];

export class Selected {
  /** The files at hand that it is tied to. */
  readonly files: string[] = [];
  doubts: Doubt[] = NO_DOUBTS;

  constructor(
    private readonly index: FactIndex,
    readonly at: number,
    public relevance: Relevance,
    public score: number,
    /** The module at hand that it came with. */
    readonly module?: string,
  ) {}

  get fact(): ListedFact {
    return this.index.fact(this.at);
  }

  /** Whether it is here for this very file or task, and not for all work in its module or project. */
  get isSpecific(): boolean {
    return RANK[this.relevance] <= RANK.words;
  }

  /** Differs once the fact is corrected, scoped anew or put in doubt. */
  get key(): string {
    return this.index.digest(this.at) + (this.doubts[0]?.grade ?? "");
  }
}

/**
 * A guessed file's first facts stand for it, and each further one counts for much less, since another file may be the
 * right one. Below this share, a fact must also fit the task's words.
 */
const LEAST_SHARE = 0.02;
/** From outside the modules at hand, a reader gets no more than this for their words alone. */
const MOST_BY_WORDS = 8;
const MOST_PROJECT_DECISIONS = 3;

function isBefore(a: Pick<Selected, "relevance" | "score">, b: Pick<Selected, "relevance" | "score">): number {
  return RANK[a.relevance] - RANK[b.relevance] || b.score - a.score;
}

/** A fact is said once, however many folders link its memory. A copy that is scoped to other files at hand stays. */
function withoutCopies(index: FactIndex, facts: Selected[]): Selected[] {
  if (Object.keys(index.header.copies).length === 0) return facts;
  const said = new Set<number>();
  return facts.filter(({ at, relevance, files }) => {
    const isNew = !said.has(index.original(at));
    said.add(index.original(at));
    return isNew || (relevance === "scoped" && files.length > 0);
  });
}

/** The facts that bear on the focus, best first. */
export function selectFacts(index: FactIndex, focus: Focus): Selected[] {
  const { files = [], task = "", modules = [] } = focus;
  if (index.header.size === 0) return [];
  const words = task ? matchWords(index, task) : new Map<number, WordMatch>();
  const fitOf = (at: number): number => words.get(at)?.score ?? 0;
  const chosen = new Map<number, Selected>();
  function offer(at: number, relevance: Relevance, score: number, module?: string): Selected {
    const known = chosen.get(at);
    if (known) return isBefore({ relevance, score }, known) < 0 ? Object.assign(known, { relevance, score }) : known;
    const selected = new Selected(index, at, relevance, score, module);
    chosen.set(at, selected);
    return selected;
  }

  const folders = index.header.folders.filter((folder) => focus.places?.some((place) => isWithin(place, folder)));
  const atHand: [Relevance, "general" | "scoped", string[]][] = [
    ["module", "general", modules],
    [
      "project",
      "general",
      [...folders.map((folder) => homeIn(PROJECT, folder)), ...(focus.projectFacts ? [PROJECT] : [])],
    ],
    ["nearby", "scoped", focus.nearby ? modules : []],
  ];
  for (const [relevance, table, homes] of atHand) {
    homes.forEach((home, rank) => {
      for (const at of index.find(table, home))
        offer(at, relevance, fitOf(at) - rank, relevance === "project" ? undefined : home);
    });
  }
  for (const used of focus.across ?? []) {
    for (const at of [...index.find("general", used), ...index.find("scoped", used)])
      if (index.fact(at).kind === "constraint") offer(at, "module", fitOf(at) - modules.length, used);
  }
  // A project's decisions pile up over years, and few bear on any one task.
  const decisions = focus.projectDecisions
    ? [...folders, ""].flatMap((folder) => index.find("general", homeIn(PROJECT_DECISIONS, folder)))
    : [];
  const distinct = uniqueBy(decisions, (at) => String(index.original(at)));
  for (const at of distinct.sort((a, b) => fitOf(b) - fitOf(a)).slice(0, MOST_PROJECT_DECISIONS))
    offer(at, "project", fitOf(at) - 1);

  const convincing = [...words].filter(([, match]) => match.convincing).sort(([, a], [, b]) => b.score - a.score);
  const offered = new Set(convincing.flatMap(([at]) => (chosen.has(at) ? index.original(at) : [])));
  let room = MOST_BY_WORDS;
  for (const [at, { score }] of convincing) {
    if (chosen.has(at) || (!offered.has(index.original(at)) && room-- > 0)) offer(at, "words", score);
    offered.add(index.original(at));
  }

  for (const { at, relevance } of matchSymbols(index, task)) offer(at, relevance, 1 + fitOf(at));
  for (const file of files) {
    const { path, likelihood } = file;
    const matches = matchFile(index, file, focus.moves);
    if (likelihood === undefined) {
      // A busy file has thousands of facts, so they are sorted only once, below.
      for (const { at, relevance, closeness } of matches) {
        const tied = offer(at, relevance, 2 + closeness + fitOf(at)).files;
        if (!tied.includes(path)) tied.push(path);
      }
      continue;
    }
    const scored = matches.map((match) => ({ ...match, score: match.closeness + fitOf(match.at) }));
    uniqueBy(scored.sort(isBefore), ({ at }) => String(at)).forEach(({ at, relevance, score }, place) => {
      const share = likelihood / (1 + place) ** 2;
      if (share >= LEAST_SHARE || place === 0) offer(at, relevance, share * score).files.push(path);
      else chosen.get(at)?.files.push(path);
    });
  }
  return withoutCopies(index, [...chosen.values()].sort(isBefore));
}

/** The facts less those that the reader has from a rule file. One in doubt is news all the same. */
export function withoutLoaded(index: FactIndex, facts: Selected[], { isLoaded }: Focus): Selected[] {
  const sources = isLoaded && facts.length > 0 ? [...index.table("sources")] : [];
  if (!isLoaded || (sources.length === 0 && !isLoaded.asExport)) return facts;
  const sound = new Set(facts.filter(({ doubts }) => doubts.length === 0).map(({ at }) => at));
  const loaded = new Set(
    sources.flatMap(([source, stated]) =>
      stated.filter((at) => sound.has(at) && isLoaded.fromSource(source, () => index.fact(at).text)),
    ),
  );
  return facts.filter(({ at }) => !loaded.has(at) && !(sound.has(at) && isLoaded.asExport?.(index.fact(at))));
}
