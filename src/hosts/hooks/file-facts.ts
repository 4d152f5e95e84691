import { filesAtHand } from "../../briefing/facts/at-hand.js";
import { beyond } from "../../briefing/facts/focus.js";
import { factLine, WAITING_HEADING, waitingLine } from "../../briefing/facts/lines.js";
import type { FileAtHand } from "../../briefing/facts/match-places.js";
import { factIndexOf, inKeepingOrder, recall } from "../../briefing/facts/recall.js";
import type { Selected } from "../../briefing/facts/select.js";
import { selectWaiting } from "../../briefing/facts/waiting.js";
import { layOut, type Piece } from "../../briefing/lay-out.js";
import { unreadableDocsLine } from "../../briefing/marks.js";
import { precedentKey, precedentLine, PRECEDENTS_HEADING } from "../../briefing/precedent-lines.js";
import { requireModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { precedentsAcross } from "../../evidence/checkouts/precedents.js";
import { warningPrecedents, type Precedent } from "../../evidence/precedents/rank.js";
import { peekPrecedents } from "../../evidence/precedents/load.js";
import { cmapIn } from "../../memories/command.js";
import { readJoined } from "../../memories/read.js";
import { unique } from "../../platform/order.js";
import { redact } from "../../platform/redact.js";
import { shellQuote } from "../../platform/text.js";
import type { HookRun } from "./assist.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";
import { isNews, OPENED, passedOver } from "./told.js";

/** Below what any host cuts short. In bytes, since counting tokens would take a fifth of the hook's time. */
const BUDGET = 5000;
/** A command that names more files than this gets the others' facts when it next touches them. */
const MOST_FILES = 12;
/** Once so many facts in a row have not fitted, the budget is as good as spent. */
const MOST_MISSES = 8;

const LABELS = { constraint: "Constraints:", trap: "Traps:", decision: "Decisions:" };

interface Told extends Piece {
  selected: Selected;
}

function headingOf(
  context: Context,
  files: FileAtHand[],
  { files: [own], module, isSpecific, fact }: Selected,
): string {
  if (isSpecific) return `## For ${codeSpan(own ?? "")}`;
  if (module === undefined) return fact.within ? `## All of ${codeSpan(fact.within)}` : "## The whole project";
  const file = files.find(({ owners }) => owners.includes(module))?.path;
  const lead = file === undefined ? "This code depends on" : `${codeSpan(file)} is in`;
  return `## ${lead} module ${module} (${requireModule(context, module).docPath})`;
}

/** The facts that fit the budget, in the selector's order. Only those are decoded. */
function withinBudget(facts: Selected[], tell: (selected: Selected) => Told): Told[] {
  const kept = new Map<Selected, Told>();
  let [room, misses] = [BUDGET, 0];
  for (const selected of inKeepingOrder(facts)) {
    const told = tell(selected);
    const size = Buffer.byteLength(told.text) + 1;
    if (size <= room) [room, misses] = [room - size, 0];
    else if (++misses > MOST_MISSES) break;
    if (misses === 0) kept.set(selected, told);
  }
  return facts.filter((selected) => kept.has(selected)).flatMap((selected) => kept.get(selected) ?? []);
}

/** Says how many facts did not fit, and the command that shows them. */
function moreLine(cut: Selected[], files: FileAtHand[], from: string): string {
  const tied = new Set(cut.flatMap((selected) => selected.files));
  const modules = new Set(cut.map(({ module }) => module));
  const theirs = files.filter(({ path, owners }) => tied.has(path) || owners.some((id) => modules.has(id)));
  const paths = (theirs.length > 0 ? theirs : files.slice(0, 1)).map(({ path }) => shellQuote(path));
  return `${cut.length} more in its docs: ${codeSpan(`${cmapIn(from)} why ${paths.join(" ")}`)}`;
}

/** The reverts and repeated fixes of the files that this agent has not been told. They wait where history is unread. */
async function untoldPrecedents(run: HookRun, files: FileAtHand[], told: Set<string>): Promise<Precedent[]> {
  const question = { files: files.map(({ path }) => ({ path, score: 1 })) };
  const { precedents } = await precedentsAcross(run.project.root, question, async (root, inTree) => {
    const { index, isBehind } = await peekPrecedents(root);
    if (isBehind) await run.refreshIndex();
    const paths = inTree.files.map(({ path }) => path);
    return { precedents: index ? warningPrecedents(index, paths) : [] };
  });
  return precedents.filter((precedent) => !told.has(precedentKey(precedent)));
}

/**
 * The facts and precedents that bear on the files, leaving out each one that this agent has been told. `from` is the
 * way from the agent's own memory to `run.project`, where that is the one around it.
 */
export async function fileFacts(run: HookRun, paths: string[], from = "."): Promise<string | undefined> {
  const { project, session, isLoaded } = run;
  const { root } = project;
  const store = await readJoined(root, { files: paths.slice(0, MOST_FILES), survey: "stored" });
  const { context } = store;
  const told = session.told();
  const files = await filesAtHand(
    context,
    unique(paths)
      .slice(0, MOST_FILES)
      .map((path) => ({ path })),
    root,
  );
  const modules = unique(files.flatMap(({ owners }) => owners));
  const focus = {
    files,
    modules,
    ...beyond(context, files, modules),
    // The agent's own memory has brought the general facts of the one around it.
    projectFacts: from === "." && told.has(OPENED),
    isLoaded,
  };
  const unchecked = await isFirstIndexPending(root);
  const { facts } = await recall(project, context, await factIndexOf(root, store), focus, {
    check: unchecked ? "none" : "watched",
  });
  const isUntold = ({ key, isSpecific }: Selected): boolean => isNews(told, "file", key, !isSpecific);
  const due = facts.filter(isUntold);
  const fitting = withinBudget(due, (selected) => ({
    selected,
    heading: headingOf(context, files, selected),
    label: selected.isSpecific ? undefined : LABELS[selected.fact.kind],
    text: factLine(selected, { alone: selected.isSpecific, under: selected.files[0] }),
  }));
  const waiting = (await selectWaiting(root, context, focus)).filter(isUntold);
  const all: Told[] = [
    ...fitting,
    ...waiting.map((selected) => ({ selected, heading: WAITING_HEADING, text: waitingLine(selected) })),
  ];
  const precedents = await untoldPrecedents(run, files, told);
  const shown = new Set(all.map(({ selected }) => selected));
  const cut = due.filter((selected) => !shown.has(selected));
  // Noted only now: a host that times the hook out while it checks the facts has not been told them.
  const passed = cut.flatMap(({ key, isSpecific }) => (isSpecific ? [] : passedOver("file", key)));
  const mine = session.claim([...[...shown].map(({ key }) => key), ...passed, ...precedents.map(precedentKey)]);
  const sections = layOut(all.filter(({ selected }) => mine.has(selected.key)));
  const more = cut.length > 0 && moreLine(cut, files, from);
  if (sections.length > 0 && unchecked) sections.push(UNCHECKED);
  // A fact that is longer than the whole budget would otherwise never be heard of.
  if (more && (sections.length > 0 || (all.length === 0 && session.isFirst(more)))) sections.push(more);
  const lines = precedents.filter((precedent) => mine.has(precedentKey(precedent))).map(precedentLine);
  if (lines.length > 0) sections.push([PRECEDENTS_HEADING, ...lines].join("\n"));
  sections.push(...unreadableDocsLine(context).filter((line) => session.isFirst(line)));
  return sections.length > 0 ? redact(`# Project memory (cmap)\n\n${sections.join("\n\n")}\n`) : undefined;
}
