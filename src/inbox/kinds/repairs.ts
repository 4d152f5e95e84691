// The kinds that correct or remove what a doc says.
import * as z from "zod/mini";
import { findModule } from "../../context/lookup.js";
import { scopeWords } from "../../context/scope.js";
import { clip, oneLine } from "../../platform/text.js";
import type { Kind } from "../change.js";
import { replaceSection } from "../edits/additions.js";
import { moveScope } from "../edits/facts.js";
import { removeRelation, repairFact, repairPath, replaceText } from "../edits/repairs.js";
import {
  anyText,
  filled,
  line,
  maybeModule,
  maybeText,
  module,
  onOneLine,
  path,
  relationType,
  text,
  scope,
} from "./fields.js";
import { docOf, saidUnder, type KindSpecs } from "./kind.js";

const quoted = (words: string): string => `"${clip(words, 70)}"`;

export const REPAIR_KINDS: KindSpecs<Extract<Kind, `re${"place" | "move"}-${string}`> | "section" | "move-scope"> = {
  "replace-text": {
    type: "doc.text.replace",
    risk: "medium",
    fields: {
      module: maybeModule,
      doc: path,
      line: z.int().check(z.gte(1)),
      lineText: z.optional(onOneLine),
      from: onOneLine.check(filled),
      to: onOneLine,
    },
    describe: (change) => `${change.doc}:${change.line}: ${change.from} → ${change.to}`,
    identity: (change) => [[change.doc, change.lineText ?? change.line, change.from, change.to].join("\n")],
    file: ({ doc }) => doc,
    subject: (change) => `text ${change.doc}:${change.line} ${change.from}`,
    mayReadAsCommand: () => true,
    apply: ({ draft }, change) => replaceText(draft, change),
  },
  "replace-fact": {
    type: "fact.replace",
    risk: "high",
    fields: { module: maybeModule, fact: line, was: maybeText, text, ...scope },
    describe: (change) => `${quoted(change.was ?? change.fact)} → ${quoted(change.text)}`,
    identity: (change) => [`${change.fact} ${oneLine(change.text)}${scopeWords(change)}`],
    subject: ({ fact }) => `fact ${fact}`,
    mayReadAsCommand: () => true,
    apply: repairFact,
  },
  "remove-fact": {
    type: "fact.remove",
    risk: "high",
    fields: { module: maybeModule, fact: line, was: maybeText },
    describe: ({ was, fact }) => quoted(was ?? fact),
    identity: ({ fact }) => [fact],
    subject: ({ fact }) => `fact ${fact}`,
    apply: repairFact,
  },
  "replace-path": {
    type: "module.path.replace",
    risk: "medium",
    fields: { module, path, replacement: path },
    describe: (change) => `${change.path} → ${change.replacement}`,
    subject: (change) => `path ${change.path}`,
    apply: repairPath,
  },
  "remove-path": {
    type: "module.path.remove",
    risk: "medium",
    fields: { module, path },
    describe: (change) => change.path,
    subject: (change) => `path ${change.path}`,
    apply: repairPath,
  },
  "move-scope": {
    type: "fact.scope.move",
    risk: "medium",
    fields: { module: maybeModule, path, replacement: path },
    describe: (change) => `the facts on ${change.path} → ${change.replacement}`,
    subject: (change) => `scope ${change.path}`,
    apply: moveScope,
  },
  "remove-relation": {
    type: "module.relation.remove",
    risk: "medium",
    fields: { module, type: relationType, target: line },
    describe: ({ type, target }) => `${type} ${target}`,
    apply: (at, change) => removeRelation(at.draft, docOf(at, change.module).docPath, change),
  },
  section: {
    type: "module.section.replace",
    risk: "high",
    fields: { module, heading: line, text: anyText, was: maybeText },
    describe: (change) => `${change.heading}: ${change.text || "(emptied)"}`,
    overwrites: (change, draft, context) =>
      change.was === undefined
        ? saidUnder(draft, findModule(context, change.module)?.docPath, change.heading)
        : undefined,
    subject: ({ heading }) => `section ${heading.toLowerCase()}`,
    mayReadAsCommand: () => true,
    apply: replaceSection,
  },
};
