import type { CodePlace } from "../../drift/model.js";
import type { ScriptCall } from "../../drift/script-calls.js";
import type { ChangePoint } from "../../evidence/file-history.js";
import type { Listing } from "./listing.js";
import type { Past } from "./past.js";
import type { ProjectFiles } from "./project-files.js";

/** Something that a rule file speaks of as if it were there. */
export interface Claim {
  kind: "path" | "scope" | "link" | "symbol" | "script" | Runner;
  /** As the file spells it. */
  word: string;
  /** The rule file, and the line's number and text. */
  path: string;
  line: number;
  text: string;
  /** The folder whose rules the file holds. */
  folder: string;
  call?: ScriptCall;
  /** A path in a drawing of folders. */
  isDrawn?: boolean;
  /** It reads as a ban, an example or history, so its loss is listed and fails nothing. */
  isExcused?: boolean;
}

/** A program that runs named tasks from a file of its own. */
export type Runner = "make" | "just";

/** What is known of a claim that has become false. */
export interface Gone {
  /** Where the thing was. */
  was: string;
  /** Absent if git does not know. */
  point?: ChangePoint;
  /** What to write in its place. */
  now?: string;
  /** Where that is. */
  source?: CodePlace;
}

/**
 * `unknown`: it is not here, and nothing shows that it was when its line was written.
 * `foreign`: nor does it look like something of the project's own, as `console.log` and `application/json` do not.
 */
export type Verdict = Gone | "holds" | "unknown" | "foreign";

/** What every check may look at. */
export interface Evidence {
  files: ProjectFiles;
  today: Listing;
  past: Past;
  /** The names of symbols and files that the project's code and settings still hold. */
  spelled: Set<string>;
}
