// Secrets in a file's text, masked so that the file keeps its syntax and its number of lines.
import { tryJson } from "../record.js";
import { redact, replaceSecrets } from "../redact.js";
import { findSecrets, type Secret } from "./find.js";
import { MASK } from "./values.js";

export interface FileSecret extends Secret {
  /** What to write in its place. */
  masked: string;
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;

function secretsIn(text: string, allowed: readonly string[]): Secret[] {
  return findSecrets(text).filter(({ start, end }) => !allowed.includes(text.slice(start, end)));
}

function inJson(text: string, allowed: readonly string[]): FileSecret[] {
  return [...text.matchAll(JSON_STRING)].flatMap(({ 0: literal, index: start }) => {
    const value = (tryJson(literal) as string | undefined) ?? literal.slice(1, -1);
    const [first] = secretsIn(value, allowed);
    return first ? { kind: first.kind, start, end: start + literal.length, masked: JSON.stringify(redact(value)) } : [];
  });
}

/** `allowed` has values that only look like secrets. */
export function secretsInFile(text: string, path: string, allowed: readonly string[] = []): FileSecret[] {
  if (/\.jsonl?$/i.test(path)) return inJson(text, allowed);
  return secretsIn(text, allowed).map((secret) => ({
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
