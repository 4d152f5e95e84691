// A backup stays on this machine and holds whole files, byte for byte, in the format of cmap 0.2.
import { isUtf8 } from "node:buffer";
import * as z from "zod/mini";
import { jsonText, parseJson } from "../../platform/json.js";
import { validate } from "../../platform/validate.js";
import { fileTime, PATHS } from "../layout.js";
import type { Draft } from "./draft.js";

export const MOVES = z.optional(z.array(z.object({ from: z.string(), to: z.string() })));

const BACKUP = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      /** Null where the file did not exist. */
      content: z.nullable(z.string()),
      encoding: z.optional(z.literal("base64")),
      /** The hash of what the change left, or null if it removed the file. Absent where any later state will do. */
      after: z.optional(z.nullable(z.string())),
    }),
  ),
  moves: MOVES,
});

export type Backup = z.infer<typeof BACKUP>;
export type BackupFile = Backup["files"][number];

/** Sorts by time, and needs no counter. */
export function newRecordId(time: Date = new Date()): string {
  return `${fileTime(time)}-${Math.random().toString(36).slice(2, 8).padEnd(6, "0")}`;
}

export function backupFileOf(path: string, bytes: Buffer | undefined): BackupFile {
  const encoding = bytes && !isUtf8(bytes) ? "base64" : undefined;
  return { path, content: bytes?.toString(encoding ?? "utf8") ?? null, encoding };
}

export function bytesOf({ content, encoding }: BackupFile): Buffer | undefined {
  return content === null ? undefined : Buffer.from(content, encoding ?? "utf8");
}

export function writeBackup(draft: Draft, id: string, backup: Backup): void {
  draft.write(`${PATHS.backups}/${id}.json`, jsonText({ id, createdAt: new Date().toISOString(), ...backup }));
}

/** Undefined if there is none. Throws on one that is damaged. */
export function readBackup(draft: Draft, id: string): Backup | undefined {
  const path = `${PATHS.backups}/${id}.json`;
  const text = draft.read(path, Infinity);
  return text ? validate(BACKUP, parseJson(text, { path }), { code: "bad-record", path }) : undefined;
}
