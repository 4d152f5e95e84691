// What the page is given. Plain data, already redacted; the page's own code imports only types from here.
import type { IndexedFacts } from "../../briefing/facts/fact-index.js";
import type { Context, Fact, Finding, OtherMemory, Section } from "../../context/model.js";
import type { Doubt, DriftFinding } from "../../drift/model.js";
import type { RankIndex } from "../../graph/rank.js";
import type { Checkpoint, CHECKPOINT_HEADINGS } from "../../handoff/model.js";
import type { Picture } from "../layout/model.js";
import type { Candidate } from "../../inbox/change.js";

export type UiLanguage = "en" | "zh-CN";

export interface Layers {
  /** Compare the docs with the code, and grade each module. */
  freshness?: boolean;
  /** Add the generated evidence. */
  evidence?: boolean;
  /** Add the candidates, with their diffs. */
  inbox?: boolean;
  /** Add what linked memories say. They may be private where this project is not. */
  links?: boolean;
}

export type Tag =
  | "p"
  | "h3"
  | "ul"
  | "ol"
  | "li"
  | "blockquote"
  | "pre"
  | "code"
  | "em"
  | "strong"
  | "br"
  | "a"
  | "table"
  | "tbody"
  | "tr"
  | "th"
  | "td";

/** Markdown, parsed. A string is always text: there is no way to say "raw HTML". */
export type Rich = string | { tag: Tag; children: Rich[]; href?: string; start?: number };

export interface DocSection extends Pick<Section, "heading" | "line" | "endLine"> {
  body: Rich[];
}

/** A constraint or trap, with its text parsed. */
export type PageFact = Omit<Fact, "text" | "endLine"> & { body: Rich[] };

/** What `verify` finds. One that the code has caused also names the fact and the place in the code. */
export type PageFinding = Finding & Partial<Pick<DriftFinding, "factText" | "source">>;

export interface ModulePage {
  id: string;
  /** The purpose as one line of plain text. */
  summary: string;
  /** Source files that it owns, tests apart. */
  files: number;
  purpose: Rich[];
  /** The rest of its doc, without its constraints and traps. */
  sections: DocSection[];
}

export interface OpenCheckpoint extends Pick<Checkpoint, "path" | "name" | "branch" | "updatedAt"> {
  fields: { field: CheckpointField; body: Rich[] }[];
}

export type CheckpointField = keyof typeof CHECKPOINT_HEADINGS;

export interface Freshness {
  module: string;
  grade: "broken" | "changed" | "touched" | "current" | "unwatched";
  /** Who reviewed it last, and when. */
  review: string;
  /** Its files that have changed since. */
  touched: string[];
}

export interface EvidenceEntry {
  module?: string;
  date: string;
  summary: string;
  /** Files and commands. */
  cites: string[];
}

export interface InboxEntry extends Pick<
  Candidate,
  "id" | "kind" | "module" | "change" | "risk" | "source" | "evidence" | "quotes" | "needsReading"
> {
  /** The change, in cmap's words. */
  says: string;
  /** The proposer's own summary, which nothing holds to the change. */
  why?: string;
  /** The same for candidates of which only one can hold, such as two corrections of one fact. */
  subject?: string;
  /** Proposed modules that must be accepted with it. */
  restsOn: string[];
  /** How it repeats or contradicts a fact. */
  overlaps: string[];
  diff: string;
  /** Why it cannot be accepted as things stand. */
  refusal?: string;
}

export interface Inbox {
  candidates: InboxEntry[];
}

export interface Health {
  coverage: { files: number; owned: number; percent: number; gaps: { folder: string; files: number }[] };
  findings: PageFinding[];
  /** Absent unless the docs were compared with the code. */
  freshness?: Freshness[];
  doubts: Doubt[];
}

/** What nobody has reviewed. Each part is present only if it was asked for. */
export interface UnreviewedData {
  evidence?: EvidenceEntry[];
  inbox?: Inbox;
}

/** A link is not shown unless it was asked for and is on this machine. */
export type PageMemory = Pick<OtherMemory, "name" | "kind" | "folder"> & { isShown: boolean };

export interface ViewData extends Health, UnreviewedData {
  lang: UiLanguage;
  /** Without the docs' sections and facts, which `pages` and `facts` hold. */
  context: Context;
  memories: PageMemory[];
  index: RankIndex;
  factIndex: IndexedFacts;
  purpose: Rich[];
  facts: PageFact[];
  pages: ModulePage[];
  /** In the order of `context.decisions`. */
  decisionBodies: Rich[][];
  checkpoints: OpenCheckpoint[];
  picture: Picture;
}
