// Turns the drafters' values into proposals. It takes seconds, so it runs before the lock is taken.
import type { Context, ModuleDoc } from "../context/model.js";
import { Draft } from "../context/writer/draft.js";
import { draftLayout } from "../evidence/drafts/modules.js";
import { draftRelations } from "../evidence/drafts/relations.js";
import { readCodebase, type Codebase } from "../evidence/drafts/codebase.js";
import { draftVerify } from "../evidence/drafts/verify.js";
import { draftAliases, draftKeywords } from "../evidence/keywords.js";
import type { Territory } from "../graph/ownership.js";
import type { Candidate, Change, Proposal } from "../inbox/change.js";
import { readInbox } from "../inbox/read.js";
import { rolesUnder, type Roles } from "../languages/roles.js";
import { CmapError } from "../platform/errors.js";
import { groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import type { Topic } from "./topics.js";

export interface DraftOptions {
  /** Drafts keywords again for modules that have some. */
  refresh?: boolean;
  /** Called before each step, with how many of them are done. */
  onProgress?: (step: string, done: number, total: number) => void;
}

/** A module as it will be once the layout that waits is accepted. */
export type Mapped = Territory & Partial<ModuleDoc>;

function proposal(change: Change, evidence: string[]): Proposal {
  return { source: "propose", change, evidence, confidence: 0.8 };
}

export function mapWith({ modules }: Context, waiting: Pick<Proposal, "change">[]): Mapped[] {
  const mapped = new Map<string, Mapped>(modules.map((doc) => [doc.id.toLowerCase(), doc]));
  for (const { change } of waiting) {
    if (change.kind !== "module" && change.kind !== "path") continue;
    const key = change.module.toLowerCase();
    const known = mapped.get(key) ?? (change.kind === "module" && { id: change.module, paths: [], exclude: [] });
    if (known) mapped.set(key, { ...known, paths: [...known.paths, ...change.paths] });
  }
  return [...mapped.values()];
}

function layoutProposals(codebase: Codebase, mapped: Mapped[], rejected: Candidate[], topics: Set<Topic>): Proposal[] {
  const { modules, paths } = draftLayout(codebase, mapped);
  // A rejected module stays rejected when it gains a test, and so a path.
  const isRejected = (id: string, [home = ""]: string[]): boolean =>
    rejected.some(
      ({ change }) =>
        change.kind === "module" && (change.paths[0] === home || (change.module === id && change.paths.includes(home))),
    );
  return [
    ...(topics.has("modules") ? modules : [])
      .filter((draft) => !isRejected(draft.module, draft.paths))
      .map(({ evidence, ...draft }) => proposal({ kind: "module", ...draft }, evidence)),
    ...(topics.has("paths") ? paths : []).map(({ evidence, ...draft }) =>
      proposal({ kind: "path", ...draft }, evidence),
    ),
  ];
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
  return [
    ...[...groupBy(aliases, ({ module }) => module)].map(([module, drafts]) =>
      proposal(
        { kind: "alias", module, aliases: drafts.map(({ alias }) => alias) },
        drafts.flatMap(({ alias, evidence }) => evidence.map((line) => `${alias}: ${line}`)),
      ),
    ),
    ...keywords
      .filter(({ module }) => wanting.has(module))
      .map(({ evidence, ...draft }) => proposal({ kind: "keyword", ...draft }, evidence)),
  ];
}

/** Without one of the docs, its files would seem to have no owner. */
function requireReadable({ problems }: Context): void {
  if (problems[0]) throw new CmapError(problems[0]);
}

/** Everything that the evidence suggests on `topics`, for the modules that exist, wait, or are drafted here. */
export async function draftProposals(
  project: Project,
  topics: Set<Topic>,
  { refresh, onProgress }: DraftOptions,
): Promise<Proposal[]> {
  const current = new Draft(project.root);
  const { context, policy } = await current.store();
  requireReadable(context);
  const waiting = readInbox(current).candidates;
  const proposals: Proposal[] = [];
  const mapped = (): Mapped[] => mapWith(context, [...waiting, ...proposals]);
  let reading: Promise<Codebase> | undefined;
  const codebase = (): Promise<Codebase> => (reading ??= readCodebase(project.root));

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
    [
      "Following imports",
      ["relations"],
      async () =>
        draftRelations(await codebase(), mapped()).map(({ evidence, ...draft }) =>
          proposal({ kind: "relation", ...draft }, evidence),
        ),
    ],
    [
      "Finding tests",
      ["verify"],
      async () => {
        const served = new Set(waiting.flatMap(({ kind, module }) => (kind === "verify" ? [module] : [])));
        const wanting = mapped().filter(({ id, verifyCommands }) => !verifyCommands?.length && !served.has(id));
        return draftVerify(await codebase(), mapped(), wanting).map(({ evidence, ...draft }) =>
          proposal({ kind: "verify", ...draft }, evidence),
        );
      },
    ],
    ["Looking for drift", ["fixes"], async () => (await import("../drift/fixes.js")).draftFixes(project)],
  ];
  const chosen = steps.filter(([, needs]) => needs.some((topic) => topics.has(topic)));
  for (const [done, [label, , draft]] of chosen.entries()) {
    onProgress?.(label, done, chosen.length);
    proposals.push(...(await draft()));
  }
  return proposals;
}
