// `cmap migrate --encoding`: saves files as UTF-8, from an encoding that the person states.
import { CONTEXT, trustOf } from "../context/layout.js";
import { decodeUtf8With } from "../context/writer/encoding.js";
import type { WriteOptions } from "../context/writer/transact.js";
import { CmapError, noSuchFile, type Diagnostic } from "../platform/errors.js";
import { projectPath, type Project } from "../platform/project.js";
import { badEncoding, encodingOf, hasBom, plural, type Decode } from "../platform/text.js";
import { reviewedChange, type Recorded } from "./reviewed-change.js";

export interface EncodingMigration extends WriteOptions {
  encoding: string;
  /** By default, the text files under `.context/` that are not generated. */
  files?: string[];
  /** Convert all of a file, even one that is mostly UTF-8. */
  whole?: boolean;
}

function decoderFor(encoding: string): Decode {
  // TextDecoder takes this name for Windows-1252, which would give some facts other ids than cmap 0.3 did.
  if (/^(latin-?1|iso[-_]?8859-?1)$/i.test(encoding)) return (bytes) => bytes.toString("latin1");
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node reads Windows-1252 as Latin-1.
    return (bytes) => decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    const fix = "Use a name such as latin1, windows-1252, windows-1251, gbk, big5, shift_jis or euc-kr.";
    throw new CmapError({ code: "unknown-encoding", message: `No encoding is called "${encoding}".`, fix });
  }
}

/** Converting the whole of such a file would garble what is right in it. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const count = (pattern: RegExp): number => bytes.toString().match(pattern)?.length ?? 0;
  return hasBom(bytes) || count(/[^\p{ASCII}\uFFFD]/gu) >= count(/\uFFFD/g);
}

function toUtf8(bytes: Buffer, problem: Diagnostic, decode: Decode, { encoding, whole }: EncodingMigration): Buffer {
  if (encodingOf(bytes) !== "utf-8") throw new CmapError(problem);
  const keepsUtf8 = !whole && isMostlyUtf8(bytes);
  try {
    return Buffer.from(keepsUtf8 ? decodeUtf8With(bytes, (byte) => decode(Buffer.of(byte))) : decode(bytes));
  } catch {
    const [message, fix] = keepsUtf8
      ? [`This file is mostly UTF-8, and its stray bytes are not ${encoding}.`, "Retype the line, or pass --whole."]
      : [`This file is not ${encoding} either.`, "State the encoding that it was saved in."];
    throw new CmapError({ ...problem, message, fix });
  }
}

/** Converts the files that are not valid text, and leaves the others. This is a person's act. */
export async function migrateEncoding(
  project: Project,
  options: EncodingMigration,
): Promise<Recorded & { summary: string; files: string[] }> {
  const decode = decoderFor(options.encoding);
  const named = options.files?.map((file) => projectPath(project, file)) ?? [];
  return reviewedChange(project.root, { dryRun: options.dryRun, action: "migrate" }, (draft) => {
    const isText = (path: string): boolean => /\.(md|ya?ml|jsonl?)$/i.test(path) && trustOf(path) !== "generated";
    const files: string[] = [];
    for (const path of named.length > 0 ? named : draft.list(CONTEXT).filter(isText)) {
      const bytes = draft.readBytes(path);
      if (!bytes && named.length > 0) throw noSuchFile(path);
      const problem = bytes && badEncoding(bytes, path);
      if (!problem) continue;
      draft.writeBytes(path, toUtf8(bytes, problem, decode, options));
      files.push(path);
    }
    return { files, summary: `Converted ${plural(files.length, "file")} from ${options.encoding} to UTF-8.` };
  });
}
