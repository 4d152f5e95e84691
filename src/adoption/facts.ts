// Constraints, traps and decisions in the project's own words, from every source, in one ranking.
import { FORBIDDEN_RELATION } from "../context/model.js";
import { givenScope } from "../context/scope.js";
import { Draft } from "../context/writer/draft.js";
import { readHistory } from "../evidence/history.js";
import { loadIndex } from "../evidence/index/load.js";
import { draftImportBans, type ForbiddenImport } from "../evidence/lessons/import-bans.js";
import type { Lesson } from "../evidence/lessons/lesson.js";
import { draftLessons } from "../evidence/lessons/lessons.js";
import { namesMovedFolder } from "../evidence/lessons/mentions.js";
import { readSources, type Sources } from "../evidence/lessons/sources.js";
import type { Territory } from "../graph/ownership.js";
import { isFactChange, type Proposal } from "../inbox/change.js";
import { readInbox } from "../inbox/read.js";
import { addTo, unique } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { withoutRepeats } from "./fact-batch.js";
import { mapWith } from "./mapped.js";
import { draftImportedFacts } from "./reconcile/reconcile.js";

interface Drafted {
  proposal: Proposal;
  /** The kind of source, such as comments or rule files. */
  origin: string;
}

/** Each draft lowers the next from the same kind of source, and from the same file or commit, so that none floods. */
const AFTER_SAME_ORIGIN = 0.99;
const AFTER_SAME_SOURCE = 0.98;

/** Below this, a rule is advice that fits any project. `reconcile` still files it. */
const LEAST_RULE = 0.53;
/** Someone wrote it down to be kept, which cannot be said of a comment or a commit. */
const WRITTEN_AS_A_RULE = 0.1;

const UNSEEN = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

function fromLesson({ kind, origin, text, quotes, score, ...scope }: Lesson): Drafted[] {
  // A rule with a hole in it says nothing, and the inbox refuses text that a reviewer cannot see.
  if (redact(text) !== text || UNSEEN.test(text)) return [];
  const proposal = drafted({ kind, text, ...givenScope(scope) }, quotes, score);
  return [{ origin, proposal }];
}

function fromBan({ module, targets, quotes, score }: ForbiddenImport): Drafted {
  const relations = targets.map((target) => ({ type: FORBIDDEN_RELATION, target }));
  return { origin: "lint", proposal: drafted({ kind: "relation", module, relations }, quotes, score) };
}

function fromDocument(sources: Sources, proposal: Proposal): Drafted[] {
  const { change, confidence = 0.5 } = proposal;
  const namesCode = isFactChange(change) && change.text.includes("`");
  if (confidence < LEAST_RULE - (namesCode || change.kind === "trap" ? 0.1 : 0)) return [];
  if (isFactChange(change) && change.kind !== "decision" && namesMovedFolder(sources, change.text)) return [];
  const origin = change.kind === "decision" ? "decision record" : "rule file";
  const raised = Math.min(confidence + WRITTEN_AS_A_RULE, 0.95);
  return [{ origin, proposal: { ...proposal, source: "propose", needsReading: true, confidence: raised } }];
}

function drafted(change: Proposal["change"], said: Lesson["quotes"], confidence: number): Proposal {
  const quotes = said.map(({ source, text }) => ({ source, text: redact(text) }));
  return {
    source: "propose",
    change,
    evidence: unique(quotes.map(({ source }) => source)),
    quotes,
    confidence,
    needsReading: true,
  };
}

const byConfidence = (a: Proposal, b: Proposal): number => (b.confidence ?? 0) - (a.confidence ?? 0);

function ranked(drafts: Drafted[]): Proposal[] {
  const origins = new Map(drafts.map(({ proposal, origin }) => [proposal, origin]));
  const seen = new Map<string, number>();
  return withoutRepeats([...origins.keys()].sort(byConfidence))
    .map((proposal) => {
      const { change, confidence = 0.5 } = proposal;
      const [origin = "", source = ""] = [origins.get(proposal), isFactChange(change) ? change.source : undefined];
      const damping = AFTER_SAME_ORIGIN ** (seen.get(origin) ?? 0) * AFTER_SAME_SOURCE ** (seen.get(source) ?? 0);
      for (const key of [origin, source]) addTo(seen, key, 1);
      return { ...proposal, confidence: Number((confidence * damping).toFixed(3)) };
    })
    .sort(byConfidence);
}

/**
 * Every fact that the project's comments, history, generated files, lint settings, rule files and decision records
 * suggest, best first, whether or not the docs have it. Writes nothing. `modules` are by default those that exist or wait.
 */
export async function draftFacts(project: Project, modules?: readonly Territory[]): Promise<Proposal[]> {
  const current = new Draft(project.root);
  const mapped = modules ?? mapWith((await current.store()).context, readInbox(current).candidates);
  const sources = await readSources(await loadIndex(project.root));
  const bans = await draftImportBans(sources, mapped);
  const lessons = [...bans.lessons, ...draftLessons(sources, readHistory(project.root).commits)];
  const imported = (await draftImportedFacts(project)).flatMap((proposal) => fromDocument(sources, proposal));
  return ranked([...bans.relations.map(fromBan), ...lessons.flatMap(fromLesson), ...imported]);
}
