// Which memory a fact is filed with.
import type { OtherMemory } from "../context/model.js";
import { statementsCalled, statementsOf } from "../context/statements.js";
import type { Receipt } from "../context/writer/transact.js";
import { homeOfId, ownId, requireWritable, writeIn, type Delegated } from "../memories/delegate.js";
import type { Member } from "../memories/members.js";
import { nestedOf, pathsInside, qualified } from "../memories/names.js";
import { readJoined } from "../memories/read.js";
import { isWithin } from "../platform/paths.js";
import type { Project } from "../platform/project.js";
import type { Filing } from "./file.js";
import { candidateThrough } from "./nested.js";

interface Subject {
  files?: string[];
  module?: string;
  /** The id of a fact in force, or a decision's file. */
  fact?: string;
}

/** A fact's id or a decision's file, as its own memory spells it. */
export function factIdIn(home: OtherMemory, fact: string): string {
  return pathsInside(home.folder, [fact])[0] ?? ownId(home, fact);
}

/** The nested memory that a fact belongs with; undefined for this one. Refuses a fact that is only read here. */
export async function homeOfFact(
  { root }: Project,
  { files = [], module, fact }: Subject,
): Promise<Member | undefined> {
  const members = await readJoined(root, { files });
  if (members.others.length === 0) return undefined;
  if (module !== undefined) return homeOfId(members, module);
  if (fact === undefined)
    return nestedOf(members.others).findLast(
      ({ folder }) => files.length > 0 && files.every((file) => isWithin(file, folder)),
    );
  const states = (member: Member): boolean => {
    const [all, id] = [statementsOf(member.store.context), factIdIn(member, fact)];
    return statementsCalled(all, id).length > 0 || all.some(({ path }) => path === id);
  };
  const home = homeOfId(members, fact) ?? (states(members.self) ? undefined : members.others.find(states));
  if (home) requireWritable(home);
  return home;
}

/** Files in a nested memory, with the module and the evidence as it spells them. */
export async function fileIn<Options extends { module?: string; evidence?: string[] }, T extends Filing & Receipt>(
  home: Member,
  options: Options,
  file: (there: Project, options: Options) => Promise<T>,
): Promise<T & Delegated> {
  const module = options.module && ownId(home, options.module);
  const evidence = options.evidence?.map((line) => pathsInside(home.folder, [line])[0] ?? line);
  const result = await writeIn(home, (there) => file(there, { ...options, module, evidence }));
  return {
    ...result,
    filed: result.filed.map((candidate) => candidateThrough(home, candidate)),
    unfiled: result.unfiled.map((one) => ({ ...one, id: one.id && qualified(home.name, one.id) })),
  };
}
