// The typed model of the canonical files. Plain data, so that it can be cached and shipped to a browser.
// Paths are root-relative with `/`; lines are 1-based and inclusive.
import type { Diagnostic } from "../platform/errors.js";

export interface Finding extends Diagnostic {
  level: "error" | "warning";
  module?: string;
}

export interface Place {
  path: string;
  line: number;
}

/** On what another memory states. Only a joined model has any: see `memories/`. */
export interface Foreign {
  /** That memory's name. */
  origin?: string;
  /** The folder whose files it speaks of, where that is not the whole project. */
  within?: string;
}

/** A memory that bears on this one. */
export interface OtherMemory {
  /** A link's name, or a folder from the outermost memory, which itself is `root`. */
  name: string;
  /** `nested` also stands for a checkout in a folder of several. A `sibling` is one that a relation names. */
  kind: "link" | "nested" | "outer" | "sibling";
  /** The way to it from this root. */
  folder: string;
  /** Of an outer one: its modules that own this whole folder. Their facts hold here as the project's do. */
  owners?: string[];
}

/** A heading of level 1 or 2 with the text below it. Text above the first heading has the heading "". */
export interface Section {
  heading: string;
  depth: number;
  line: number;
  endLine: number;
  /** Markdown, without comments and unfilled placeholders; empty if nothing else is there. */
  text: string;
}

/** Where and when a fact holds, and where it came from. With no path and no symbol, it holds for its whole doc. */
export interface FactScope {
  /** Normalised files, folders and globs. */
  appliesTo: string[];
  /** Such as `parse` or `Spinner.render`. */
  symbols: string[];
  /** The work that it bears on, such as "adding a CLI option". */
  when?: string;
  source?: string;
}

/** One list item or paragraph of a Constraints or Traps section. */
export interface Fact extends Place, FactScope, Foreign {
  /** A hash of the normalised text. */
  id: string;
  /** The id that cmap 0.3 gave it, where that is another: it hashed the scope, and not the lead-in. */
  formerId?: string;
  kind: "constraint" | "trap";
  /** With its lead-in, and without its scope. */
  text: string;
  /** What the subheadings and the paragraph above it put at the start of `text`, such as "Never: ". */
  leadIn?: string;
  /** That paragraph, which cmap 0.3 read as a fact of its own. */
  leadInParagraph?: { id: string; text: string; line: number; endLine: number };
  endLine: number;
  /** Absent for a fact of the whole project. */
  module?: string;
}

export interface VerifyCommand extends Place, Foreign {
  id: string;
  command: string;
  endLine: number;
  module?: string;
}

export interface Relation {
  /** In snake case, such as `depends_on`. */
  type: string;
  target: string;
  line: number;
  why?: string;
  produces?: string;
  impact?: string;
}

/** Routing never follows this relation. */
export const FORBIDDEN_RELATION = "must_not_depend_on";

export const RELATION_TYPES: readonly string[] = [
  "depends_on",
  "used_by",
  "dispatches_to",
  "reads_from",
  "writes_to",
  "validates",
  "renders",
  "generates",
  "guards",
  "adapts",
  "tests",
  "related_to",
  FORBIDDEN_RELATION,
];

/** Stored as `word`, or as `word^3` where the weight is not 1. */
export interface Keyword {
  word: string;
  weight: number;
}

export interface ModuleDoc extends Foreign {
  id: string;
  name: string;
  docPath: string;
  /** Normalised prefixes and globs. */
  paths: string[];
  /** The doc's line for each of `paths`. */
  pathLines: number[];
  exclude: string[];
  aliases: string[];
  tags: string[];
  keywords: Keyword[];
  /** The percentage of recent commits that changed the module. */
  activity?: number;
  layer?: string;
  risk?: string;
  status?: string;
  confidence?: string;
  relations: Relation[];
  purpose: string;
  constraints: Fact[];
  traps: Fact[];
  verifyCommands: VerifyCommand[];
  sections: Section[];
  /** Another memory's, and here only because a relation names it. No task routes to it. */
  contextOnly?: true;
}

export interface Decision extends Place, FactScope, Foreign {
  /** The file's name without `.md`, or a hash for a section of DECISIONS.md. */
  id: string;
  title: string;
  text: string;
  endLine: number;
  date?: string;
  status: string;
  modules: string[];
  /** A file that lists no modules. A section of DECISIONS.md bears only on the modules that it names. */
  wholeProject: boolean;
  supersedes: string[];
  supersededBy?: string;
  /** False once superseded, rejected, deprecated or merely proposed: such a decision leaves briefs. */
  active: boolean;
}

/** A row of MAP.md's Module Map. */
export interface MapRow {
  module: string;
  purpose: string;
  doc: string;
  aliases: string[];
  line: number;
}

/** A row of MAP.md's Natural Language Route. */
export interface RouteRow {
  words: string[];
  modules: string[];
  readFirst: string[];
  line: number;
}

/** Everything canonical, except the policy. */
export interface Context {
  name?: string;
  oneLiner: string;
  /** BRIEF.md's, which hold for the whole project. */
  constraints: Fact[];
  traps: Fact[];
  /** In id order. */
  modules: ModuleDoc[];
  /** Oldest first. */
  decisions: Decision[];
  mapRows: MapRow[];
  routeRows: RouteRow[];
  /** VERIFY.md's Required Commands. */
  requiredCommands: VerifyCommand[];
  /** Docs that could not be read, and so are missing above. */
  problems: Finding[];
  /** Files that are not valid text, and were read as far as they are. */
  badEncodings: Finding[];
  /** In a joined model: the memories that were joined in, and the links that are not on this machine. */
  others?: OtherMemory[];
  /** It is the model of a folder of checkouts, which has no memory of its own. */
  isSideBySide?: boolean;
  missingLinks?: (Finding & { link: string })[];
}
