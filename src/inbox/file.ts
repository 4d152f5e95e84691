import type { Context } from "../context/model.js";
import type { Draft } from "../context/writer/draft.js";
import { buildOwnership } from "../graph/ownership.js";
import { existsAcross, membersOf } from "../memories/members.js";
import { clip } from "../platform/text.js";
import { moduleOf, onKnownModules, type Candidate, type Change, type Proposal } from "./change.js";
import { CANDIDATES, RELATIONS } from "./files.js";
import { toCandidate } from "./format.js";
import { atHome } from "./home.js";
import { fingerprintOf, keysOf, knownKeys, without, holdsMoreWidely } from "./identity.js";
import { describeChange, kindOf, parseChange } from "./kinds/index.js";
import { readInbox } from "./read.js";
import { writeCandidate } from "./write.js";

/** A proposal that was not filed. */
export interface Unfiled {
  /** The docs say it already, it waits already, a person rejected it, or it rests on a module that nobody has. */
  reason: "known" | "pending" | "rejected" | "unknown-module";
  kind: Change["kind"];
  module?: string;
  summary: string;
  /** The pending or rejected candidate that it repeats. */
  id?: string;
}

export interface Filing {
  filed: Candidate[];
  unfiled: Unfiled[];
}

type Holder = Pick<Unfiled, "reason" | "id">;

const MOST_EVIDENCE = 200;

/** Keywords shift a little with every commit, so a list that is mostly a rejected one counts as that one. */
function rejectedLookalike(change: Change, rejected: Candidate[]): Candidate | undefined {
  if (change.kind !== "keyword") return undefined;
  return rejected.find(({ change: other }) => {
    if (other.kind !== "keyword" || other.module !== change.module) return false;
    const words = new Set(other.keywords.map(({ word }) => word));
    return change.keywords.filter(({ word }) => words.has(word)).length > 0.75 * change.keywords.length;
  });
}

function holdersOf(context: Context, pending: Candidate[], rejected: Candidate[]): Map<string, Holder> {
  const holders = new Map<string, Holder>();
  for (const { id, change } of rejected) for (const key of keysOf(change)) holders.set(key, { reason: "rejected", id });
  for (const { id, change } of pending) for (const key of keysOf(change)) holders.set(key, { reason: "pending", id });
  for (const key of knownKeys(context)) holders.set(key, { reason: "known" });
  return holders;
}

function write(draft: Draft, context: Context, given: Proposal): Candidate {
  const proposal = draft.mask(given);
  const { change } = proposal;
  const evidence = proposal.evidence?.slice(0, MOST_EVIDENCE).map((line) => clip(line, 1000));
  const quotes = proposal.quotes?.map(({ source, text }) => ({ source, text: clip(text, 1000) }));
  const folder = proposal.source === "relate" ? RELATIONS : CANDIDATES;
  const path = `${folder}/${change.kind}-${fingerprintOf(change).slice(0, 10)}.json`;
  const replaces = draft.mask(kindOf(change).overwrites?.(change, draft, context));
  const createdAt = new Date().toISOString();
  const candidate = toCandidate({ ...proposal, evidence, quotes, replaces, createdAt }, path);
  // What cmap drafts is stored with no time, so that two branches which draft the same write the same bytes.
  writeCandidate(draft, proposal.source === "propose" ? { ...candidate, createdAt: undefined } : candidate);
  return candidate;
}

/** As {@link fileCandidates}, giving what became of each proposal. */
export async function fileEach(draft: Draft, proposals: Proposal[]): Promise<Map<Proposal, Candidate | Unfiled>> {
  const store = await draft.store();
  const { context } = store;
  const pending = readInbox(draft).candidates;
  const rejected = readInbox(draft, "rejected").candidates;
  const holders = holdersOf(context, pending, rejected);
  const ownership = buildOwnership(context.modules);
  const existing = new Set(context.modules.map(({ id }) => id.toLowerCase()));
  const proposed = new Set(pending.flatMap(({ kind, module }) => (kind === "module" ? [module?.toLowerCase()] : [])));
  const isKnown = (id: string): boolean => existing.has(id.toLowerCase()) || proposed.has(id.toLowerCase());
  const members = await membersOf(draft.root, store);
  const isTarget = (id: string): boolean => isKnown(id) || existsAcross(members, id);

  function newPartOf(whole: Change): Change | Holder {
    if (whole.kind === "module" && existing.has(whole.module.toLowerCase())) return { reason: "known" };
    const placed = onKnownModules(whole, isKnown, isTarget);
    if (!placed) return { reason: "unknown-module" };
    if (holdsMoreWidely(placed, context)) return { reason: "known" };
    const part = without(placed, (key) => holders.has(key));
    if (!part) return holders.get(keysOf(placed)[0] ?? "") ?? { reason: "known" };
    const lookalike = rejectedLookalike(part, rejected);
    return lookalike ? { reason: "rejected", id: lookalike.id } : part;
  }

  const outcomes = new Map<Proposal, Candidate | Unfiled>();
  const isModule = ({ change }: Proposal): number => Number(change.kind === "module");
  for (const proposal of proposals.toSorted((a, b) => isModule(b) - isModule(a))) {
    const whole = atHome(parseChange(proposal.change.kind, draft.mask(proposal.change)), ownership);
    const [kind, module] = [whole.kind, moduleOf(whole)];
    const change = newPartOf(whole);
    if ("reason" in change) {
      outcomes.set(proposal, { ...change, kind, module, summary: clip(describeChange(whole), 200) });
      continue;
    }
    if (kind === "module" || kind === "keyword") {
      const earlier = pending.filter((one) => one.kind === kind && one.module === module);
      for (const { path, source } of earlier) if (source === proposal.source) draft.remove(path);
    }
    // A summary of the whole list would name items that were left out.
    const isWhole = keysOf(change).length === keysOf(whole).length;
    const candidate = write(draft, context, { ...proposal, change, summary: isWhole ? proposal.summary : undefined });
    for (const key of keysOf(change)) holders.set(key, { reason: "pending", id: candidate.id });
    if (kind === "module") proposed.add(module?.toLowerCase());
    outcomes.set(proposal, candidate);
  }
  return outcomes;
}

/**
 * Files proposals in the inbox, leaving out whatever the docs say, whatever waits and whatever was rejected;
 * of a list of paths, aliases or relations, only the new items are filed. A proposal may rest on a module that
 * waits or is in the same batch. A module, or a module's keywords, replaces the one that the same source filed
 * before. Throws on a malformed change, naming the field.
 */
export async function fileCandidates(draft: Draft, proposals: Proposal[]): Promise<Filing> {
  return filingOf([...(await fileEach(draft, proposals)).values()]);
}

export function filingOf(outcomes: (Candidate | Unfiled)[]): Filing {
  return { filed: outcomes.filter((one) => "change" in one), unfiled: outcomes.filter((one) => "reason" in one) };
}
