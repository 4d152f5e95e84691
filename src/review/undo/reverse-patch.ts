import { isUtf8 } from "node:buffer";
import { applyPatch, structuredPatch } from "diff";
import * as z from "zod/mini";
import type { Edit } from "../../context/writer/draft.js";
import { decodeVerbatim } from "../../context/writer/encoding.js";
import { sha256 } from "../../platform/hash.js";
import { maskedLines } from "../../platform/secrets/in-file.js";
import { badEncoding, hasBom } from "../../platform/text.js";

/** Undoes one file's change. It is made on text with `\n` line ends, since git may convert those for a teammate. */
export const REVERSE_PATCH = z.object({
  path: z.string(),
  /** What the change did to the file as a whole, if more than edit it. */
  was: z.optional(z.enum(["created", "removed"])),
  /** The file was not valid text, before or after, and a lone surrogate in `lines` stands for a byte. */
  verbatim: z.optional(z.literal(true)),
  /** Some of `lines` have a secret masked. Only the local backup holds it. */
  masked: z.optional(z.literal(true)),
  /** For a created file, in place of hunks: a hash of the text that it was given. */
  sha256: z.optional(z.string()),
  /** `line` is where a hunk starts in the changed file. Each of `lines` starts with a space, `-` or `+`. */
  hunks: z.array(z.object({ line: z.int(), lines: z.array(z.string()) })),
});

export type ReversePatch = z.infer<typeof REVERSE_PATCH>;

/** Gives a hunk at the end of a file a line of context, so that text added below it counts as a later edit. */
const END = "\n(end of file)\n";

const HASH_LENGTH = 16;

type Hunks = ReversePatch["hunks"];

/** Rewrites the hunks' lines. Each has an index in the changed text or, if the patch brings it back, in the earlier one. */
function mapLines(
  hunks: Hunks,
  rewrite: (text: string, place: { now: number } | { earlier: number }) => string | undefined,
): Hunks {
  let shift = 0;
  return hunks.map(({ line, lines }) => {
    let now = line - 1;
    const rewritten = lines.map((whole) => {
      const [sign, text] = [whole.charAt(0), whole.slice(1)];
      const place = sign === "+" ? { earlier: now + shift++ } : { now: now++ };
      if (sign === "-") shift--;
      return sign + (rewrite(text, place) ?? text);
    });
    return { line, lines: rewritten };
  });
}

export function reversePatchOf({ path, before, after }: Edit): ReversePatch {
  const was = before ? (after ? undefined : "removed") : "created";
  const [now, earlier] = [after, before].map((bytes) => (bytes ? decodeVerbatim(bytes) : "") + END);
  const verbatim = [before, after].some((bytes) => bytes && badEncoding(bytes)) || undefined;
  if (was === "created" && !verbatim) return { path, was, sha256: sha256(now ?? "", HASH_LENGTH), hunks: [] };
  const { hunks } = structuredPatch(path, path, now ?? "", earlier ?? "", undefined, undefined, { context: 1 });
  const plain = hunks.map(({ oldStart, lines }) => ({ line: oldStart, lines }));
  const [safeNow, safeEarlier] = [now, earlier].map((text) => maskedLines(text ?? "", path));
  const safe = mapLines(plain, (_, place) => ("now" in place ? safeNow?.[place.now] : safeEarlier?.[place.earlier]));
  const masked = JSON.stringify(safe) !== JSON.stringify(plain) || undefined;
  return { path, was, verbatim, masked, hunks: safe };
}

/** The patch with the secrets that it would bring back, which `earlier`, the text before the change, still holds. */
export function withSecretsOf(earlier: string, patch: ReversePatch): ReversePatch {
  const [lines, safe] = [earlier.split("\n"), maskedLines(earlier, patch.path)];
  const hunks = mapLines(patch.hunks, (text, place) =>
    "earlier" in place && safe[place.earlier] === text ? lines[place.earlier] : undefined,
  );
  return { ...patch, hunks };
}

/** cmap 0.3 read a file that is not UTF-8 as Latin-1, so in its patch for one each character is a byte. */
export function patchFor(bytes: Buffer | undefined, patch: ReversePatch): ReversePatch {
  if (!bytes || isUtf8(bytes) || hasBom(bytes) || patch.verbatim) return patch;
  const asBytes = (line: string): string =>
    /[^\p{ASCII}\x80-\xff]/u.test(line) ? line : decodeVerbatim(Buffer.from(line, "latin1"));
  return { ...patch, hunks: patch.hunks.map(({ line, lines }) => ({ line, lines: lines.map(asBytes) })) };
}

/** The text with the change undone (undefined: no file), or false if a later edit is in the way. */
export function applyReversePatch(
  text: string | undefined,
  { path, was, masked, hunks, sha256: hash }: ReversePatch,
): string | undefined | false {
  if (text === undefined ? was !== "removed" : was === "removed") return was === "created" ? undefined : false;
  if (hash !== undefined) return sha256(text + END, HASH_LENGTH) === hash ? undefined : false;
  const count = (lines: string[], left: string): number => lines.filter((line) => !line.startsWith(left)).length;
  const full = hunks.map(({ line, lines }) => {
    return { oldStart: line, newStart: line, oldLines: count(lines, "+"), newLines: count(lines, "-"), lines };
  });
  const patch = { oldFileName: path, newFileName: path, oldHeader: "", newHeader: "", hunks: full };
  const safe = masked ? maskedLines(text ?? "", path) : [];
  const result = applyPatch((text ?? "") + END, patch, {
    autoConvertLineEndings: false,
    compareLine: (number, line, _, wanted) => line === wanted || safe[number - 1] === wanted,
  });
  if (result === false || !result.endsWith(END)) return false;
  const restored = result.slice(0, -END.length);
  return was !== "created" ? restored : restored === "" && undefined;
}
