import { CommanderError } from "commander";
import { printingFlagAt, reviewCommandFor } from "../context/authority.js";
import { gatherWarnings, warningLine } from "../hosts/warnings.js";
import { asCmapError, badUsage, describe } from "../platform/errors.js";
import { gitRefusals } from "../platform/git-refusal.js";
import { finishInterruptedWrite } from "../platform/journal.js";
import { tellThrough } from "../platform/notices.js";
import { openProject, type Project } from "../platform/project.js";
import { redact } from "../platform/redact.js";
import { print } from "../platform/stdio.js";
import { visible } from "../platform/text.js";
import { DRY_RUN, wordsOf, type Outcome } from "./command.js";
import { COMMANDS } from "./index.js";
import { buildProgram, type Call } from "./program.js";

/** In `--reviewer --dry-run`, commander takes the second word for a name, and the command would run for real. */
function refuseSwallowedFlag({ spec, input }: Call, argv: string[]): void {
  const at = printingFlagAt(argv);
  const writes = reviewCommandFor(wordsOf(spec)) ?? spec.options?.some(({ flags }) => flags === DRY_RUN.flags);
  if (at < 0 || input.dryRun || !writes) return;
  const [option, flag] = [argv[at - 1], argv[at]];
  throw badUsage(`${option} needs a value, but ${flag} follows it.`, `Give the value, or write ${option}=${flag}`);
}

/** Where the command's name stands. */
function startOf(argv: string[]): number {
  return argv[0] === "-C" ? 2 : 0;
}

/** `help WORDS` as `WORDS --help`, since commander's own takes one word, and `--all` for a command's name. */
function withHelpFlag(argv: string[]): string[] {
  if (argv.length === 0) return ["--help"];
  const [first, ...words] = argv.slice(startOf(argv));
  if (first !== "help") return argv;
  const [name] = words;
  if (name === undefined || name === "help" || name.startsWith("-")) return ["--help", ...words];
  const named = COMMANDS.map(wordsOf).findLast((path) => path.every((word, at) => words[at] === word));
  // Without the flag, an unknown name gets an error and a suggestion.
  return named ? [...named, "--help"] : [name];
}

/** The call that `typed` makes, or undefined if it only asked for help or the version. */
async function parse(typed: string[]): Promise<Call | undefined> {
  const argv = withHelpFlag(typed);
  // Setting up every command costs 5 ms; only help and mistakes need them all.
  const named = COMMANDS.filter((spec) => wordsOf(spec)[0] === argv[startOf(argv)]);
  let call: Call | undefined;
  const program = buildProgram(named.length > 0 ? named : COMMANDS, (made) => (call = made));
  try {
    program.parse(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    throw (await import("./usage-error.js")).usageError(error, argv, named);
  }
  if (call) refuseSwallowedFlag(call, argv);
  return call;
}

function wantsJson(argv: string[]): boolean {
  const flags = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  return flags.some(
    (flag, at) => flag === "--json" || flag === "--format=json" || (flag === "--format" && flags[at + 1] === "json"),
  );
}

function printable(text: string): string {
  const shown = visible(text);
  return shown === "" || shown.endsWith("\n") ? shown : `${shown}\n`;
}

function printJson(data: object): void {
  print(1, `${JSON.stringify(data, null, 2)}\n`);
}

async function show({ root }: Project, outcome: Outcome, json: boolean): Promise<void> {
  const { data, text, hints = [], isCheck, isHostReply } = outcome;
  const own = [...((data as { warnings?: string[] }).warnings ?? []), ...(outcome.warnings ?? [])];
  const warnings = await gatherWarnings(root, own, { skippedDocs: !isCheck });
  if (json) printJson(isHostReply ? data : { ...data, warnings });
  else print(1, printable(text));
  for (const line of [...warnings.map(warningLine), ...hints.map(redact)]) print(2, printable(line));
}

/** Runs one command line and gives its exit code. */
export async function run(argv: string[]): Promise<number> {
  tellThrough((message) => print(2, `${message}\n`));
  try {
    const call = await parse(argv);
    if (!call?.spec.load) return 0;
    const project = openProject(call.folder, { exact: call.folder !== undefined });
    await finishInterruptedWrite(project.root);
    const handler = await call.spec.load();
    const outcome = await handler(project, call.input as never);
    await show(project, outcome, call.input.format === "json");
    return outcome.exitCode ?? 0;
  } catch (thrown) {
    const error = asCmapError(thrown);
    if (process.env.CMAP_DEBUG && thrown instanceof Error) print(2, `${thrown.stack}\n`);
    try {
      if (wantsJson(argv)) printJson({ error });
      else print(2, printable(redact(`error: ${describe(error)}`)));
      // The failure may only follow from git's empty answers.
      for (const refusal of gitRefusals.values())
        if (refusal.code !== error.code) print(2, printable(warningLine(describe(refusal))));
    } catch {
      // The output itself is what failed; the exit code still says so.
    }
    return error.exitCode;
  }
}
