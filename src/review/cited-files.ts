import type { Draft } from "../context/writer/draft.js";

/** The file that a line of evidence cites, without its line number. Prose, a command or a URL cites none. */
export function citedFile(evidence: string): string | undefined {
  const text = evidence.trim();
  if (!text || /\s|^cmd:|^https?:\/\//i.test(text)) return undefined;
  return text.replace(/(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$/, "");
}

/** The cited files that do not exist. Throws on one outside the project. */
export function missingEvidence(draft: Draft, evidence: string[]): string[] {
  return evidence.flatMap((line) => citedFile(line) ?? []).filter((file) => !draft.exists(file));
}
