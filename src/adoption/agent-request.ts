// cmap calls no model. It hands the user's own agent the evidence, and checks the quotes that come back.
import { PATHS } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import { listItem, codeSpan, escapeBlock } from "../context/syntax/escape.js";
import { Draft } from "../context/writer/draft.js";
import { isRevert } from "../evidence/commits/reverts.js";
import { type Codebase, readCodebase, workShareOf } from "../evidence/drafts/codebase.js";
import { type Commit, readHistory } from "../evidence/history.js";
import { tellingSentence } from "../evidence/precedents/messages.js";
import { covers, buildOwnership } from "../graph/ownership.js";
import { type Change, type FactChange, moduleOf, isFactChange } from "../inbox/change.js";
import { checkModuleFilter, readInbox } from "../inbox/read.js";
import { CmapError } from "../platform/errors.js";
import { jsonText } from "../platform/json.js";
import { someOf, atMost } from "../platform/lists.js";
import { unique, groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { excerpt, redact } from "../platform/redact.js";
import { fillTemplate } from "../platform/templates.js";
import { AGENT_DRAFT } from "../review/patch/schema.js";
import { type Mapped, mapWith } from "./mapped.js";

export interface AgentRequest {
  /** What the agent is asked, with the evidence. */
  text: string;
  /** The modules that it covers, the busiest first, and those that it had no room for. */
  modules: string[];
  leftOut: string[];
  warnings: string[];
}

const ANSWERS = `${PATHS.out}/drafted-facts.json`;
const MOST_MODULES = 12;
const MOST_FILES = 5;
const MOST_COMMITS = 5;
const MOST_KNOWN = 8;
const LONGEST_KNOWN = 120;
/** A commit that changes more than this says little of any one module. */
const WIDEST_COMMIT = 12;
/** The steps of a squashed branch ("use try/catch instead of let") end in no full stop. A labelled lesson needs none. */
const WHOLE_SENTENCE = /[.。]$|^\w+\([^)]*\): /;
const NO_TASK = new Set<string>();

const EXAMPLE = {
  schema: "cmap.map_patch.v1",
  source: AGENT_DRAFT,
  agent: "YOUR NAME",
  summary: "Drafted from code and history",
  operations: [
    {
      op: "module.semantic.update",
      fields: { module: "ID", purpose: "…" },
      quotes: [{ source: "PATH:LINE", text: "…" }],
    },
    {
      op: "trap.add",
      confidence: 0.8,
      fields: { text: "…", appliesTo: ["PATH"] },
      quotes: [{ source: "HASH", text: "…" }],
    },
  ],
};

function centralFiles({ importers, workShares }: Codebase, files: string[]): string[] {
  const most = (count: (file: string) => number): string[] => files.toSorted((a, b) => count(b) - count(a));
  const [busiest, mostUsed] = [
    most((file) => workShares.get(file) ?? 0),
    most((file) => importers.get(file)?.length ?? 0),
  ];
  return unique(busiest.flatMap((file, at) => [file, mostUsed[at] ?? file])).slice(0, MOST_FILES);
}

/** Reverts, then commits that give a reason, fixes first; the newest first. A subject alone teaches no rule. */
function commitLines({ commits, sources }: Codebase, files: string[]): string[] {
  const [own, code] = [new Set(files), new Set(sources)];
  const isMostlyOwn = ({ files: changed }: Commit): boolean => {
    const here = changed.filter((file) => own.has(file)).length;
    return here > 0 && 2 * here >= changed.filter((file) => code.has(file)).length;
  };
  return commits
    .filter((commit) => commit.files.length <= WIDEST_COMMIT && isMostlyOwn(commit))
    .map((commit) => {
      const reverts = isRevert(commit);
      const worth = 2 * Number(reverts) + Number(/^fix/i.test(commit.subject));
      return { commit, reverts, worth, reason: tellingSentence(commit, NO_TASK, reverts) };
    })
    .filter(({ reason = "", reverts }) => reverts || WHOLE_SENTENCE.test(reason))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_COMMITS)
    .map(
      ({ commit, reason }) =>
        `${commit.hash.slice(0, 10)} ${[commit.subject, ...(reason ? [reason] : [])].map((words) => JSON.stringify(excerpt(words, 240))).join(" ")}`,
    );
}

function section(label: string, items: string[], show: (item: string) => string = listItem): string[] {
  return items.length > 0 ? [`${label}:`, ...items.map((item) => show(item))] : [];
}

function moduleEvidence(codebase: Codebase, module: Mapped, files: string[], waiting: Change[]): string {
  const { id, paths, constraints = [], traps = [] } = module;
  const purposes = waiting.map((change) =>
    "purpose" in change && change.kind !== "verify" && change.module === id ? change.purpose : undefined,
  );
  const purpose = [module.purpose, ...purposes].find(Boolean);
  const isOwn = (change: FactChange): boolean =>
    moduleOf(change) === id || !!change.appliesTo?.some((path) => files.some((file) => covers(path, file)));
  const known = [...constraints, ...traps].map(({ text }) => excerpt(text, LONGEST_KNOWN));
  const drafted = waiting
    .filter(isFactChange)
    .filter(isOwn)
    .map(({ text }) => JSON.stringify(excerpt(text, LONGEST_KNOWN)));
  return [
    `## ${id} (${someOf(paths.map(codeSpan), 3)})`,
    purpose ? `Purpose: ${escapeBlock(excerpt(purpose, 240))}` : "It has no purpose yet.",
    `Central files: ${centralFiles(codebase, files).map(codeSpan).join(", ")}`,
    // Escaped as Markdown, a sentence could not be copied as a quote.
    ...section("Commits", commitLines(codebase, files), (line) => `- ${line}`),
    ...section("Known", atMost(known, MOST_KNOWN)),
    ...section("Waiting for review (unreviewed)", atMost(drafted, MOST_KNOWN)),
  ].join("\n");
}

/** Asks an agent for each module's purpose and rules. Modules that are only proposed count too. Writes nothing. */
export async function agentRequest(
  { root }: Project,
  { modules: named = [] }: { modules?: string[] } = {},
): Promise<AgentRequest> {
  requireContext(root);
  const draft = new Draft(root);
  await checkModuleFilter(draft, { module: named });
  const { candidates } = readInbox(draft);
  const mapped = mapWith((await draft.store()).context, candidates);
  const codebase = await readCodebase(root);
  const held = groupBy(codebase.sources, buildOwnership(mapped).ownerOf);
  const filesOf = ({ id }: Mapped): string[] => held.get(id) ?? [];
  const isWanted = (module: Mapped): boolean =>
    named.length > 0 ? named.some((id) => id.toLowerCase() === module.id.toLowerCase()) : filesOf(module).length > 0;
  const weight = (module: Mapped): number => workShareOf(codebase, filesOf(module));
  const wanted = mapped.filter(isWanted).sort((a, b) => weight(b) - weight(a) || filesOf(b).length - filesOf(a).length);
  if (wanted.length === 0)
    throw new CmapError({
      code: "no-modules",
      message: "No module holds any source code yet.",
      fix: "Run: cmap adopt",
    });
  const chosen = named.length > 0 ? wanted : wanted.slice(0, MOST_MODULES);
  const leftOut = wanted.slice(chosen.length).map(({ id }) => id);
  const changes = candidates.map(({ change }) => change);
  const sections = chosen.map((module) => moduleEvidence(codebase, module, filesOf(module), changes));
  const rest = `cmap propose --agent --module ${leftOut.join(",")}`;
  if (leftOut.length > 0)
    sections.push(`Stop after these modules, and tell the user that this gives the quieter ones: ${rest}`);
  const fields = { path: ANSWERS, patch: jsonText(EXAMPLE, 2).trimEnd(), modules: sections.join("\n\n") };
  const { note } = readHistory(root);
  return {
    text: redact(fillTemplate("requests/draft.md", fields)),
    modules: chosen.map(({ id }) => id),
    leftOut,
    warnings: note ? [note] : [],
  };
}
