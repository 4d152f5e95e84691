// Secrets in a file's text, masked so that the file keeps its syntax and its number of lines.
import { redact, replaceSecrets } from "../redact.js";
import { findSecrets, type Secret } from "./find.js";
import { MASK } from "./values.js";

export interface FileSecret extends Secret {
  /** What to write in its place. */
  masked: string;
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;

function valueOf(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch {
    return literal.slice(1, -1);
  }
}

function inJson(text: string): FileSecret[] {
  return [...text.matchAll(JSON_STRING)].flatMap(({ 0: literal, index: start }) => {
    const value = valueOf(literal);
    const [first] = findSecrets(value);
    return first ? { kind: first.kind, start, end: start + literal.length, masked: JSON.stringify(redact(value)) } : [];
  });
}

export function secretsInFile(text: string, path: string): FileSecret[] {
  if (/\.jsonl?$/i.test(path)) return inJson(text);
  return findSecrets(text).map((secret) => ({
    ...secret,
    masked: text.slice(secret.start, secret.end).replace(/\S[^\n]*/g, MASK),
  }));
}

export function maskInFile(text: string, secrets: FileSecret[]): string {
  return replaceSecrets(text, secrets, ({ masked }) => masked);
}

/** The file's lines, each with its secrets masked. */
export function maskedLines(text: string, path: string): string[] {
  return maskInFile(text, secretsInFile(text, path)).split("\n");
}
