// The kinds that add what code cannot say.
import * as z from "zod/mini";
import { normaliseFact } from "../../context/fact-id.js";
import { PATHS } from "../../context/layout.js";
import { findModule } from "../../context/lookup.js";
import type { Fact, FactScope } from "../../context/model.js";
import { oneLine } from "../../platform/text.js";
import type { ChangeOf, Risk } from "../change.js";
import { addDescription, addVerifyCommands } from "../edits/additions.js";
import { addDecision } from "../edits/decision.js";
import { addFacts } from "../edits/facts.js";
import { line, lines, maybeModule, maybeText, module, scope, text, texts, unbroken } from "./fields.js";
import { saidUnder, type KindSpec, type KindSpecs } from "./kind.js";

/** A fact has a key for each thing that it applies to, so it is new if any of them is. */
function scopedKeys(key: string, { appliesTo = [], symbols = [], when }: Partial<FactScope>): string[] {
  const places = [...appliesTo.map((path) => `${key}\nat ${path}`), ...symbols.map((name) => `${key}\non ${name}`)];
  return [...(places.length > 0 ? places : [key]), ...(when ? [`${key}\nwhen ${normaliseFact(when)}`] : [])];
}

function factKind<K extends Fact["kind"]>(kind: K, risk: Risk): KindSpec<ChangeOf<K>> {
  return {
    type: `${kind}.add`,
    risk,
    fields: { module: maybeModule, text, ...scope },
    describe: (change: ChangeOf<Fact["kind"]>) => change.text,
    identity: (change: ChangeOf<Fact["kind"]>) => scopedKeys(normaliseFact(change.text), change),
    batched: true,
    // Only a list item that opens with a code span is a command, and looking for one parses the doc again.
    mayReadAsCommand: (change: ChangeOf<Fact["kind"]>) => change.text.startsWith("`"),
    apply: (at, ...all: ChangeOf<Fact["kind"]>[]) => addFacts(at, kind, all),
  };
}

export const FACT_KINDS: KindSpecs<"description" | "constraint" | "trap" | "verify" | "decision"> = {
  description: {
    type: "module.semantic.update",
    risk: "high",
    fields: { module, purpose: maybeText, responsibilities: texts, constraints: texts, traps: texts, notes: texts },
    describe: ({ purpose, responsibilities, constraints, traps, notes }) =>
      [purpose, responsibilities, constraints, traps, notes].flat().filter(Boolean).join("; "),
    overwrites: (change, draft, context) =>
      change.purpose ? saidUnder(draft, findModule(context, change.module)?.docPath, "Purpose") : undefined,
    subject: ({ purpose }) => purpose && "section purpose",
    mayReadAsCommand: () => true,
    apply: addDescription,
  },
  constraint: factKind("constraint", "high"),
  trap: factKind("trap", "medium"),
  verify: {
    type: "verify.command.add",
    risk: "high",
    fields: { module: maybeModule, command: text.check(unbroken), purpose: z.optional(line) },
    describe: ({ command }) => command,
    identity: ({ command }) => [oneLine(command)],
    file: (change) => (change.module ? `${PATHS.modules}/${change.module}.md` : PATHS.verify),
    batched: true,
    apply: addVerifyCommands,
  },
  decision: {
    type: "decision.record",
    risk: "high",
    fields: {
      modules: z.optional(z.array(module)),
      title: z.optional(line),
      text,
      supersedes: lines,
      date: z.optional(z.string().check(z.regex(/^\d{4}-\d{2}-\d{2}$/, "must be like 2026-03-01"))),
      ...scope,
    },
    describe: (change) => change.title ?? change.text,
    identity: (change) => scopedKeys([normaliseFact(change.text), ...(change.supersedes ?? [])].join("\n"), change),
    file: () => PATHS.decisions,
    apply: addDecision,
  },
};
