// Turns the drafters' values into proposals. It takes seconds, so it runs before the lock is taken.
import { Draft } from "../context/writer/draft.js";
import { readCodebase, type Codebase } from "../evidence/drafts/codebase.js";
import { draftLayout } from "../evidence/drafts/modules.js";
import { draftRelations } from "../evidence/drafts/relations.js";
import { draftVerify } from "../evidence/drafts/verify.js";
import { draftAliases, draftKeywords } from "../evidence/keywords.js";
import { isFactChange, type Candidate, type Change, type ChangeOf, type Kind, type Proposal } from "../inbox/change.js";
import { readInbox } from "../inbox/read.js";
import { rolesUnder, type Roles } from "../languages/roles.js";
import { nestedIn } from "../memories/nested.js";
import { CmapError } from "../platform/errors.js";
import type { OnProgress } from "../platform/notices.js";
import { groupBy } from "../platform/order.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import { unknownName } from "../platform/suggest.js";
import { mapWith, type Mapped } from "./mapped.js";

/** What `propose` drafts when no topic is named, in the order of drafting. */
const MAP_TOPICS = ["modules", "paths", "aliases", "keywords", "relations", "verify"] as const;
const TOPICS = [...MAP_TOPICS, "facts", "fixes"] as const;

export type Topic = (typeof TOPICS)[number];

/** Topics as typed: in any case, between commas, or in the singular as the inbox spells them. */
export function parseTopics(typed: readonly string[] = []): Set<Topic> {
  const words = typed.flatMap((each) => each.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const topics = words.map((word) => {
    const topic = TOPICS.find((one) => [word, `${word}s`, `${word}es`].includes(one));
    if (topic) return topic;
    throw unknownName("unknown-topic", "cmap cannot propose", word, TOPICS, `Name any of: ${TOPICS.join(", ")}`);
  });
  return new Set(topics.length > 0 ? topics : MAP_TOPICS);
}

export interface DraftOptions {
  /** Drafts keywords again for modules that have some. */
  refresh?: boolean;
  onProgress?: OnProgress;
}

/** Each draft is a change of this kind, with its evidence. */
function proposed<K extends Kind>(kind: K, drafts: (Omit<ChangeOf<K>, "kind"> & { evidence: string[] })[]): Proposal[] {
  return drafts.map(({ evidence, ...fields }) => {
    return { source: "propose", change: { kind, ...fields } as unknown as Change, evidence, confidence: 0.8 };
  });
}

function layoutProposals(codebase: Codebase, mapped: Mapped[], rejected: Candidate[], topics: Set<Topic>): Proposal[] {
  const { modules, paths } = draftLayout(codebase, mapped);
  // A rejected module stays rejected when it gains a test, and so a path.
  const isRejected = (id: string, [home = ""]: string[]): boolean =>
    rejected.some(
      ({ change }) =>
        change.kind === "module" && (change.paths[0] === home || (change.module === id && change.paths.includes(home))),
    );
  const wanted = topics.has("modules") ? modules.filter((draft) => !isRejected(draft.module, draft.paths)) : [];
  return [...proposed("module", wanted), ...proposed("path", topics.has("paths") ? paths : [])];
}

function wordProposals(
  project: Project,
  roles: Roles,
  mapped: Mapped[],
  topics: Set<Topic>,
  refresh = false,
): Proposal[] {
  const wanting = new Set(mapped.filter(({ keywords }) => refresh || !keywords?.length).map(({ id }) => id));
  const aliases = topics.has("aliases") ? draftAliases(project, mapped, roles) : [];
  const keywords = topics.has("keywords") && wanting.size > 0 ? draftKeywords(project, mapped, roles) : [];
  const lists = [...groupBy(aliases, ({ module }) => module)].map(([module, drafts]) => ({
    module,
    aliases: drafts.map(({ alias }) => alias),
    evidence: drafts.flatMap(({ alias, evidence }) => evidence.map((line) => `${alias}: ${line}`)),
  }));
  const wanted = keywords.filter(({ module }) => wanting.has(module));
  return [...proposed("alias", lists), ...proposed("keyword", wanted)];
}

function isOnlyAbout(change: Change, folder: string): boolean {
  const paths = (isFactChange(change) && change.appliesTo) || [];
  return paths.length > 0 && paths.every((path) => isWithin(path, folder));
}

/** Everything that the evidence suggests on `topics`, for the modules that exist, wait, or are drafted here. */
export async function draftProposals(
  project: Project,
  topics: Set<Topic>,
  { refresh, onProgress }: DraftOptions,
): Promise<Proposal[]> {
  const current = new Draft(project.root);
  const { context, policy } = await current.store();
  // Without one of the docs, its files would seem to have no owner.
  if (context.problems[0]) throw new CmapError(context.problems[0]);
  const waiting = readInbox(current).candidates;
  const proposals: Proposal[] = [];
  const mapped = (): Mapped[] => mapWith(context, [...waiting, ...proposals]);
  const nested = await nestedIn(project.root, policy, { survey: "fresh" });
  let reading: Promise<Codebase> | undefined;
  const codebase = (): Promise<Codebase> => (reading ??= readCodebase(project.root, nested));

  const steps: [label: string, topics: Topic[], draft: () => Proposal[] | Promise<Proposal[]>][] = [
    ["Reading the code and its history", ["modules", "paths", "relations", "verify"], () => codebase().then(() => [])],
    [
      "Finding modules",
      ["modules", "paths"],
      async () => layoutProposals(await codebase(), mapped(), readInbox(current, "rejected").candidates, topics),
    ],
    [
      "Choosing words",
      ["aliases", "keywords"],
      () => wordProposals(project, rolesUnder(policy.roles), mapped(), topics, refresh),
    ],
    ["Following imports", ["relations"], async () => proposed("relation", draftRelations(await codebase(), mapped()))],
    [
      "Finding tests",
      ["verify"],
      async () => {
        const served = new Set(waiting.flatMap(({ kind, module }) => (kind === "verify" ? [module] : [])));
        const wanting = mapped().filter(({ id, verifyCommands }) => !verifyCommands?.length && !served.has(id));
        return proposed("verify", draftVerify(await codebase(), mapped(), wanting));
      },
    ],
    [
      "Reading comments, commits and rules",
      ["facts"],
      async () => (await import("./facts.js")).draftFacts(project, mapped()),
    ],
    ["Looking for drift", ["fixes"], async () => (await import("../drift/fixes.js")).draftFixes(project)],
  ];
  const chosen = steps.filter(([, needs]) => needs.some((topic) => topics.has(topic)));
  for (const [done, [label, , draft]] of chosen.entries()) {
    onProgress?.(label, done, chosen.length);
    proposals.push(...(await draft()));
  }
  return proposals.filter(({ change }) => !nested.some((folder) => isOnlyAbout(change, folder)));
}
