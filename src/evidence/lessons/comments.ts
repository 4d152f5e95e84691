// Comments that bind other code. One that explains only its next line is already where it belongs.
import { codeSpan } from "../../context/syntax/escape.js";
import { qualifiedName } from "../../languages/model.js";
import { groupBy, unique } from "../../platform/order.js";
import { nameOf, parentOf } from "../../platform/paths.js";
import { hasComments, type CommentBlock } from "./comment-blocks.js";
import {
  A_COPY,
  ALERT,
  CAVEAT,
  MADE_BY,
  FOR_THE_FILE,
  IN_ORDER,
  IN_STEP,
  NO_RULE,
  TO_CALLERS,
  TO_THE_EDITOR,
  DEMAND,
} from "./comment-cues.js";
import { othersIn, siteOf, twinsOf, usersOf, type Site } from "./comment-sites.js";
import type { Lesson } from "./lesson.js";
import { isCurrent } from "./mentions.js";
import { paragraphsOf, passageAround, shortenings } from "./passages.js";
import { isOwnWork, isProse, type Sources } from "./sources.js";

/** How a sentence binds, and the other files that it binds. */
type Bond = Pick<Lesson, "kind" | "score"> & { others?: string[]; isForFile?: true };

interface Remark extends Site, Bond {
  line: number;
  words: string;
}

const CUES = [A_COPY, MADE_BY, CAVEAT, IN_STEP, IN_ORDER, TO_CALLERS, ALERT, FOR_THE_FILE, DEMAND];
const LEAST_WORDS = 4;
const MOST_OTHERS = 3;

function bondOf(sources: Sources, sentence: string, site: Site): Bond | undefined {
  const isAlert = ALERT.test(sentence);
  if (site.subject && MADE_BY.test(sentence)) return { kind: "constraint", score: 0.85 };
  const others = [IN_STEP, A_COPY, IN_ORDER].some((cue) => cue.test(sentence)) ? othersIn(sources, sentence, site) : [];
  if (others.length > MOST_OTHERS) return undefined;
  if (IN_STEP.test(sentence)) {
    if (others.length > 0) return { kind: "constraint", score: TO_THE_EDITOR.test(sentence) ? 0.92 : 0.85, others };
    if (site.subject && TO_THE_EDITOR.test(sentence)) {
      const twins = twinsOf(sources, sentence, site);
      return { kind: "constraint", score: twins.length > 0 ? 0.8 : 0.62, others: twins };
    }
  }
  // A copy of a few lines inside a function need not follow its original.
  const isLoose = !site.subject && !/\bmust\b|\bbefore\b|\bafter\b/i.test(sentence);
  if (others.length > 0 && !isLoose) return { kind: "constraint", score: site.subject ? 0.82 : 0.66, others };
  if (FOR_THE_FILE.test(sentence) && !site.holder) return { kind: "constraint", score: 0.8, isForFile: true };
  const users = usersOf(sources, site);
  if (users === 0) return undefined;
  const reach = 0.02 * Math.min(users, 5);
  if (TO_CALLERS.test(sentence) || IN_ORDER.test(sentence))
    return { kind: "constraint", score: (isAlert ? 0.8 : 0.72) + reach };
  if (isAlert) return { kind: /\b(?:must|do not)\b/i.test(sentence) ? "constraint" : "trap", score: 0.72 + reach };
  // A member's name may be anyone's, so its users are too uncertain for the weaker cues.
  if (site.subject?.container) return undefined;
  if (CAVEAT.test(sentence)) return { kind: "trap", score: 0.62 + reach };
  return DEMAND.test(sentence) ? { kind: "constraint", score: 0.6 + reach } : undefined;
}

/** At most one, so that a long comment does not fill the inbox. */
function remarksIn(sources: Sources, path: string, block: CommentBlock): Remark[] {
  const remarks = paragraphsOf(block).flatMap(({ line, sentences }) =>
    sentences.flatMap((sentence, at): Remark[] => {
      if (!CUES.some((cue) => cue.test(sentence))) return [];
      const passage = passageAround(sentences, at);
      if (!passage || NO_RULE.test(passage)) return [];
      // A last clause may name what has since moved, and the rest still holds.
      const words = shortenings(passage, / and (?=\w+ (?:a|an|the|it) )|; /).find((one) => isCurrent(sources, one));
      const kept = words?.slice(passage.indexOf(sentence)).slice(0, sentence.length);
      if (!words || !kept || words.split(" ").length < LEAST_WORDS) return [];
      const site = siteOf(sources, path, block);
      const bond = bondOf(sources, kept, site);
      return bond ? [{ ...site, ...bond, line, words }] : [];
    }),
  );
  return remarks.sort((a, b) => b.score - a.score).slice(0, 1);
}

/** `index.ts` says little without its folder. */
function shortPath(path: string): string {
  return /^(index|mod|main|__init__)\./.test(nameOf(path)) && parentOf(path) !== "."
    ? `${nameOf(parentOf(path))}/${nameOf(path)}`
    : nameOf(path);
}

/** The same words in several places are one lesson, for all of them. */
function lessonOf(remarks: [Remark, ...Remark[]]): Lesson {
  const [{ kind, words, path }] = remarks;
  const symbols = unique(
    remarks.flatMap(({ subject, isForFile }) => (subject && !isForFile ? qualifiedName(subject) : [])),
  );
  const labels = unique(
    remarks.map(({ subject, holder, isForFile, path: file }) => {
      if (subject && !isForFile) return codeSpan(qualifiedName(subject));
      return `In ${codeSpan(holder ? qualifiedName(holder) : shortPath(file))}`;
    }),
  );
  const said = words.replace(/\{@link ([\w.#]+)\}/g, "`$1`");
  const [name = ""] = symbols;
  const isNamed = symbols.length === 1 && (words.startsWith(`${name} `) || words.includes(codeSpan(name)));
  return {
    kind,
    origin: "comment",
    text: isNamed ? said : `${labels.join(", ").replaceAll(", In ", ", ")}: ${said}`,
    appliesTo: unique(remarks.flatMap((remark) => [remark.path, ...(remark.others ?? [])])),
    symbols,
    source: path,
    quotes: remarks.map((remark) => ({ source: `${remark.path}:${remark.line}`, text: words })),
    score: Math.max(...remarks.map(({ score }) => score)),
  };
}

/** `skipped` are files whose comments nobody here wrote, such as generated ones. */
export function lessonsInComments(sources: Sources, skipped: ReadonlySet<string>): Lesson[] {
  const files = [...sources.paths].filter(
    (path) => hasComments(path) && !isProse(path) && isOwnWork(sources, path) && !skipped.has(path),
  );
  const remarks = files.flatMap((path) => sources.commentsOf(path).flatMap((block) => remarksIn(sources, path, block)));
  return [...groupBy(remarks, ({ words }) => words).values()].map(lessonOf);
}
