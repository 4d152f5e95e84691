// Notices a command that fails again and again, and then passes.
import { stripVTControlCharacters } from "node:util";
import { commandKey } from "../../platform/commands.js";
import { tryJson } from "../../platform/record.js";
import { redact } from "../../platform/redact.js";
import { clip } from "../../platform/text.js";
import { splitCommands } from "../shell/split.js";
import type { HookRun } from "./assist.js";
import type { ToolResult } from "./payload.js";

export interface FailedRun {
  command: string;
  /** The line of its output that best says why. */
  error?: string;
  at: number;
}

const LEAST_FAILURES = 2;
/** Work that goes from red to green all day would otherwise be asked about every time. */
const MOST_ASKED = 3;
const LONGEST_COMMAND = 1000;
/** These only look, prepare or filter, and exit 1 from them means "no". */
const INCIDENTAL =
  /^(cd|export|set|echo|printf|ls|cat|head|tail|grep|rg|find|sed|awk|test|\[|diff|cmp|which|wc|sort|tee|sleep|true|git|cmap)$/;

/** The words that say what a command line runs, without its flags and variables. */
function gistOf(command: string): string[] {
  const runs = splitCommands(command).map(({ words }) => words.filter((word) => !/^-|^\w+=/.test(word)));
  return runs
    .filter(([program]) => program && !INCIDENTAL.test(program))
    .flatMap((words) => commandKey(words.join(" ")).split(" "));
}

function errorLineOf(output: string): string | undefined {
  const lines = stripVTControlCharacters(output)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /\p{L}{3}/u.test(line) && !/exit code|exited with/i.test(line));
  const line = lines.find((one) => /error|cannot|not found|denied/i.test(one)) ?? lines.at(-1);
  return line && clip(redact(line), 160);
}

/** Notes a failure; after a pass that ends several, gives what to tell the agent. */
export async function watchCommand(
  run: HookRun,
  typed: string,
  { failed, output }: ToolResult,
): Promise<string | undefined> {
  const { session, afterwards } = run;
  const earlier = session.lines("failures");
  if (typed.length > LONGEST_COMMAND || (!failed && earlier.length === 0)) return undefined;
  const [command, gist] = [clip(redact(typed), 200), gistOf(typed)];
  if (gist.length === 0) return undefined;
  if (failed) {
    const failure = { command, error: errorLineOf(output), at: Date.now(), gist };
    return void afterwards(() =>
      session.addLine(
        "failures",
        JSON.stringify(failure, (_, value: unknown) => (typeof value === "string" ? redact(value) : value)),
      ),
    );
  }
  const all = earlier.map((line) => ({ line, failure: tryJson(line) as (FailedRun & { gist: string[] }) | undefined }));
  const mended = all.flatMap(({ failure }) => (failure?.gist.every((word) => gist.includes(word)) ? failure : []));
  if (mended.length === 0) return undefined;
  const open = all.filter(({ failure }) => failure && !mended.includes(failure)).map(({ line }) => `${line}\n`);
  afterwards(() => session.setNote("failures", open.join("")));
  const mayAsk = (): boolean =>
    Array.from({ length: MOST_ASKED }).some((_, at) => session.isFirstEver(`recovery ${at}`));
  return mended.length >= LEAST_FAILURES && mayAsk()
    ? (await import("./leads.js")).noteRecovery(run, command, mended)
    : undefined;
}
