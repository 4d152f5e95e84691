// A lead is something that may be worth a fact, noticed by a hook. It waits outside git until a person accepts it.
import { factId } from "../context/fact-id.js";
import type { Fact } from "../context/model.js";
import { givenScope } from "../context/scope.js";
import { redact } from "../platform/redact.js";
import { clip } from "../platform/text.js";
import type { Candidate } from "./change.js";
import { LEADS } from "./files.js";
import { toCandidate } from "./format.js";
import { parseChange } from "./kinds/index.js";

export interface Lead {
  kind: Fact["kind"];
  text: string;
  /** The files in play. */
  files: string[];
  /** Whether the words are about those files alone. */
  isLocal: boolean;
  /** What a reviewer needs in order to understand it. */
  circumstances: string[];
}

const LONGEST_LEAD = 500;
/** Above most drafts: a person said it, of this very project. */
const CONFIDENCE = { constraint: 0.9, trap: 0.4 };

/** Redacted before it is cut, and with nothing that a terminal would act on. */
function printable(text: string): string {
  return clip(redact(text).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " "), LONGEST_LEAD);
}

/** A lead as a candidate. The same words give the same id. */
export function leadCandidate({ kind, text, files, isLocal, circumstances }: Lead): Candidate {
  const words = printable(text);
  const change = parseChange(kind, { text: words, ...givenScope({ appliesTo: isLocal ? files : [] }) });
  const evidence = [...files, ...circumstances].map(printable);
  const proposal = { change, source: "lead", evidence, confidence: CONFIDENCE[kind], needsReading: true };
  return toCandidate({ ...proposal, createdAt: new Date().toISOString() }, `${LEADS}/lead-${factId(words)}.json`);
}
