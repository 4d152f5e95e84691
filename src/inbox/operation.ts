// Reads the loosely shaped `fields` of a patch operation, or of a stored candidate, as a change.
import { splitList } from "../context/syntax/fields.js";
import type { Change, Kind } from "./change.js";
import { KIND_NAMES, KINDS, parseChange } from "./kinds/index.js";

export type Fields = Record<string, unknown>;

export interface Operation {
  /** A candidate's type, or a patch's op. */
  type: string;
  summary: string;
  target?: string;
  fields: Fields;
}

const KIND_OF_TYPE = new Map<string, Kind>([
  ...KIND_NAMES.map((kind) => [KINDS[kind].type, kind] as const),
  ...KIND_NAMES.map((kind) => [`candidate.${kind}`, kind] as const),
  ["module.update", "description"],
  ["verify.policy.update", "verify"],
  ["verification.evidence", "evidence"],
  ["verification.record", "evidence"],
  ["evidence.append", "evidence"],
]);

/** The first of the spellings that is given. */
function firstOf(fields: Fields, ...names: string[]): unknown {
  return names.map((name) => fields[name]).find((value) => value !== undefined && value !== null && value !== "");
}

/** One value where a list is usual is a list of one. */
function asList(value: unknown): unknown {
  if (typeof value === "number") return [String(value)];
  return typeof value === "string" ? [value] : value;
}

/** A list where text is usual is a Markdown list. */
function asText(value: unknown): unknown {
  const isTexts = Array.isArray(value) && value.every((item) => typeof item === "string");
  return isTexts ? value.map((item) => `- ${item}`).join("\n") : value;
}

/** A text with more after it. What is not text is left for the schema to refuse. */
function followedBy(first: unknown, more: unknown[], gap: string): unknown {
  return typeof first === "string" ? [first, ...more.filter((part) => typeof part === "string")].join(gap) : first;
}

/** Files may also stand between commas, as on the command line. */
export function fileList(value: unknown): unknown {
  return typeof value === "string" ? splitList(value) : value;
}

/** Fields that cmap has no place for, as lines of text, so that they are not lost. */
function otherFields(fields: Fields, placed: string[]): string[] {
  return Object.entries(fields)
    .filter(([name, value]) => value !== undefined && !["module", "moduleId", ...placed].includes(name))
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
}

const DESCRIPTION_FIELDS =
  "purpose responsibilities responsibility constraints constraint traps trap notes note text".split(" ");

/** The fields under the names that {@link Change} gives them. */
function standardFields(kind: Kind, { type, fields, summary, target }: Operation): Fields {
  const list = (...names: string[]): unknown => asList(firstOf(fields, ...names));
  const text = (...names: string[]): unknown => asText(firstOf(fields, ...names));
  const module = firstOf(fields, "module", "moduleId") ?? /modules\/([^/]+)\.md$/.exec(target ?? "")?.[1];
  const scope = (): Fields => ({
    appliesTo: list("appliesTo", "applies_to") ?? fileList(firstOf(fields, "files")) ?? list("file"),
    symbols: list("symbols", "symbol"),
    when: firstOf(fields, "when"),
    source: firstOf(fields, "source"),
  });
  switch (kind) {
    case "module":
    case "path":
    case "alias":
      return { ...fields, module, paths: list("paths", "path"), aliases: list("aliases", "alias") };
    case "relation":
      return { module, relations: fields.relations ?? (fields.to && [{ type: fields.relation, target: fields.to }]) };
    case "constraint":
    case "trap":
      return { module, text: text("text", kind) ?? summary, ...scope() };
    case "replace-fact":
      return { ...fields, module, ...scope() };
    case "note": {
      // cmap's own request for an alias has the task in its text already.
      const task = type === "module.alias.request" && text("text") ? text("task") : undefined;
      const others = otherFields(fields, task ? ["text", "task"] : ["text"]);
      return { module, text: followedBy(text("text") ?? summary, others, "\n"), task };
    }
    case "checkpoint":
    case "close-checkpoint":
      return {
        ...Object.fromEntries(["task", "hypothesis", "verified", "failed", "status"].map((name) => [name, text(name)])),
        next: text("next", "next_step"),
        files: fileList(firstOf(fields, "files", "changed_files", "changedFiles")),
        doNotRedo: text("doNotRedo", "do_not_redo"),
      };
    case "decision": {
      const reasons = ["context", "why", "reason", "rationale", "impact", "consequences"].map((name) => text(name));
      const whole = followedBy(text("text", "decision") ?? summary, reasons, "\n\n");
      return {
        ...fields,
        text: whole,
        modules: list("modules") ?? asList(module),
        supersedes: list("supersedes"),
        ...scope(),
      };
    }
    case "status": {
      const status = {
        goal: text("goal", "active_goal", "activeGoal"),
        done: text("done", "done_recently"),
        leftOff: text("leftOff", "left_off"),
        next: text("next", "next_steps", "nextSteps", "next_step"),
        files: fileList(firstOf(fields, "files", "changed_files", "changedFiles")),
        risks: text("risks"),
        verified: text("verified", "last_verified"),
      };
      return Object.values(status).some(Boolean) ? status : { leftOff: summary };
    }
    case "description": {
      const parts = {
        purpose: text("purpose"),
        responsibilities: list("responsibilities", "responsibility"),
        constraints: list("constraints", "constraint"),
        traps: list("traps", "trap"),
        notes: list("notes", "note", "text"),
      };
      const others = otherFields(fields, DESCRIPTION_FIELDS);
      if (!Object.values(parts).some(Boolean)) return { module, notes: [summary, ...others] };
      return { module, ...parts, notes: others.length > 0 ? [parts.notes ?? [], others].flat() : parts.notes };
    }
    case "evidence": {
      const [files, commands] = [fileList(firstOf(fields, "files", "file")), list("commands", "command")];
      return { module, text: text("text", "summary") ?? summary, files, commands };
    }
    default:
      return { ...fields, module };
  }
}

/** cmap 0.2 let these carry any fields. Where they name no edit, a person can still read them. */
function isOnlyProse(kind: Kind, type: string, fields: Fields): boolean {
  if (kind === "description") return fields.module === undefined;
  return type === "verify.policy.update" && fields.command === undefined;
}

/** An operation's words, for a person to read. */
export function noteOf(operation: Operation, where: { path?: string; within: string }): Change {
  return parseChange("note", standardFields("note", operation), where);
}

/** The change that an operation asks for; a note where cmap knows no edit for it. Throws on a wrong field. */
export function changeOf(operation: Operation, where: { path?: string; within: string }): Change {
  const asNote = (): Change => noteOf(operation, where);
  const kind = KIND_OF_TYPE.get(operation.type) ?? "note";
  const fields = standardFields(kind, operation);
  if (isOnlyProse(kind, operation.type, fields)) return asNote();
  if (!operation.type.startsWith("candidate.")) return parseChange(kind, fields, where);
  // An old `changes` item has a kind and a summary, and no fields.
  if (kind === "module" && fields.module) return changeOf({ ...operation, type: KINDS.description.type }, where);
  return ["constraint", "trap", "decision", "status"].includes(kind) ? parseChange(kind, fields, where) : asNote();
}
