// The schemas that a change's fields are made of.
import * as z from "zod/mini";
import { normaliseSymbol } from "../../context/scope.js";
import { keyOf } from "../../context/syntax/yaml.js";
import { splitId } from "../../memories/names.js";
import { leavesRoot, normalisePath } from "../../platform/paths.js";
import { oneLine } from "../../platform/text.js";

/** A fact that nobody can read at a glance is not reviewed, and this keeps a candidate's file readable by cmap. */
const LONGEST_TEXT = 100_000;

function cleaned(clean: (text: string) => string): z.ZodMiniString<string> {
  return z.string().check(
    z.maxLength(LONGEST_TEXT, `is over the limit of ${LONGEST_TEXT} characters`),
    // A reviewer must see all that they accept.
    z.refine((value) => !/(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(value), "holds a control character"),
    z.overwrite((value) => clean(value.normalize("NFC").replace(/\r\n?/g, "\n"))),
  );
}

export function listOf<T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  return z.array(item).check(z.minLength(1, "is empty"));
}

export const filled = z.minLength(1, "is empty");
export const anyText = cleaned((value) => value.trim());
export const text = anyText.check(filled);
export const line = cleaned(oneLine).check(filled);
export const maybeText = z.optional(anyText);
export const texts = z.optional(z.array(text));
export const lines = z.optional(z.array(line));
export const unbroken = z.regex(/^[^\n]*$/, "must be one line");
export const onOneLine = cleaned((value) => value).check(unbroken);
export const path = line.check(
  z.overwrite(normalisePath),
  z.refine((value) => !leavesRoot(value), "is outside the project"),
);
export const module = line.check(z.refine((id) => !/[\\/]|^\.\.?$/.test(id), "is not a module id"));
/** A nested memory's name, before the colon, is a path. */
export const relationTarget = line.check(
  z.refine((id) => module.safeParse(splitId(id)?.id ?? id).success, "is not a module id"),
);
export const maybeModule = z.optional(module);
export const maybePaths = z.optional(z.array(path));
export const relationType = line.check(z.overwrite(keyOf), z.regex(/^\w+$/, "is not a relation, such as depends_on"));
export const between = (min: number, max: number): z.ZodMiniNumber => z.number().check(z.gte(min), z.lte(max));
export const scope = {
  appliesTo: maybePaths,
  symbols: z.optional(
    z.array(line.check(z.overwrite(normaliseSymbol), z.regex(/^[^\s`,]+$/, "is not a name, such as Cart.total"))),
  ),
  when: z.optional(line),
  source: z.optional(line),
};
