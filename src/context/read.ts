import { checkoutsIn } from "../platform/checkouts.js";
import { CmapError, docWarnings } from "../platform/errors.js";
import { finishInterruptedWrite } from "../platform/journal.js";
import { someOf } from "../platform/lists.js";
import { hasContext, type Project } from "../platform/project.js";
import { memoryLeftOut } from "../platform/sparse.js";
import { shellQuote } from "../platform/text.js";
import { PATHS } from "./layout.js";
import type { Context } from "./model.js";
import type { Policy } from "./policy.js";
import { loadStore, type Store } from "./store.js";

export type { Store };

/** As {@link loadStore}, after waiting for a change that is landing, or completing one whose writer died. */
export async function readStore(root: string, edits?: Map<string, string | undefined>): Promise<Store> {
  await finishInterruptedWrite(root);
  return loadStore(root, edits);
}

/** The canonical model; empty where there is no `.context/`. Docs that cannot be read are in `problems`. */
export async function readContext(root: string): Promise<Context> {
  return (await readStore(root)).context;
}

/** A warning for each doc that cannot be read whole. */
export async function storeWarnings(root: string): Promise<string[]> {
  return docWarnings(await readContext(root));
}

/** The reviewed memory as plain data: modules, facts and decisions. The caller's own copy. */
export async function readMemory({ root }: Project): Promise<Context> {
  return structuredClone(await readContext(root));
}

/** The policy, for a command that acts on it: a broken policy.yml is refused, never replaced by defaults. */
export function strictPolicy(store: Store): Policy {
  const error = store.findings.find((finding) => finding.path === PATHS.policy && finding.level === "error");
  if (error) throw new CmapError(error);
  return store.policy;
}

/** The refusal for a folder of checkouts, if `root` is one. */
export function needsOneCheckout(root: string): CmapError | undefined {
  const checkouts = checkoutsIn(root);
  if (checkouts.length === 0) return undefined;
  const message = `This folder holds checkouts (${someOf(checkouts)}), and this command works on one.`;
  return new CmapError({ code: "no-context", message, fix: `Name it with: -C ${shellQuote(checkouts[0] ?? "")}` });
}

/** Refuses to go on where cmap has not been set up. */
export function requireContext(root: string): void {
  if (hasContext(root)) return;
  const fix = "Run `cmap adopt` to draft a map from the code, or `cmap init --auto` for an empty one.";
  throw (
    needsOneCheckout(root) ??
    memoryLeftOut(root) ??
    new CmapError({ code: "no-context", message: "This project has no .context/ folder yet.", fix })
  );
}
