// cmap calls no model. It hands the user's own agent the evidence, and checks the quotes that come back.
import { PATHS } from "../context/layout.js";
import { requireContext } from "../context/read.js";
import { listItem, codeSpan, escapeBlock } from "../context/syntax/escape.js";
import { Draft } from "../context/writer/draft.js";
import { isRevert } from "../evidence/commits/reverts.js";
import { sentencesOf } from "../evidence/commits/sentences.js";
import { type Codebase, readCodebase, workShareOf } from "../evidence/drafts/codebase.js";
import { readHistory } from "../evidence/history.js";
import { covers, buildOwnership } from "../graph/ownership.js";
import { type Change, type FactChange, moduleOf, isFactChange } from "../inbox/change.js";
import { checkModuleFilter, readInbox } from "../inbox/read.js";
import { CmapError } from "../platform/errors.js";
import { jsonText } from "../platform/json.js";
import { someOf, atMost } from "../platform/lists.js";
import { unique, groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { fillTemplate } from "../platform/templates.js";
import { clip } from "../platform/text.js";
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
/** A commit that changes more than this says little of any one module. */
const WIDEST_COMMIT = 12;
const GIVES_REASON =
  /\b(because|otherwise|must|never|cannot|can't|instead|so that|breaks?|broke|regression|on purpose|intentional\w*)\b/i;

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

/** Reverts, then commits that give a reason, then fixes; the newest first. */
function commitLines({ commits }: Codebase, files: string[]): string[] {
  const own = new Set(files);
  const telling = commits
    .filter((commit) => commit.files.length <= WIDEST_COMMIT && commit.files.some((file) => own.has(file)))
    .map((commit) => {
      const reason = sentencesOf(commit.body).find(({ text }) => GIVES_REASON.test(text))?.text;
      return {
        commit,
        reason,
        worth: 2 * Number(isRevert(commit)) + 2 * Number(!!reason) + Number(/^fix/i.test(commit.subject)),
      };
    });
  return telling
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_COMMITS)
    .map(
      ({ commit, reason }) =>
        `${commit.hash.slice(0, 10)} ${[commit.subject, ...(reason ? [reason] : [])].map((words) => JSON.stringify(clip(redact(words), 240))).join(" ")}`,
    );
}

function section(label: string, items: string[]): string[] {
  return items.length > 0 ? [`${label}:`, ...items.map((item) => listItem(item))] : [];
}

function moduleEvidence(codebase: Codebase, module: Mapped, files: string[], waiting: Change[]): string {
  const { id, paths, constraints = [], traps = [] } = module;
  const purposes = waiting.map((change) =>
    "purpose" in change && change.kind !== "verify" && change.module === id ? change.purpose : undefined,
  );
  const purpose = [module.purpose, ...purposes].find(Boolean);
  const isOwn = (change: FactChange): boolean =>
    moduleOf(change) === id || !!change.appliesTo?.some((path) => files.some((file) => covers(path, file)));
  const known = [...constraints, ...traps, ...waiting.filter(isFactChange).filter(isOwn)].map(({ text }) =>
    clip(text, 120),
  );
  return [
    `## ${id} (${someOf(paths.map(codeSpan), 3)})`,
    purpose ? `Purpose: ${escapeBlock(clip(purpose, 240))}` : "It has no purpose yet.",
    `Central files: ${centralFiles(codebase, files).map(codeSpan).join(", ")}`,
    ...section("Commits", commitLines(codebase, files)),
    ...section("Known", atMost(known, MOST_KNOWN)),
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
  if (leftOut.length > 0) sections.push(`For the other modules: cmap propose --agent --module ${leftOut.join(",")}`);
  const fields = { path: ANSWERS, patch: jsonText(EXAMPLE, 2).trimEnd(), modules: sections.join("\n\n") };
  const { note } = readHistory(root);
  return {
    text: redact(fillTemplate("requests/draft.md", fields)),
    modules: chosen.map(({ id }) => id),
    leftOut,
    warnings: note ? [note] : [],
  };
}
