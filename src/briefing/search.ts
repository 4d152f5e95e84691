import { PATHS, trustOf, type Trust } from "../context/layout.js";
import type { Context } from "../context/model.js";
import { requireContext } from "../context/read.js";
import { findingThrough } from "../memories/findings.js";
import { reading, type Member } from "../memories/members.js";
import { readJoined } from "../memories/read.js";
import { reachesMemory } from "../platform/checkouts.js";
import { describe, skippedWarnings } from "../platform/errors.js";
import { checkTask } from "../platform/limits.js";
import type { OnProgress } from "../platform/notices.js";
import { compareText, unique, uniqueBy } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { excerpt } from "../platform/redact.js";
import { isFunctionWord, termsOf } from "../platform/terms.js";
import { loadIndex, type IndexedFile } from "./search-index.js";
import type { Passage } from "./search-passages.js";

export interface SearchHit {
  path: string;
  line: number;
  heading: string;
  /** Only `canonical` has been reviewed. */
  trust: Trust;
  /** Set for what is no longer in force: `archived`, or a decision's status. */
  state?: string;
  module?: string;
  /** The memory that it is in, where that is another. */
  origin?: string;
  score: number;
  snippet: string;
  /** The matching facts in the section, with the ids that `remember --replaces` and `forget` take. */
  facts: { id: string; text: string }[];
}

export interface SearchResults {
  query: string;
  results: SearchHit[];
  /** How many sections matched, shown or not. */
  total: number;
  warnings: string[];
}

interface SearchOptions {
  limit?: number;
  /** Called before each file, where many are not indexed yet. */
  onProgress?: OnProgress;
}

const TRUST_WEIGHT: Partial<Record<Trust, number>> = { canonical: 1, handoff: 0.8, note: 0.7, candidate: 0.6 };

function describeHit(context: Context, file: string, passage: Passage, terms: string[]): Omit<SearchHit, "score"> {
  const overlap = (text: string): number => new Set(termsOf(text).filter((term) => terms.includes(term))).size;
  const module = context.modules.find(({ docPath }) => docPath === file);
  const decision = context.decisions.find(
    (each) => each.path === file && (file !== PATHS.decisionLog || each.line === passage.line),
  );
  const commands = (module?.verifyCommands ?? context.requiredCommands).map((each) => ({
    ...each,
    text: each.command,
  }));
  const facts = [...(module ?? context).constraints, ...(module ?? context).traps, ...commands].filter(
    ({ path: home, line, text }) =>
      home === file && passage.line <= line && line <= passage.endLine && overlap(text) > 0,
  );
  const best = passage.text
    .split("\n")
    .map((line) => ({ line, shared: overlap(line) }))
    .sort((a, b) => b.shared - a.shared)[0];
  const retired = decision?.active === false && (decision.supersededBy ? "superseded" : decision.status);
  return {
    path: file,
    line: passage.line,
    heading: excerpt(passage.heading, 120),
    trust: trustOf(file) ?? "note",
    state: isWithin(file, `${PATHS.inbox}/archive`) ? "archived" : retired || undefined,
    module: module?.id,
    snippet: excerpt(best?.line ?? "", 200),
    facts: [...(decision ? [{ id: decision.id, text: decision.title }] : []), ...facts].map(({ id, text }) => ({
      id,
      text: excerpt(text, 200),
    })),
  };
}

/** Ranks the sections of `.context/` by BM25, reviewed ones ahead of equal others. `limit` 0 gives them all. */
export async function search({ root }: Project, query: string, options: SearchOptions = {}): Promise<SearchResults> {
  const { limit = 10, onProgress } = options;
  checkTask(query);
  if (!reachesMemory(root)) requireContext(root);
  const { self, others, context } = await readJoined(root);
  const files: (IndexedFile & { member: Member })[] = [];
  for (const member of uniqueBy([self, ...others], (one) => one.root))
    files.push(
      ...(await reading(root, member, () => loadIndex(member, onProgress))).map((file) => ({ ...file, member })),
    );
  const all = unique(termsOf(query));
  const terms = all.some((term) => !isFunctionWord(term))
    ? all.filter((term) => !isFunctionWord(term)).slice(0, 100)
    : all;
  const passages = files.flatMap((file) =>
    file.passages.map((passage) => ({
      file: file.path,
      member: file.member,
      passage,
      counts: terms.map((term) => passage.terms.split(` ${term} `).length - 1),
    })),
  );
  const usualLength = passages.reduce((sum, { passage }) => sum + passage.terms.length, 0) / passages.length;
  const rarity = terms.map((_, at) =>
    Math.log(1 + passages.length / (0.5 + passages.filter(({ counts }) => counts[at]).length)),
  );
  const retired = new Set(
    [self, ...others].flatMap(({ root: home, store }) =>
      store.context.decisions.flatMap(({ active, path: file }) =>
        active || file === PATHS.decisionLog ? [] : `${home}/${file}`,
      ),
    ),
  );
  const scored = passages.flatMap(({ file, member, passage, counts }) => {
    const damping = 1.2 * (0.4 + (0.6 * passage.terms.length) / usualLength);
    const relevance = counts.reduce((sum, count, at) => sum + ((rarity[at] ?? 0) * count * 2.2) / (count + damping), 0);
    const isPast = retired.has(`${member.root}/${file}`) || isWithin(file, `${PATHS.inbox}/archive`);
    const weight = isPast ? 0.3 : (TRUST_WEIGHT[trustOf(file) ?? "note"] ?? 0.3);
    return relevance > 0 ? [{ file, member, passage, score: Math.round(100 * relevance * weight) / 100 }] : [];
  });
  scored.sort((a, b) => b.score - a.score || compareText(a.file, b.file));
  return {
    query,
    results: scored.slice(0, limit || undefined).map(({ file, member, passage, score }) => {
      const hit = { ...describeHit(member.store.context, file, passage, terms), score };
      return member === self ? hit : findingThrough(member, hit);
    }),
    total: scored.length,
    warnings: [
      ...skippedWarnings(files.flatMap(({ skipped, member }) => (skipped ? findingThrough(member, skipped) : []))),
      ...(context.missingLinks ?? []).map(describe),
    ],
  };
}
