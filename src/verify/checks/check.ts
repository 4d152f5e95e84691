import type { Context, Finding } from "../../context/model.js";
import type { Store } from "../../context/read.js";
import type { Draft } from "../../context/writer/draft.js";

/** What a check looks at. The draft lets a transaction check a change before it is written. */
export interface Subject {
  draft: Draft;
  store: Store;
  context: Context;
  /** The project's files, listed on first use. */
  files: () => string[];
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
