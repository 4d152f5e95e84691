// What `inbox review` does apart from the terminal: rewording a candidate, and carrying out the verdicts.
import { findModule } from "../context/lookup.js";
import { splitList } from "../context/syntax/fields.js";
import { onKnownModules, keywordText, type Candidate, type Change } from "../inbox/change.js";
import { parseChange } from "../inbox/kinds/index.js";
import { readInbox } from "../inbox/read.js";
import { draftRejections } from "../inbox/settle.js";
import type { Project } from "../platform/project.js";
import { oneLine } from "../platform/text.js";
import { draftAcceptance, type Acceptance } from "./accept.js";
import { ownScriptJudge } from "./own-script.js";
import { transactAsPerson } from "./reviewed-change.js";

export interface Verdicts {
  /** As the reviewer saw them, whatever their files say by now. */
  accepted: Candidate[];
  /** The files of those that were accepted in bulk, unseen. */
  unseen: Set<string>;
  /** The files of those that were reworded. */
  edited: Set<string>;
  /** The reason, by file. */
  rejected: Map<string, string>;
}

/** These say what a change is about, and are not its wording. */
const FIXED = [
  "kind",
  "module",
  "fact",
  "was",
  "doc",
  "line",
  "lineText",
  "path",
  "from",
  "purposeSource",
  "source",
  "date",
  "activity",
];
const BETWEEN_COMMAS = ["paths", "aliases", "modules", "files", "supersedes", "appliesTo", "symbols"];

/** The parts of a change that a reviewer can retype, each as one line. */
export function wordingOf(change: Change): [field: string, text: string][] {
  if (change.kind === "keyword") return [["keywords", change.keywords.map(keywordText).join(", ")]];
  if (change.kind === "relation")
    return [["relations", change.relations.map((one) => `${one.type} ${one.target}`).join(", ")]];
  const fields = change.kind === "module" ? { paths: [], aliases: [], purpose: "", ...(change as object) } : change;
  return Object.entries(fields).flatMap(([field, value]: [string, unknown]): [string, string][] => {
    if (FIXED.includes(field) || value === undefined) return [];
    if (typeof value === "string") return [[field, oneLine(value)]];
    return [[field, oneLine((value as string[]).join(BETWEEN_COMMAS.includes(field) ? ", " : " | "))]];
  });
}

function valueOf(change: Change, field: string, text: string): unknown {
  if (change.kind === "keyword") {
    return splitList(text).map((item) => ({ word: item.split("^")[0], weight: Number(item.split("^")[1] ?? 1) }));
  }
  if (change.kind === "relation") {
    return splitList(text).map((item) => {
      const [type, target] = item.split(/\s+/);
      return change.relations.find((one) => one.type === type && one.target === target) ?? { type, target };
    });
  }
  if (BETWEEN_COMMAS.includes(field)) return splitList(text);
  return Array.isArray((change as Record<string, unknown>)[field]) ? text.split(" | ").filter(Boolean) : text;
}

/** The change with one part of {@link wordingOf} retyped. Throws if that makes it malformed. */
export function reworded(change: Change, field: string, text: string): Change {
  // A purpose in the reviewer's own words is no longer a quotation.
  const source = field === "purpose" ? { purposeSource: undefined } : {};
  return parseChange(change.kind, { ...change, ...source, [field]: valueOf(change, field, text) });
}

/** Carries out a whole review in one transaction. Candidates that left the inbox meanwhile are passed over. */
export async function settleReview(
  { root }: Project,
  verdicts: Verdicts,
  reviewer: string,
): Promise<Acceptance & { rejected: number; dropped: string[] }> {
  return transactAsPerson(root, {}, async (draft) => {
    const rejections = [...verdicts.rejected].filter(([file]) => draft.exists(file));
    const dropped = await draftRejections(
      draft,
      new Map(rejections.map(([file, reason]) => [file, { reason, reviewer }])),
    );
    const { context } = await draft.store();
    const pending = readInbox(draft).candidates;
    const isKnown = (id: string): boolean =>
      !!findModule(context, id) || pending.some(({ kind, module }) => kind === "module" && module === id);
    const accepted = verdicts.accepted
      .filter(({ path }) => draft.exists(path))
      .map((candidate) => ({ ...candidate, change: onKnownModules(candidate.change, isKnown) ?? candidate.change }));
    const isOwnScript = ownScriptJudge(root);
    const mayAddCommand = (command: string, { path }: Candidate): boolean =>
      !verdicts.unseen.has(path) || isOwnScript(command);
    const acceptance = await draftAcceptance(draft, accepted, {
      pending,
      reviewer,
      mayAddCommand,
      edited: verdicts.edited,
    });
    return { ...acceptance, rejected: rejections.length, dropped };
  });
}
