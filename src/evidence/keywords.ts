// Drafts of the words that route tasks to modules. They are values for a person to review; nothing is written.
import type { Keyword } from "../context/model.js";
import type { Territory } from "../graph/ownership.js";
import type { Roles } from "../languages/roles.js";
import { groupBy } from "../platform/order.js";
import type { Project } from "../platform/project.js";
import { termsOf } from "../platform/terms.js";
import { clip, plural } from "../platform/text.js";
import { chooseAliases } from "./keywords/aliases.js";
import { chooseKeywords, type Choice } from "./keywords/choose.js";
import { readCorpus, type PastTask, type Profile } from "./keywords/corpus.js";

/** A module that has a doc, or one that is only proposed. */
export interface DraftedModule extends Territory {
  aliases?: readonly string[];
}

export interface KeywordDraft {
  module: string;
  /** At most 60, heaviest first, with weights from 1 to 9. */
  keywords: Keyword[];
  /** The percentage of recent commits that changed the module. Absent with too little history. */
  activity?: number;
  /** A line for each of the heaviest words: the commits or the text behind it. */
  evidence: string[];
}

export interface AliasDraft {
  module: string;
  alias: string;
  evidence: string[];
}

const WORDS_WITH_EVIDENCE = 6;
const LEAST_COMMITS_FOR_ACTIVITY = 20;

function cite({ commit }: PastTask): string {
  return `${commit.hash.slice(0, 8)} ${clip(commit.subject, 72)}`;
}

function explain({ word, term }: Choice, profile: Profile, tasks: PastTask[]): string {
  const saying = tasks.filter((task) => task.terms.includes(term));
  if (saying[0]) return `${word}: ${plural(saying.length, "commit")}, such as ${cite(saying[0])}`;
  const file = profile.files.find((path) => termsOf(path).includes(term));
  return file
    ? `${word}: in the path ${file}`
    : `${word}: ${plural(profile.uses.get(term)?.count ?? 0, "time")} in the source`;
}

/** Keywords for each module that owns any text. Pass every module: a keyword is what sets one apart from the rest. */
export function draftKeywords(project: Project, modules: readonly DraftedModule[], roles?: Roles): KeywordDraft[] {
  const corpus = readCorpus(project.root, modules, roles);
  const chosen = chooseKeywords(corpus);
  return corpus.profiles.flatMap((profile) => {
    const choices = chosen.get(profile.id) ?? [];
    if (choices.length === 0) return [];
    const tasks = corpus.tasks.filter((task) => task.modules.includes(profile.id));
    const activity = Number(profile.activity.toFixed(profile.activity < 10 ? 1 : 0));
    return {
      module: profile.id,
      keywords: choices.map(({ word, weight }) => ({ word, weight })),
      activity: corpus.tasks.length >= LEAST_COMMITS_FOR_ACTIVITY ? activity : undefined,
      evidence: choices.slice(0, WORDS_WITH_EVIDENCE).map((choice) => explain(choice, profile, tasks)),
    };
  });
}

/** Up to four names for each module, none of which any module has yet. Accepting them all leaves none to draft. */
export function draftAliases(project: Project, modules: readonly DraftedModule[], roles?: Roles): AliasDraft[] {
  const keyOf = (text: string): string => termsOf(text.toLowerCase()).join("");
  const taken = new Set(modules.flatMap((module) => module.aliases ?? []).map(keyOf));
  const drafts = [...chooseAliases(readCorpus(project.root, modules, roles))].flatMap(([module, choices]) =>
    choices.map(({ alias, reason, tasks }) => ({ module, alias, evidence: [reason, ...tasks.slice(0, 2).map(cite)] })),
  );
  const unshared = [...groupBy(drafts, (draft) => keyOf(draft.alias))].filter(
    ([key, same]) => same.length === 1 && !taken.has(key),
  );
  return unshared.map(([, [draft]]) => draft);
}
