import { printingFlagAt, reviewCommandFor } from "../../context/authority.js";
import { CONTEXT, PATHS, trustOf } from "../../context/layout.js";
import { covers, isGlob } from "../../graph/ownership.js";
import { pathsInside } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import type { Project } from "../../platform/project.js";
import type { HookMode } from "../names.js";
import { operandsOf } from "../shell/programs.js";
import type { Activity } from "./activity.js";
import type { Reply } from "./protocol.js";

const PROPOSE = 'Propose the change with `cmap remember "TEXT" --kind KIND --module ID`, and a person reviews it.';
/** Any other option may take the next word for its value, so one that is missing here errs on the safe side. */
const TAKES_NO_VALUE = /^(--(all|apply|dry-run|from-module-docs|help|json|project|whole)|-h|--.*=.*|[^-].*|)$/s;

function isReviewed(file: string): boolean {
  return ["canonical", "review"].includes(trustOf(file) ?? "");
}

function reachesReviewed(file: string): boolean {
  if (isReviewed(file) || file.toLowerCase() === CONTEXT) return true;
  if (!isGlob(file)) return false;
  // The shell's `*` passes over names that start with a dot.
  if (!trustOf(file)) return file.startsWith(".") && covers(file, CONTEXT);
  const top = file.split("/", 2).join("/");
  return Object.values(PATHS).some((place) => isReviewed(place) && covers(top, place));
}

/** The name of the person's command that these arguments run, unless it would only print. */
function personsCommand(args: string[]): string | undefined {
  // `npm exec cmap -- inbox accept`
  const given = args[0] === "--" ? args.slice(1) : args;
  const row = reviewCommandFor(operandsOf(given, /^(-C|--format)$/));
  if (!row || (row.flag && !given.includes(row.flag))) return undefined;
  const at = printingFlagAt(given);
  // In `--reviewer --dry-run` the second word is a name.
  if (at >= 0 && TAKES_NO_VALUE.test(given[at - 1] ?? "")) return undefined;
  return ["cmap", ...row.words, ...(row.flag ? [row.flag] : [])].join(" ");
}

/** A write to the reviewed files of a memory that bears on this one. One among fixtures is anybody's to edit. */
async function reviewedElsewhere(root: string, writes: string[]): Promise<string | undefined> {
  const files = writes.filter((file) => file.toLowerCase().includes(`/${CONTEXT}`));
  const { others } = files.length > 0 ? await readJoined(root, { files, survey: "stored" }) : { others: [] };
  return files.find((file) => others.some(({ folder }) => pathsInside(folder, [file]).some(reachesReviewed)));
}

/** Whether a tool call must be denied, or put to the user. Undefined leaves it to the host. */
export async function verdictOn(
  { root }: Project,
  { writes, writesOutside, cmapCalls }: Activity,
  mode: HookMode,
  canAsk: boolean,
): Promise<Reply["verdict"]> {
  const command = cmapCalls.map(personsCommand).find(Boolean);
  const file =
    mode === "strict" &&
    (writes.find(reachesReviewed) ?? (await reviewedElsewhere(root, [...writes, ...writesOutside])));
  if (file) {
    const reason = `${file} holds reviewed (canonical) project memory, which only a person changes. ${PROPOSE}`;
    return { decision: "deny", reason };
  }
  if (!command) return undefined;
  const reason = `\`${command}\` changes reviewed project memory, so it is a person's decision.`;
  if (mode === "strict") return { decision: "deny", reason: `${reason} ${PROPOSE}` };
  return mode === "assist" && canAsk ? { decision: "ask", reason } : undefined;
}
