import { CONTEXT, PATHS, trustOf } from "../../context/layout.js";
import type { Finding } from "../../context/model.js";
import { statementsOf, type Statement } from "../../context/statements.js";
import { sharesText } from "../../context/writer/new-secrets.js";
import { readCache, writeCache } from "../../platform/cache.js";
import { unlessRefused } from "../../platform/errors.js";
import { isUnchanged, refreshEntries, stampFiles, type Stamped } from "../../platform/file-cache.js";
import { listTree, treeReader } from "../../platform/files.js";
import { uniqueBy } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import { secretsInFile } from "../../platform/secrets/in-file.js";
import { lineAt } from "../../platform/text.js";
import { warning, type Check, type Subject } from "./check.js";

interface Scanned extends Stamped {
  found: { kind: string; line: number }[];
}

/** Logs grow past the limit of a doc. */
const LARGEST_SCANNED = 64 * 1024 * 1024;
const MOST_PER_FILE = 100;

function scan(file: Stamped, read: (path: string) => string | undefined, allowed: string[]): Scanned {
  const text = unlessRefused(() => read(file.path)) ?? "";
  const secrets = secretsInFile(text, file.path, allowed).slice(0, MOST_PER_FILE);
  const found = secrets.map(({ kind, start }) => ({ kind, line: lineAt(text, start) }));
  return { ...file, found: uniqueBy(found, ({ line }) => String(line)) };
}

async function scanMemory(root: string, allowed: string[]): Promise<Scanned[]> {
  const paths = listTree(root, CONTEXT, PATHS.backups).filter(sharesText);
  const stored = readCache<{ allowed: string[]; files: Scanned[] }>(root, "secrets");
  const known = stored?.allowed.join("\n") === allowed.join("\n") ? stored.files : [];
  const now = stampFiles(root, paths);
  if (isUnchanged(known, now)) return known;
  const read = treeReader(root, CONTEXT, LARGEST_SCANNED);
  const files = await refreshEntries(known, now, (file) => scan(file, read, allowed));
  writeCache(root, "secrets", { allowed, files });
  return files;
}

function remedy(path: string, fact?: Statement): string {
  // Forgetting a decision keeps its text.
  if (fact && fact.kind !== "decision") return `edit the line, or run: cmap forget ${fact.id} --reason "Held a secret"`;
  if (isWithin(path, PATHS.decisions)) return "take it out of the file, and out of the file's name if it is there.";
  return trustOf(path) === "canonical" ? "take it out of the line." : "take it out of the line, or delete the file.";
}

/** Only a warning, since a secret is known by its look alone. No finding quotes it. */
export async function noSecrets({ draft, store, context }: Subject): Promise<Check> {
  const files = (await scanMemory(draft.root, store.policy.secrets.allow)).filter(({ found }) => found.length > 0);
  const statements = files.length > 0 ? statementsOf(context) : [];
  const findings = files.flatMap(({ path, found }) =>
    found.map(({ kind, line }): Finding => {
      const fact = statements.find((one) => one.path === path && one.line <= line && line <= one.endLine);
      return warning("secret", {
        path,
        line,
        module: fact?.modules[0],
        message: `${fact ? `The ${fact.kind === "verify" ? "command" : fact.kind} ${fact.id}` : "This line"} seems to hold ${kind}.`,
        fix: `If it is not a secret, list the value under secrets.allow in policy.yml. Otherwise revoke it, since git keeps what was committed, and then ${remedy(path, fact)}`,
      });
    }),
  );
  return { ok: "No committed file of the memory holds a secret", run: () => findings };
}
