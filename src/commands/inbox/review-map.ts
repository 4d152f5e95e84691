// A drafted map is judged as a whole: one screen for its modules, and one for the words that route to them.
import colors from "picocolors";
import type { Candidate, Kind } from "../../inbox/change.js";
import { someOf } from "../../platform/lists.js";
import { groupBy, unique } from "../../platform/order.js";
import { print } from "../../platform/stdio.js";
import { clip, visible } from "../../platform/text.js";
import { NO_REASON, stillStanding, type ReviewState } from "./review-state.js";

const MAP_KINDS: Kind[] = ["module", "path", "relation", "verify"];
const WORD_KINDS: Kind[] = ["alias", "keyword"];
const MOST_SHOWN = 3;

/** A command that is not the project's own is always asked about by itself, as is a small addition to a map. */
export function splitDraftedMap(
  candidates: Candidate[],
  isOwnScript: (command: string) => boolean,
): Record<"map" | "words" | "others", Candidate[]> {
  const drafted = candidates.filter(
    ({ source, needsReading, change }) =>
      source === "propose" && !needsReading && (change.kind !== "verify" || isOwnScript(change.command)),
  );
  const hasSeveral = (wanted: Kind): boolean => drafted.filter(({ kind }) => kind === wanted).length > 1;
  const map = hasSeveral("module") ? drafted.filter(({ kind }) => MAP_KINDS.includes(kind)) : [];
  const words =
    hasSeveral("module") || hasSeveral("keyword") ? drafted.filter(({ kind }) => WORD_KINDS.includes(kind)) : [];
  return { map, words, others: candidates.filter((one) => !map.includes(one) && !words.includes(one)) };
}

function partsOf({ change }: Candidate): string[] {
  if (change.kind === "verify") return [`check: ${change.command}`];
  if (change.kind === "path") return [`also ${someOf(change.paths, MOST_SHOWN)}`];
  if (change.kind === "module")
    return [someOf(change.paths, MOST_SHOWN), ...(change.purpose ? [`"${clip(change.purpose, 80)}"`] : [])];
  if (change.kind !== "relation") return [];
  return [...groupBy(change.relations, ({ type }) => type)].map(
    ([type, some]) =>
      `${type.replaceAll("_", " ")} ${someOf(
        some.map(({ target }) => target),
        2 * MOST_SHOWN,
      )}`,
  );
}

const byModule = (candidates: Candidate[]): [string, Candidate[]][] => [
  ...groupBy(candidates, ({ module }) => module ?? "(project)"),
];

function show(title: string, rows: [module: string, text: string][], note: string): void {
  const width = Math.max(0, ...rows.map(([module]) => module.length));
  const lines = rows.map(([module, text], at) =>
    visible(`${String(at + 1).padStart(3)} ${module.padEnd(width)}  ${text}`),
  );
  print(1, `\n${colors.bold(title)}\n${[...lines, note].join("\n")}\n\n`);
}

/** The candidates of the rows that the reviewer names, by number or by module. */
async function pickRows({ keyboard }: ReviewState, rows: [string, Candidate[]][]): Promise<Candidate[]> {
  const typed = (await keyboard.line("Which? (numbers or names) "))?.split(/[\s,]+/).filter(Boolean) ?? [];
  return unique(
    typed.flatMap((word) => {
      const row = rows.find(([module]) => module === word) ?? rows[Number(word) - 1];
      if (!row) print(1, `${colors.yellow(`No row is called "${visible(word)}".`)}\n`);
      return row?.[1] ?? [];
    }),
  );
}

interface Screen {
  title: string;
  note: string;
  describe(candidates: Candidate[]): string;
}

async function askAboutAll(
  review: ReviewState,
  candidates: Candidate[],
  screen: Screen,
): Promise<"stopped" | undefined> {
  const { keyboard, verdicts } = review;
  for (let left = candidates; left.length > 0; left = stillStanding(review, left)) {
    const rows = byModule(left);
    show(
      screen.title,
      rows.map(([module, own]) => [module, screen.describe(own)]),
      screen.note,
    );
    const key = await keyboard.choose("[a]ccept all this  [e]dit some  [r]eject some  [o]ne by one  [s]kip  [q]uit", [
      ..."aerosq",
    ]);
    if (key === undefined || key === "q") return "stopped";
    if (key === "o") return review.askEach(left);
    if (key === "a") verdicts.accepted.push(...left);
    if (key === "a" || key === "s") return undefined;
    const picked = await pickRows(review, rows);
    if (key === "r") for (const { path } of picked) verdicts.rejected.set(path, NO_REASON);
    else if (await review.askEach(picked)) return "stopped";
    left = left.filter((one) => !picked.includes(one));
  }
  return undefined;
}

export function askAboutMap(review: ReviewState, candidates: Candidate[]): Promise<"stopped" | undefined> {
  return askAboutAll(review, candidates, {
    title: "The map",
    note: "Rename, merge or split a module at any time: cmap module --help",
    describe: (own) => own.flatMap(partsOf).join(" · "),
  });
}

export function askAboutWords(review: ReviewState, candidates: Candidate[]): Promise<"stopped" | undefined> {
  const wordsOf = ({ change }: Candidate): string =>
    change.kind === "alias"
      ? `called ${change.aliases.join(", ")}`
      : change.kind === "keyword"
        ? someOf(
            change.keywords.map(({ word }) => word),
            MOST_SHOWN,
          )
        : "";
  return askAboutAll(review, candidates, {
    title: "Routing words",
    note: "They are counted from code and history, and only steer which module a task is sent to. No agent reads them.",
    describe: (own) => own.map(wordsOf).join(" · "),
  });
}
