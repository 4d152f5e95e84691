// What a doc's backticks and links may name. Only the code can tell whether they do.
import { uniqueBy } from "../platform/order.js";
import type { Scope, Statement } from "./scopes.js";
import { scriptCalls, type ScriptCall } from "./script-calls.js";

export interface Span {
  text: string;
  line: number;
  link?: true;
}

export type Reference =
  /** A symbol, a file or a folder. */
  { kind: "name"; word: string } | { kind: "link"; word: string } | ({ kind: "script"; word: string } & ScriptCall);

export type Mention = Reference & { line: number; statement: Statement };

const LONGEST_SPAN = 500;
const NAME = "#?[\\p{L}_$][\\p{L}\\p{N}_$]*";
const SYMBOL = new RegExp(
  `^(?:new |await |class |function |type |interface |def |@|<|\\.)?(${NAME}(?:(?:\\.|::|(?=#))${NAME})*)(?:<.*>)?(?:\\(.*\\)|\\[\\]|\\s.*>|/?>)?;?$`,
  "u",
);

function namesIn(text: string): string[] {
  const symbol = SYMBOL.exec(text)?.[1];
  const isDotFile = /^\.[\w.-]+$/.test(text);
  if (symbol && !isDotFile) return [symbol];
  const [, file = text, member] = /^(.+\.\w+)(?::\d+(?:[-:]\d+)?|#L\d.*|(?:#|::?)([\w$.]+)(?:\(\))?)$/.exec(text) ?? [];
  // In a command, the words that look like paths; the whole of it may be a path with spaces.
  const words = /\s/.test(file) ? file.split(/[\s=]+/).map((word) => word.replace(/^["']|["']$/g, "")) : [];
  return [file, ...(member ? [member] : []), ...words.filter((word) => /\/|\.\w+$/.test(word))];
}

export function referencesIn({ text, link }: Omit<Span, "line">): Reference[] {
  if (text === "" || text.length > LONGEST_SPAN) return [];
  if (link) return /^([a-z][\w+.-]*:|\/\/|#)/i.test(text) ? [] : [{ kind: "link", word: text.replace(/[?#].*/, "") }];
  return [
    ...namesIn(text).map((word): Reference => ({ kind: "name", word })),
    ...scriptCalls(text).map((call): Reference => ({
      kind: "script",
      word: `${call.within ? `${call.within} ` : ""}run ${call.script}`,
      ...call,
    })),
  ];
}

export function mentionsIn({ statements }: Scope, spans: Span[]): Mention[] {
  // A command in a table needs no backticks.
  const commands = statements.filter(({ kind }) => kind === "verify").map(({ text, line }) => ({ text, line }));
  const mentions = [...spans, ...commands].flatMap((span) => {
    const statement = statements.find(({ line, endLine }) => line <= span.line && span.line <= endLine);
    return statement ? referencesIn(span).map((reference) => ({ ...reference, line: span.line, statement })) : [];
  });
  return uniqueBy(mentions, ({ kind, word, line }) => `${kind} ${line} ${word}`);
}
