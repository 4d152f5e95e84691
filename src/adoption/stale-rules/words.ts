// What one span, link or shell command of a rule file may name.
import { referencesIn } from "../../drift/mentions.js";
import type { Claim } from "./model.js";
import { taskCalls } from "./tasks.js";

export type Named = Pick<Claim, "kind" | "word" | "call" | "isDrawn">;

const PATH = /^[\p{L}\p{N}_.@~$+()[\]/*{},-]+$/u;
const WINDOWS_PATH = /^[\w.-]+(\\[\w.-]+)+(\.[a-z]\w*|\\)$/;

export function asPath(word: string): Named[] {
  const isPath = PATH.test(word) && /\w\/|\/\w|\.[a-z]\w*$|file$/i.test(word) && !/^(~|\$|\/\/|--)/.test(word);
  return isPath || WINDOWS_PATH.test(word) ? [{ kind: "path", word }] : [];
}

function asSymbols(word: string, span: string): Named[] {
  const parts = word.split(/\.|::|#/);
  // `config.local_name.json` is a file.
  if (parts.length > 1 && /^[a-z]{1,4}$/.test(parts.at(-1) ?? "") && !span.includes("(")) return [];
  return parts.filter((part) => /^[\w$]{4,}$/.test(part)).map((part) => ({ kind: "symbol", word: part }));
}

export function namedIn(span: string): Named[] {
  const named = referencesIn({ text: span }).flatMap((reference): Named[] => {
    if (reference.kind === "script") return [{ kind: "script", word: reference.script, call: reference }];
    return [...asPath(reference.word), ...(reference.word.includes("/") ? [] : asSymbols(reference.word, span))];
  });
  return [...named, ...taskCalls(span)];
}

export function linked(url: string): Named[] {
  // Cursor writes a link from the project's root so.
  const [reference] = referencesIn({ text: url.replace(/^mdc:/, ""), link: true });
  return reference?.word ? [{ kind: "link", word: reference.word }] : [];
}
