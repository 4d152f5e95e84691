import colors from "picocolors";
import { requireContext } from "../../context/read.js";
import { type Candidate, type Change, type ChangeOf, isFactChange } from "../../inbox/change.js";
import { isLead } from "../../inbox/files.js";
import { homeOfAll, listAllCandidates, waitingElsewhere } from "../../inbox/nested.js";
import { filterCandidates, listCandidates } from "../../inbox/read.js";
import { statementChange } from "../../inbox/remember.js";
import { idsIn, projectAt, splitId } from "../../memories/names.js";
import { CmapError, skippedWarnings } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import { isTerminal, print } from "../../platform/stdio.js";
import { plural, visible } from "../../platform/text.js";
import { ownScriptJudge } from "../../review/own-script.js";
import { viewCandidates, type CandidateView } from "../../review/show.js";
import { reworded, settleReview, wordingOf, type Verdicts } from "../../review/walkthrough.js";
import type { Outcome } from "../command.js";
import type { Handler, Inputs } from "../handler.js";
import { listed } from "../outcome.js";
import { acceptanceLines, requireReviewer } from "./accept.js";
import { Keyboard } from "./keyboard.js";
import { viewText, viewTitle, draftText } from "./render.js";
import { splitDraftedMap, askAboutMap, askAboutWords } from "./review-map.js";
import { NO_REASON, stillStanding, withChange, type ReviewState } from "./review-state.js";

const NOTE_KINDS = { c: "constraint", t: "trap", d: "decision", a: "alias" } as const;

function coloured(text: string): string {
  return visible(text)
    .replace(/^\+(?!\+\+ ).*/gm, (line) => colors.green(line))
    .replace(/^-(?!-- ).*/gm, (line) => colors.red(line))
    .replace(/^(It contradicts|Cannot be accepted).*/gm, (line) => colors.yellow(line));
}

/** A note names no edit, so editing one turns it into a fact. */
async function editNote(keyboard: Keyboard, { text, module }: ChangeOf<"note">): Promise<Change | undefined> {
  const keys = Object.keys(NOTE_KINDS) as (keyof typeof NOTE_KINDS)[];
  const key = await keyboard.choose("File it as a [c]onstraint, [t]rap, [d]ecision or [a]lias?", keys);
  const id = key && (await keyboard.line("module (empty: the whole project): ", module));
  const words = id !== undefined && (await keyboard.line("text: ", key === "a" ? "" : text.replaceAll("\n", " ")));
  return key && words ? statementChange(NOTE_KINDS[key], words, id || undefined) : undefined;
}

async function edit(keyboard: Keyboard, change: Change): Promise<Change | undefined> {
  if (change.kind === "note") return editNote(keyboard, change);
  let edited: Change | undefined;
  for (const [field, text] of wordingOf(change)) {
    const typed = await keyboard.line(`${field}: `, text);
    if (typed === undefined) return undefined;
    if (typed !== text) edited = reworded(edited ?? change, field, typed);
  }
  return edited;
}

function textOf(view: CandidateView): string {
  return view.needsReading && isFactChange(view.change) ? draftText(view) : viewText(view, { mostEvidence: 6 });
}

/** Asks about each candidate until none is left or the reviewer stops. Nothing is written here. */
async function askEach(review: ReviewState, chosen: Candidate[]): Promise<"stopped" | undefined> {
  const { root, keyboard, verdicts, pending } = review;
  const isOwnScript = ownScriptJudge(root);
  let queue = chosen;
  for (let [current] = queue; current; [current] = queue) {
    const { kind, path, change, needsReading } = current;
    const [view] = await viewCandidates(root, [current], pending);
    const title = colors.bold(`[${chosen.length - queue.length + 1}/${chosen.length}] ${visible(viewTitle(current))}`);
    print(1, `\n${title}\n${view ? coloured(textOf(view)) : ""}\n\n`);
    const rest = queue.slice(1);
    const accepts = view?.refusal ? "" : isLead(path) ? "[a]ccept  " : `[a]ccept  [A]ccept every ${kind} left  `;
    const key = await keyboard.choose(`${accepts}[e]dit  [r]eject  [s]kip  [q]uit`, [
      ..."ersq",
      ...(!accepts ? "" : isLead(path) ? "a" : "aA"),
    ]);
    if (key === undefined || key === "q") return "stopped";
    if (key === "s") queue = rest;
    else if (key === "a" || key === "A") {
      const isAlike = (other: Candidate): boolean =>
        key === "A" &&
        other.kind === kind &&
        !isLead(other.path) &&
        other.needsReading === needsReading &&
        (other.change.kind !== "verify" || isOwnScript(other.change.command));
      verdicts.accepted.push(current, ...rest.filter(isAlike));
      for (const other of rest.filter(isAlike)) verdicts.unseen.add(other.path);
      queue = rest.filter((other) => !isAlike(other));
    } else if (key === "r") {
      const reason = needsReading ? "" : await keyboard.line("Why? ");
      if (reason === undefined) continue;
      verdicts.rejected.set(path, reason || NO_REASON);
      queue = stillStanding(review, rest);
    } else {
      const edited = await edit(keyboard, change).catch((error: unknown) => {
        if (!(error instanceof CmapError)) throw error;
        print(1, `${colors.yellow(visible(error.message))}\n`);
      });
      if (edited) verdicts.edited.add(path);
      if (edited) queue = [withChange(current, edited), ...rest];
    }
  }
  return undefined;
}

/** A drafted map on one screen, its routing words on another, and then each of the others. */
async function collect(root: string, keyboard: Keyboard, chosen: Candidate[], pending: Candidate[]): Promise<Verdicts> {
  const verdicts: Verdicts = { accepted: [], unseen: new Set(), edited: new Set(), rejected: new Map() };
  const review: ReviewState = { root, keyboard, verdicts, pending, askEach: (some) => askEach(review, some) };
  const { map, words, others } = splitDraftedMap(chosen, ownScriptJudge(root));
  if (await askAboutMap(review, map)) return verdicts;
  if (await askAboutWords(review, stillStanding(review, words))) return verdicts;
  await askEach(review, stillStanding(review, others));
  return verdicts;
}

/** One sitting is one memory's: this one's, or where that has nothing to show, the first nested one that has. */
export const reviewCommand: Handler<"inbox review"> = async (project, input) => {
  requireContext(project.root);
  const [first] = (await listAllCandidates(project, { ...input, leads: true })).candidates;
  const home = first && (await homeOfAll(project, [first.id]));
  const module = input.module?.flatMap((id) => (home ? idsIn(home.name, [id]) : splitId(id) ? [] : id));
  const outcome = await reviewMemory(home ? projectAt(home) : project, { ...input, module }, home?.folder);
  return { ...outcome, hints: await waitingElsewhere(project, "inbox review") };
};

async function reviewMemory(project: Project, input: Inputs["inbox review"], folder?: string): Promise<Outcome> {
  if (!isTerminal(0) || !isTerminal(1) || input.format === "json") {
    const fix =
      "Use `cmap inbox list`, then `cmap inbox accept ID --reviewer NAME` or `cmap inbox reject ID --reason TEXT`.";
    throw new CmapError({ code: "no-terminal", message: "`inbox review` needs a terminal.", fix });
  }
  const reviewer = requireReviewer(project.root, input.reviewer);
  const { candidates, problems } = listCandidates(project, { leads: true });
  const chosen = filterCandidates(candidates, input);
  if (chosen.length === 0) return { data: {}, text: "No pending candidates.", warnings: skippedWarnings(problems) };
  const keyboard = new Keyboard();
  const verdicts = await collect(project.root, keyboard, chosen, candidates).finally(() => keyboard.close());
  const result = await settleReview(project, verdicts, reviewer);
  const rejected = result.rejected > 0 ? [`Rejected ${plural(result.rejected, "candidate")}.`] : [];
  const lines = [
    "",
    ...rejected,
    ...listed("Dropped with their module", result.dropped),
    ...acceptanceLines({ ...result, folder }),
  ];
  return { data: result, text: lines.join("\n"), warnings: skippedWarnings(problems) };
}
