// The facts that a change should be held against, and those that it adds to the memory or takes away.
import { normaliseFact } from "../../context/fact-id.js";
import { CONTEXT, PATHS, trustOf } from "../../context/layout.js";
import type { OtherMemory } from "../../context/model.js";
import { readStore, readContext } from "../../context/read.js";
import { scopeWords, isScoped } from "../../context/scope.js";
import type { Doubt } from "../../drift/model.js";
import { textAt } from "../../evidence/file-history.js";
import { dependenciesAcross } from "../../graph/edges.js";
import { bareName } from "../../languages/bare-name.js";
import { isCodePath } from "../../languages/registry.js";
import { fingerprintsOf } from "../../languages/versions.js";
import { factThrough } from "../../memories/findings.js";
import type { Member } from "../../memories/members.js";
import { linkNames } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { gitPaths, readBlobs } from "../../platform/git.js";
import { shortHash } from "../../platform/hash.js";
import { unique } from "../../platform/order.js";
import { isWithin } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import { decodeText } from "../../platform/text.js";
import { filesAtHand } from "../facts/at-hand.js";
import { beyond } from "../facts/focus.js";
import { listFacts } from "../facts/listed.js";
import type { ListedFact } from "../facts/model.js";
import type { FileAtHand } from "../facts/match-places.js";
import { factIndexOf, recall, inKeepingOrder } from "../facts/recall.js";
import type { Relevance } from "../facts/select.js";

export interface BearingFact extends ListedFact {
  /** The changed files that it bears on. */
  files: string[];
  relevance: Relevance;
  doubts: Doubt[];
}

/** A nested memory's general facts hold only in its folder. */
export function isProjectWide({ relevance, within }: BearingFact): boolean {
  return relevance === "project" && within === undefined;
}

export interface FactChanges {
  added: ListedFact[];
  removed: ListedFact[];
}

/** Of the names that facts speak of, those whose declarations in a file were added, changed or removed since `commit`. */
async function withChangedNames(root: string, file: FileAtHand, commit: string, names: string[]): Promise<FileAtHand> {
  if (!isCodePath(file.path)) return file;
  const texts = [textAt(root, commit, file.path) ?? "", file.text ?? ""];
  const wanted = names.filter((name) => texts.some((text) => text.includes(name)));
  const outlines = wanted.length > 0 ? await Promise.all(texts.map((text) => fingerprintsOf(file.path, text))) : [];
  const changed = wanted.filter((name) => {
    const [before, after] = outlines.map((outline) =>
      outline
        .symbols(name)
        .map(({ print }) => print)
        .join(),
    );
    return before !== after;
  });
  return { ...file, text: texts.join("\n"), declares: () => changed };
}

/** Those in doubt first, then in the selector's order. With no `since`, every symbol of a file counts as changed. */
export async function factsBearingOn(project: Project, paths: string[], since?: string): Promise<BearingFact[]> {
  if (paths.length === 0) return [];
  const { root } = project;
  const store = await readJoined(root, { files: paths });
  const index = await factIndexOf(root, store);
  const names = unique([...index.table("symbols").keys(), ...index.table("mentions").keys()].map(bareName));
  const files: FileAtHand[] = [];
  for (const file of await filesAtHand(
    store.context,
    paths.map((path) => ({ path })),
    root,
  ))
    files.push(since === undefined ? file : await withChangedNames(root, file, since, names));
  const modules = unique(files.flatMap(({ owners }) => owners));
  const { facts } = await recall(project, store.context, index, {
    files,
    modules,
    ...beyond(store.context, files, modules),
    projectFacts: true,
  });
  return inKeepingOrder(facts).map(({ at, fact, relevance, doubts, files: own, module }) => {
    const folders = index.foldersOf(at);
    const general = files.filter(({ path, owners }) =>
      module === undefined
        ? folders.some((folder) => isWithin(path, folder))
        : owners.includes(module) || dependenciesAcross(store.context, owners).includes(module),
    );
    return { ...fact, files: own.length > 0 ? own : general.map(({ path }) => path), relevance, doubts };
  });
}

/** A link may be private where this project is not. */
export function withoutLinkText(facts: BearingFact[], others: OtherMemory[]): BearingFact[] {
  const links = linkNames(others);
  return facts.map((fact) => {
    if (!links.includes(fact.origin ?? "")) return fact;
    const text = `a fact of the link ${fact.origin}; --links shows it`;
    return {
      ...fact,
      id: shortHash(fact.id),
      text,
      path: PATHS.policy,
      line: 1,
      when: undefined,
      source: undefined,
      topic: undefined,
    };
  });
}

async function ownChangesSince(root: string, commit: string): Promise<FactChanges> {
  const edited = [
    ...(gitPaths(root, ["diff", "--name-only", "-z", "--no-renames", "--relative", commit, "--", CONTEXT]) ?? []),
    ...(gitPaths(root, ["ls-files", "-z", "--others", "--exclude-standard", "--", CONTEXT]) ?? []),
  ].filter((path) => trustOf(path) === "canonical");
  if (edited.length === 0) return { added: [], removed: [] };
  const blobs = readBlobs(
    root,
    edited.map((path) => `${commit}:./${path}`),
  );
  const earlier = new Map(blobs.map((bytes, at) => [edited[at] ?? "", bytes && decodeText(bytes)]));
  const [before, now] = [listFacts((await readStore(root, earlier)).context), listFacts(await readContext(root))];
  const keyOf = (fact: ListedFact): string =>
    `${normaliseFact(fact.text)} ${isScoped(fact) ? "" : fact.modules.join()}${scopeWords(fact)}`;
  const missing = (facts: ListedFact[], from: ListedFact[]): ListedFact[] => {
    const keys = new Set(from.map(keyOf));
    return facts.filter((fact) => !keys.has(keyOf(fact)));
  };
  return { added: missing(now, before), removed: missing(before, now) };
}

/** The facts that are in force now and were not at `commit`, and the other way round, here and in the nested memories. */
export async function factChangesSince(root: string, commit: string, nested: Member[]): Promise<FactChanges> {
  const changes = await ownChangesSince(root, commit);
  for (const member of nested) {
    const theirs = await ownChangesSince(member.root, commit);
    for (const side of ["added", "removed"] as const)
      changes[side].push(...theirs[side].map((fact) => factThrough(member, fact)));
  }
  return changes;
}
