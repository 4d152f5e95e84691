// What a doc's backticks and links may name. Only the code can tell whether they do.
import { literalOf } from "../languages/literals.js";
import { readSymbol } from "../languages/spelling.js";
import { uniqueBy } from "../platform/order.js";
import { normalisePath } from "../platform/paths.js";
import { redact } from "../platform/redact.js";
import { findSecrets } from "../platform/secrets/find.js";
import type { Scope, Statement } from "./scopes.js";
import { scriptCalls, type ScriptCall } from "./script-calls.js";

export interface Span {
  text: string;
  line: number;
  link?: true;
}

export type Reference =
  /** A symbol, a file or a folder. `value` is the plain one that the span gives it. */
  | { kind: "name"; word: string; overload?: string; value?: string }
  /** A file, folder or glob that a fact applies to. */
  | { kind: "scope"; word: string }
  | { kind: "link"; word: string }
  | ({ kind: "script"; word: string } & ScriptCall);

export type Mention = Reference & { line: number; statement: Statement };

const LONGEST_SPAN = 500;
const NAME = "#?[\\p{L}_$][\\p{L}\\p{N}_$]*";
const SYMBOL = new RegExp(
  `^(?:new |await |class |function |type |interface |def |@|<|\\.)?(${NAME}(?:(?:\\.|::|(?=#))${NAME})*)(?:<.*>)?(?:\\(.*\\)|\\[\\]|\\s.*>|/?>)?;?$`,
  "u",
);

/** `MAX = 3`, `const MAX: number = 3`, `"maxAge": 30`, `DEBUG=1`, `--port=80` and `--base <ref>`. */
const SETTING = new RegExp(
  `^(?:(?:export|const|let|var|static|final) )*["']?(${NAME}(?:[.-]${NAME})*)["']?(?:: | ?:?=(?![=>]) ?)\\S|^(--\\w[\\w-]*)[ =]`,
  "u",
);

function namesIn(text: string): string[] {
  const [, key, flag] = SETTING.exec(text) ?? [];
  const symbol = SYMBOL.exec(/^\(.*\)\.|\w!(\(.*\))?$/.test(text) ? readSymbol(text).name : text)?.[1];
  const isDotFile = /^\.[\w.-]+$/.test(text);
  if (symbol && !isDotFile) return [symbol];
  const [, file = text, member] = /^(.+\.\w+)(?::\d+(?:[-:]\d+)?|#L\d.*|(?:#|::?)([\w$.]+)(?:\(\))?)$/.exec(text) ?? [];
  // In a command, the words that look like paths; the whole of it may be a path with spaces.
  const words = /\s/.test(file) ? file.split(/[\s=]+/).map((word) => word.replace(/^["']|["']$/g, "")) : [];
  return [key ?? flag ?? file, ...(member ? [member] : []), ...words.filter((word) => /\/|\.\w+$/.test(word))];
}

function valueGiven(word: string, text: string): string | undefined {
  const [setting = "", key] = SETTING.exec(text) ?? [];
  if (key !== word || redact(text) !== text) return undefined;
  // The pattern ends on the value's first character, or on that of a type before it.
  return literalOf(text.slice(setting.length - 1).replace(/^\w+ = /, ""));
}

export function referencesIn({ text, link }: Omit<Span, "line">): Reference[] {
  if (text === "" || text.length > LONGEST_SPAN) return [];
  if (link) return /^([a-z][\w+.-]*:|\/\/|#)/i.test(text) ? [] : [{ kind: "link", word: text.replace(/[?#].*/, "") }];
  return [
    // A name goes into a review record, where it would outlive the fact.
    ...namesIn(text)
      .filter((word) => redact(word) === word)
      .map((word): Reference => ({
        kind: "name",
        word,
        overload: readSymbol(text).overload || undefined,
        value: valueGiven(word, text),
      })),
    ...scriptCalls(text).map((call): Reference => ({
      kind: "script",
      word: `${call.within ? `${call.within} ` : ""}run ${call.script}`,
      ...call,
    })),
  ];
}

/** What a fact applies to, each on its line: the last that holds it, or for a decision the first. */
function scopeMentions(statement: Statement, lines: () => string[]): Mention[] {
  const { appliesTo = [], symbols = [], kind, line, endLine } = statement;
  const lineOf = (word: string): number => {
    const holds = (text: string): boolean => text.includes(word);
    if (kind === "decision")
      return lines().findIndex((text) => holds(text) && !/^(modules|date|status):/.test(text)) + 1 || line;
    return (
      line +
      Math.max(
        0,
        lines()
          .slice(line - 1, endLine)
          .findLastIndex(holds),
      )
    );
  };
  return [
    ...appliesTo.map((word): Mention => ({ kind: "scope", word, line: lineOf(word), statement })),
    ...symbols.map((word): Mention => ({ kind: "name", word, line: lineOf(word), statement })),
  ];
}

/** `text` is the doc that the spans are from. */
export function mentionsIn({ statements }: Scope, spans: Span[], text: string): Mention[] {
  let lines: string[] | undefined;
  const scoped = statements.flatMap((statement) => scopeMentions(statement, () => (lines ??= text.split("\n"))));
  const taken = new Set(scoped.map(({ word, line }) => `${line} ${word}`));
  const led = statements.filter(({ leadInParagraph }) => leadInParagraph);
  // A command in a table needs no backticks.
  const commands = statements.filter(({ kind }) => kind === "verify").map(({ text, line }) => ({ text, line }));
  // Only the sentence around a span may tell that it is a password.
  const secrets = new Set(findSecrets(text).map(({ start, end }) => text.slice(start, end)));
  const named = [...spans, ...commands].flatMap((span) => {
    if (secrets.has(span.text)) return [];
    if (taken.has(`${span.line} ${normalisePath(span.text)}`)) return [];
    const holds = (place?: Pick<Statement, "line" | "endLine">): boolean =>
      !!place && place.line <= span.line && span.line <= place.endLine;
    // A lead-in is part of each fact below it.
    const below = led.filter(({ leadInParagraph }) => holds(leadInParagraph));
    const speakers = below.length > 0 ? below : [statements.find(holds) ?? []].flat();
    return speakers.flatMap((statement) =>
      referencesIn(span).map((reference) => ({ ...reference, line: span.line, statement })),
    );
  });
  return uniqueBy(
    [...scoped, ...named],
    ({ kind, word, line, statement }) => `${kind} ${line} ${word} ${statement.id}`,
  );
}
