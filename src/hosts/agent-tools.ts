// What the MCP server and the Pi extension both offer, in the same words.
import type { RememberOptions } from "../inbox/remember.js";
import { asCmapError, describe } from "../platform/errors.js";
import { atMost } from "../platform/lists.js";
import type { Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { gatherWarnings } from "./warnings.js";

export const BRIEF = {
  description:
    "Call before a task. Gives the project's reviewed constraints, traps, decisions and verify commands that bear on it, and the open checkpoint.",
  task: "The task in your own words, or an error message",
  budget: 1500,
};

export const REMEMBER = {
  description:
    "Propose one lasting fact that the code does not show. It waits in an inbox, and becomes memory only if a person accepts it.",
  kinds: ["constraint", "trap", "decision", "alias", "verify"],
  text: "The fact in one sentence; for verify, the command",
  files:
    "The files, folders or globs that it applies to. With no file, symbol or module it holds for the whole project",
  file: "One more of files",
  symbols: "The functions or classes that it applies to, such as Cart.total",
  symbol: "One more of symbols",
  when: 'The work that it bears on, such as "adding a CLI option"',
  lead: "The id of the lead that it words",
  replaces: "The id of the fact that it corrects",
} as const;

const NOT_FILED = {
  known: "the memory already says this",
  pending: "it is already waiting for review",
  rejected: "a person has rejected it before",
  "unknown-module": "there is no such module",
};

export type FactInput = Omit<RememberOptions, "file" | "symbol"> & {
  text: string;
  file?: string;
  files?: string[];
  symbol?: string;
  symbols?: string[];
};

/** Files a fact for review, and says what became of it. */
export async function proposeFact(
  project: Project,
  { text, kind, module, when, lead, replaces, evidence, ...places }: FactInput,
): Promise<{ filed: boolean; id?: string; message: string } & Warned> {
  const { remember } = await import("../inbox/remember.js");
  const [file, symbol] = [
    [places.file ?? [], places.files ?? []].flat(),
    [places.symbol ?? [], places.symbols ?? []].flat(),
  ];
  const result = await remember(project, text, {
    kind,
    module,
    file,
    symbol,
    when,
    lead,
    replaces,
    evidence,
    author: "agent",
  });
  const [[filed], [unfiled], { warnings }] = [result.filed, result.unfiled, result];
  if (filed)
    return {
      filed: true,
      id: filed.id,
      message: `Filed ${filed.id}. It is not a fact until a person accepts it.`,
      warnings,
    };
  return { filed: false, id: unfiled?.id, message: `Not filed: ${NOT_FILED[unfiled?.reason ?? "known"]}.` };
}

export function failureText(error: unknown): string {
  return redact(describe(asCmapError(error)));
}

export interface Warned {
  warnings?: string[];
}

/** An agent pays for each one, on every call. */
const MOST_WARNINGS = 10;
let running: Promise<unknown> = Promise.resolve();

/**
 * Runs a tool and gathers its warnings. Hosts call tools side by side, but the index and the type checker are shared
 * and serve one query at a time.
 */
export function runTool<T extends Warned>({ root }: Project, tool: () => Promise<T>): Promise<T & Required<Warned>> {
  const result = running.then(async () => {
    const answer = await tool();
    return { ...answer, warnings: atMost(await gatherWarnings(root, answer.warnings), MOST_WARNINGS) };
  });
  running = result.catch(() => undefined);
  return result;
}
