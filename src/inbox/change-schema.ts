import * as z from "zod/mini";
import { keyOf } from "../context/syntax/yaml.js";
import { leavesRoot, normalisePath } from "../platform/paths.js";
import { oneLine } from "../platform/text.js";
import { validate } from "../platform/validate.js";
import type { Change, Kind } from "./change.js";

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

function listOf<T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  return z.array(item).check(z.minLength(1, "is empty"));
}

const filled = z.minLength(1, "is empty");
const anyText = cleaned((value) => value.trim());
const text = anyText.check(filled);
const line = cleaned(oneLine).check(filled);
const maybeText = z.optional(anyText);
const texts = z.optional(z.array(text));
const lines = z.optional(z.array(line));
const onOneLine = cleaned((value) => value).check(z.regex(/^[^\n]*$/, "must be one line"));
const path = line.check(
  z.overwrite(normalisePath),
  z.refine((value) => !leavesRoot(value), "is outside the project"),
);
const module = line.check(z.refine((id) => !/[\\/]|^\.\.?$/.test(id), "is not a module id"));
const scope = z.optional(module);
const relationType = line.check(z.overwrite(keyOf), z.regex(/^\w+$/, "is not a relation, such as depends_on"));
const between = (min: number, max: number): z.ZodMiniNumber => z.number().check(z.gte(min), z.lte(max));

const FIELDS = {
  module: { module, paths: z.array(path), aliases: lines, purpose: maybeText, purposeSource: z.optional(line) },
  path: { module, paths: listOf(path) },
  alias: { module, aliases: listOf(line) },
  keyword: {
    module,
    keywords: z.array(z.object({ word: line, weight: between(0.001, 999) })),
    activity: z.optional(between(0, 100)),
  },
  relation: { module, relations: listOf(z.object({ type: relationType, target: module, why: z.optional(line) })) },
  constraint: { module: scope, text },
  trap: { module: scope, text },
  decision: {
    modules: z.optional(z.array(module)),
    title: z.optional(line),
    text,
    supersedes: lines,
    date: z.optional(z.string().check(z.regex(/^\d{4}-\d{2}-\d{2}$/, "must be like 2026-03-01"))),
  },
  verify: { module: scope, command: text.check(z.regex(/^[^\n]*$/, "must be one line")), purpose: z.optional(line) },
  status: {
    goal: maybeText,
    done: maybeText,
    leftOff: maybeText,
    next: maybeText,
    files: z.optional(z.array(path)),
    risks: maybeText,
    verified: maybeText,
  },
  checkpoint: {
    task: text,
    next: text,
    hypothesis: maybeText,
    files: z.optional(z.array(path)),
    verified: maybeText,
    failed: maybeText,
    doNotRedo: maybeText,
    status: z.optional(line),
  },
  "close-checkpoint": { verified: text, next: maybeText, doNotRedo: maybeText },
  description: { module, purpose: maybeText, responsibilities: texts, constraints: texts, traps: texts, notes: texts },
  section: { module, heading: line, text: anyText, was: maybeText },
  "replace-path": { module, path, replacement: path },
  "remove-path": { module, path },
  "remove-relation": { module, type: relationType, target: line },
  "replace-fact": { module: scope, fact: line, was: maybeText, text },
  "remove-fact": { module: scope, fact: line, was: maybeText },
  "replace-text": {
    module: scope,
    doc: path,
    line: z.int().check(z.gte(1)),
    lineText: z.optional(onOneLine),
    from: onOneLine.check(filled),
    to: onOneLine,
  },
  evidence: { module: scope, text, files: z.optional(z.array(path)), commands: lines },
  note: { module: scope, text },
} satisfies Record<Kind, z.core.$ZodShape>;

const schemas = new Map<Kind, z.ZodMiniType<object>>();

/** A change of `kind` from untrusted fields, normalised. The error names the field. */
export function parseChange(kind: Kind, fields: object, where: { path?: string; within?: string } = {}): Change {
  const schema = schemas.get(kind) ?? z.object(FIELDS[kind]);
  schemas.set(kind, schema);
  return { kind, ...validate(schema, fields, { code: "bad-candidate", ...where }) } as Change;
}
