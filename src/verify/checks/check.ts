import type { Context, Finding, ModuleDoc } from "../../context/model.js";
import type { Store } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";
import type { Joined } from "../../memories/read.js";
import type { LeftOut } from "../../platform/sparse.js";
import { plural } from "../../platform/text.js";

/** What a check looks at. The draft lets a transaction check a change before it is written. */
export interface Subject {
  draft: Draft;
  store: Store;
  context: Context;
  /** With the other memories, which may own files here and which relations may name. */
  joined: Joined;
  /** The project's files, listed on first use. Those that a sparse checkout leaves out count. */
  files: () => string[];
  leftOut: LeftOut;
}

export interface Check {
  /** What `verify` reports under `ok` when the check finds nothing. */
  ok: string;
  run(subject: Subject): Finding[];
}

type Details = Omit<Finding, "level" | "code" | "fix" | "path"> & { path: string; fix: string };

export function error(code: string, details: Details): Finding {
  return { level: "error", code, line: 1, ...details };
}

export function warning(code: string, details: Details): Finding {
  return { level: "warning", code, line: 1, ...details };
}

/** The place of a finding in a module's doc. */
export function inDoc({ id, docPath }: ModuleDoc, line = 1): Pick<Details, "path" | "line" | "module"> {
  return { path: docPath, line, module: id };
}

export function andMoreFiles(first: string, more: number): string {
  return more > 0 ? `${first} and ${plural(more, "more file")}` : first;
}
