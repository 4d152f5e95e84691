// Each kind of evidence for a file, as one number. This runs once and cold on every prompt, so its columns are typed arrays.
import { topicTerms, termsOf } from "../../platform/terms.js";
import { weighDeclared, weighLiterals, weighPaths } from "./code-signals.js";
import { byFile, combine, mapped, type Column, type Columns, type Ground } from "./evidence.js";
import { mentionsIn, type Mentions } from "./mentions.js";
import { namedIn } from "./named.js";
import { isEntryFile } from "./names.js";
import { weighFolders, weighNeighbours } from "./neighbour-signals.js";
import { commitsSaying, votesOf } from "./past-signals.js";
import { queryOf, wholeQuery, type Query } from "./query.js";
import { readReport, type Report } from "./report.js";
import { scoreSections, weighSections, type SectionScores } from "./section-signals.js";
import type { WEIGHTS } from "./weights.js";
import { weighWords, type WordEvidence } from "./word-signals.js";

type Weighed<Table extends keyof typeof WEIGHTS> = Record<keyof (typeof WEIGHTS)[Table], Column>;

/** All that scoring needs. */
export interface Signals {
  task: Weighed<"task">;
  report?: Weighed<"report">;
  /** 0 for a task of a few words, rising to 1 for a bug report. */
  asReport: number;
  kinds: ArrayLike<number>;
  /** Above 0 for each file that something in the task matched. */
  matched: Column;
  /** Groups of files that come first whatever their signals. */
  named: number[][];
  titleTerms: string[];
}

export interface Evidence extends Signals {
  ground: Ground;
  sections: Record<"whole" | "title", SectionScores>;
  mentions: Mentions;
  /** The terms that say what the task is about, in order. */
  topics: string[];
  /** The share of its telling words that any file has. */
  knownShare: number;
}

/** What one query finds. */
interface Found extends Pick<WordEvidence, "words"> {
  signals: WordEvidence["signals"] & ReturnType<typeof votesOf>;
  sections: SectionScores;
}

type TaskSignals = Weighed<"task"> & Found["signals"] & ReturnType<typeof weighSections>;
type CodeSignals = Columns<"declared" | "classDeclared" | "named" | "namedEarly" | "namedInProse" | "literal">;

/** In distinct words: the most that is read as a task alone, and the fewest that is read as a report alone. */
const LONGEST_TASK = 10;
const SHORTEST_REPORT = 20;
/** With more words than these around a path or a trace, it is one piece of evidence among others. */
const MOST_WORDS_AROUND_NAME = 15;

/** Against the product's best file, so that a long report scores no more than a short one. */
function relative({ judged }: Ground, column: Column): Column {
  let best = 0;
  for (let file = 0; file < column.length; file++)
    if (judged[file]) best = Math.max(best, Math.abs(column[file] as number));
  return mapped(column, (value) => value / (Math.max(best, Math.abs(value)) + 0.2));
}

function weigh(ground: Ground, query: Query, withPast = true): Found {
  const said = commitsSaying(ground, query);
  const { signals, worths, words } = weighWords(ground, query, said, withPast);
  return { signals: { ...signals, ...votesOf(ground, query, said) }, sections: scoreSections(ground, worths), words };
}

function taskSignals(ground: Ground, { signals, sections }: Found): TaskSignals {
  const best = weighSections(ground, sections, signals.text);
  return {
    ...signals,
    ...best,
    ...weighFolders(ground, signals.text, signals.votes),
    textShare: relative(ground, signals.text),
    sectionShare: relative(ground, best.section),
    size: mapped(new Float64Array(ground.index.header.lengths), (length) => Math.log(Math.max(0, length) + 20)),
    recent: mapped(byFile(ground, ground.past.header.recent), (work) => Math.log(1 + 10 * work)),
  };
}

function reportSignals(
  ground: Ground,
  whole: TaskSignals,
  title: Found["signals"],
): Omit<Weighed<"report">, keyof CodeSignals> {
  const share = (column: Column): Column => relative(ground, column);
  const { votes, folderVotes, size, recent } = whole;
  const testMatch = combine(
    [whole.wideText, 1],
    [whole.identifier, 0.5],
    [whole.symbol, 0.5],
    [whole.rareName, 0.5],
    [whole.folder, 0.5],
  );
  const sourceMatch = combine([whole.text, 1], [whole.section, 1], [whole.declares, 1], [whole.rareName, 1]);
  return {
    text: whole.textShare,
    cover: share(whole.cover),
    pair: share(whole.pair),
    symbol: share(whole.symbol),
    name: share(whole.name),
    rareName: share(whole.rareName),
    wholeName: share(whole.wholeName),
    folder: share(whole.folder),
    bestVote: share(whole.bestVote),
    section: whole.sectionShare,
    sectionName: share(whole.sectionName),
    folderText: share(whole.folderText),
    titleText: share(title.text),
    titleMentions: share(title.mentions),
    titleProven: share(title.proven),
    titleWholeName: share(title.wholeName),
    titleFolder: share(title.folder),
    titlePastWords: share(title.pastWords),
    titleBestVote: share(title.bestVote),
    ...{ votes, folderVotes, size, recent },
    entry: mapped(size, (_, file) =>
      ground.judged[file] && isEntryFile(ground.index.header.paths[file] as string) ? 1 : 0,
    ),
    ...weighNeighbours(ground, testMatch, sourceMatch),
  };
}

function codeSignals(ground: Ground, task: string, report: Report, mentions: Mentions): CodeSignals {
  return { ...weighDeclared(ground, mentions), ...weighPaths(ground, task, report), ...weighLiterals(ground, report) };
}

export function gatherEvidence(ground: Ground, text: string): Evidence {
  const report = readReport(text);
  const mentions = mentionsIn(report, text);
  const topics = topicTerms(`${report.title}\n${report.prose}\n${report.code}`);
  const asReport = Math.min(1, Math.max(0, (topics.length - LONGEST_TASK) / (SHORTEST_REPORT - LONGEST_TASK)));
  const query = asReport > 0 ? wholeQuery(report) : queryOf(Object.values(report).join("\n"));
  const whole = weigh(ground, query, asReport < 1);
  const title = asReport > 0 ? weigh(ground, queryOf(report.title)) : whole;
  const task = taskSignals(ground, whole);
  const isTerse = topicTerms(`${report.title}\n${report.prose}`).length <= MOST_WORDS_AROUND_NAME;
  return {
    task,
    report:
      asReport > 0
        ? { ...reportSignals(ground, task, title.signals), ...codeSignals(ground, text, report, mentions) }
        : undefined,
    asReport,
    kinds: ground.index.header.kinds,
    matched: combine([task.cover, 1], [task.joined, 1], [task.wholeName, 1], [task.votes, 1]),
    named: isTerse ? namedIn(ground.index, text) : [],
    titleTerms: termsOf(report.title),
    ground,
    sections: { whole: whole.sections, title: title.sections },
    mentions,
    topics,
    knownShare: whole.words.filter(Boolean).length / (whole.words.length || 1),
  };
}
