import path from "node:path";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import type { Warned } from "../agent-tools.js";

/** One element of a tool's JSON array. */
export interface Item {
  kind: string;
  /** Root-relative. */
  path?: string;
  [key: string]: unknown;
}

export interface Items extends Warned {
  items: Item[];
}

/** Pi asks for less than 50 KB. */
const MOST_BYTES = 45_000;

export function fits(items: Item[]): boolean {
  return Buffer.byteLength(JSON.stringify(items)) <= MOST_BYTES;
}

/** The array as text, with paths as Pi's own tools take them. A long one is cut, and its last item says so. */
export function itemsText({ root, cwd }: Project, { items, warnings }: Required<Items>): string {
  const warned = warnings.map((message) => ({ kind: "warning", message }));
  let kept = items;
  while (kept.length > 0 && !fits([...kept, ...warned])) kept = kept.slice(0, Math.floor(kept.length * 0.8));
  const message = `${items.length - kept.length} more left out; narrow the path or the query.`;
  const notice = kept === items ? [] : [{ kind: "notice", code: "output_truncated", message }];
  return JSON.stringify([...kept, ...warned, ...notice], (key, value: unknown) => {
    if (typeof value !== "string") return value;
    return key === "path" ? path.relative(cwd, path.join(root, value)).replaceAll("\\", "/") || "." : redact(value);
  });
}
