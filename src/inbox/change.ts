// What a candidate would change. Plain data: paths are root-relative, and no `module` means the whole project.
import type { Keyword, Relation, FactScope } from "../context/model.js";
import { isScoped } from "../context/scope.js";
import type { CheckpointFields, StatusFields } from "../handoff/model.js";
import { splitId } from "../memories/names.js";

/** `why` is a few words for `relation_explanations`, such as "type-only". */
export type ProposedRelation = Pick<Relation, "type" | "target" | "why">;

export type Change =
  /** A new module. Its purpose is a quotation, and `purposeSource` says from where. */
  | { kind: "module"; module: string; paths: string[]; aliases?: string[]; purpose?: string; purposeSource?: string }
  | { kind: "path"; module: string; paths: string[] }
  | { kind: "alias"; module: string; aliases: string[] }
  /** Replaces the module's earlier keywords. */
  | { kind: "keyword"; module: string; keywords: Keyword[]; activity?: number }
  | { kind: "relation"; module: string; relations: ProposedRelation[] }
  /** With a scope and no module, it goes to the module that holds the scope when it is accepted. */
  | ({ kind: "constraint" | "trap"; module?: string; text: string } & Partial<FactScope>)
  | ({
      kind: "decision";
      modules?: string[];
      title?: string;
      text: string;
      supersedes?: string[];
      date?: string;
    } & Partial<FactScope>)
  | { kind: "verify"; module?: string; command: string; purpose?: string }
  | ({ kind: "status"; files?: string[] } & Omit<StatusFields, "files">)
  /** A routine operation that the policy did not let through. */
  | ({ kind: "checkpoint" } & CheckpointFields)
  | { kind: "close-checkpoint"; verified: string; next?: string; doNotRedo?: string }
  /** Sets the purpose, and adds list items to the other sections. */
  | {
      kind: "description";
      module: string;
      purpose?: string;
      responsibilities?: string[];
      constraints?: string[];
      traps?: string[];
      notes?: string[];
    }
  /** Replaces the text of a `##` section, unless it no longer says `was`. */
  | { kind: "section"; module: string; heading: string; text: string; was?: string }
  | { kind: "replace-path"; module: string; path: string; replacement: string }
  | { kind: "remove-path"; module: string; path: string }
  | { kind: "remove-relation"; module: string; type: string; target: string }
  /**
   * `fact` is the id of a constraint, trap, verify command or decision; `was` is its text, for the reviewer.
   * What it does not give of a scope stays as it is.
   */
  | ({ kind: "replace-fact"; module?: string; fact: string; was?: string; text: string } & Partial<FactScope>)
  | { kind: "remove-fact"; module?: string; fact: string; was?: string }
  /** Replaces `from` on one line of a canonical doc. `lineText` finds that line again if it has moved. */
  | { kind: "replace-text"; module?: string; doc: string; line: number; lineText?: string; from: string; to: string }
  /** A file or folder has moved: every fact that applies to it follows, to another module's doc if need be. */
  | { kind: "move-scope"; module?: string; path: string; replacement: string }
  /** Goes to the generated evidence log, not to a doc. */
  | { kind: "evidence"; module?: string; text: string; files?: string[]; commands?: string[] }
  /** For a person to read: it names no edit. In a request for an alias, `task` is the task that found no module. */
  | { kind: "note"; module?: string; text: string; task?: string };

export type Kind = Change["kind"];
export type ChangeOf<K extends Kind> = Change & { kind: K };

export const RISKS = ["routine", "medium", "high"] as const;
export type Risk = (typeof RISKS)[number];

export type FactChange = ChangeOf<"constraint" | "trap" | "decision">;

export function isFactChange(change: Change): change is FactChange {
  return change.kind === "constraint" || change.kind === "trap" || change.kind === "decision";
}

export function isScopedChange(change: Change): change is FactChange {
  return isFactChange(change) && isScoped(change);
}

/** The module that a change is listed under. */
export function moduleOf(change: Change): string | undefined {
  if (change.kind === "decision") return change.modules?.[0];
  return "module" in change ? change.module : undefined;
}

/** The modules that must exist before a change can be applied. */
export function modulesNeededBy(change: Change): string[] {
  if (change.kind === "module" || change.kind === "note") return [];
  if (change.kind === "decision") return change.modules ?? [];
  const targets =
    change.kind === "relation" ? change.relations.flatMap(({ target }) => (splitId(target) ? [] : target)) : [];
  const module = moduleOf(change);
  return module === undefined ? targets : [module, ...targets];
}

/** The change without relations to modules that are not there; undefined if its own module is not. */
export function onKnownModules(
  change: Change,
  isKnown: (id: string) => boolean,
  isTarget = (id: string): boolean => isKnown(id) || !!splitId(id),
): Change | undefined {
  if (change.kind !== "relation") return modulesNeededBy(change).every(isKnown) ? change : undefined;
  const relations = change.relations.filter(({ target }) => isTarget(target));
  return isKnown(change.module) && relations.length > 0 ? { ...change, relations } : undefined;
}

/** A keyword as a doc stores it. */
export function keywordText({ word, weight }: Keyword): string {
  return weight === 1 ? word : `${word}^${weight}`;
}

/** Words that stand in the project, as they stand there. */
export interface Quote {
  /** A commit's hash, a path, or `path:line`. */
  source: string;
  text: string;
}

/** A change that someone wants, before it is filed. */
export interface Proposal {
  change: Change;
  /** What proposed it: `manual`, `propose`, `mappatch`, `relate`, `reconcile`, `obsidian-pull` or `route`. */
  source: string;
  /** One line each: a path, `path:line`, a commit, a command or a remark. */
  evidence?: string[];
  /** What it rests on, for the reviewer to read. */
  quotes?: Quote[];
  /** It was drafted from prose, so a bare `accept --all` leaves it for a person to read. */
  needsReading?: boolean;
  /** By default, the change in words. */
  summary?: string;
  author?: string;
  /** From 0 to 1; by default 0.5. */
  confidence?: number;
  /** Can raise the kind's own risk, never lower it. */
  risk?: Risk;
  /** Overrides the kind's `type`, for an operation of cmap 0.2 that has its own name. */
  type?: string;
}

type Optional = "author" | "quotes" | "needsReading";

/** A proposal in the inbox. */
export interface Candidate extends Required<Omit<Proposal, Optional>>, Pick<Proposal, Optional> {
  id: string;
  kind: Kind;
  module?: string;
  createdAt?: string;
  /** The text that it would have overwritten when it was filed. */
  replaces?: string;
  /** Why it was rejected or dropped. */
  verdict?: { reason: string; reviewer?: string; at?: string };
  /** Its file. */
  path: string;
}
