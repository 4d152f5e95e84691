// Which memories bear on a root: those nested in it, those around it, and those that any of them links.
import path from "node:path";
import { PATHS } from "../context/layout.js";
import { findModule, hasUnreadableDoc } from "../context/lookup.js";
import type { Finding, OtherMemory } from "../context/model.js";
import { DEFAULT_POLICY } from "../context/policy.js";
import { readStore } from "../context/read.js";
import { loadStore, type Store } from "../context/store.js";
import { buildOwnership } from "../graph/ownership.js";
import { withCachesIn } from "../platform/cache.js";
import { checkoutsIn } from "../platform/checkouts.js";
import { systemCode } from "../platform/errors.js";
import { pathFrom, readSource, realPath } from "../platform/files.js";
import { isWorkTreeTop } from "../platform/git-folder.js";
import { unique } from "../platform/order.js";
import { leavesRoot, normalisePath } from "../platform/paths.js";
import { hasContext, holdsMemory } from "../platform/project.js";
import { cmapIn } from "./command.js";
import { pathsInside, pathThrough, splitId } from "./names.js";
import { isNestedAt, nestedIn, type NestedOptions } from "./nested.js";

/** A memory, read, and where it stands. */
export interface Member extends OtherMemory {
  root: string;
  store: Store;
  /** The root that its project-wide facts and its globs are meant for: its own, or that of the memory which links it. */
  holdsAt: string;
  /** What the memories that it names are called here, where that differs. */
  names: Map<string, string>;
}

export interface Members {
  self: Member;
  others: Member[];
  missingLinks: MissingLink[];
}

type MissingLink = Finding & { link: string };

const OUTERMOST = "root";

/** Runs a read of another memory. Only a nested one keeps its own caches: nothing is written outside this root. */
export function reading<T>(root: string, other: Pick<Member, "kind" | "root">, work: () => Promise<T>): Promise<T> {
  return other.kind === "nested" ? work() : withCachesIn(root, other.root, work);
}

async function memberAt(
  here: string,
  kind: Member["kind"],
  name: string,
  root: string,
  holdsAt = root,
): Promise<Member> {
  // Completing an interrupted change would be a write.
  const store = await reading(here, { kind, root }, () => (kind === "nested" ? readStore : loadStore)(root));
  return { name, kind, folder: pathFrom(here, root), root, store, holdsAt, names: new Map() };
}

/** The memories that this one is nested in, the nearest first. They end at the top of the work tree. */
async function outerOf(root: string): Promise<Member[]> {
  const outer: Member[] = [];
  for (let folder = root; !isWorkTreeTop(folder) && folder !== path.dirname(folder);) {
    folder = path.dirname(folder);
    if (!holdsMemory(folder)) continue;
    const member = await memberAt(root, "outer", OUTERMOST, folder);
    if (!isNestedAt(folder, pathFrom(folder, root), member.store.policy)) break;
    outer.push({ ...member, owners: buildOwnership(member.store.context.modules).ownersOf(pathFrom(folder, root)) });
  }
  return outer;
}

/** The folder that a link leads to, if it holds a memory. */
export function linkTarget(root: string, link: string): string | undefined {
  const folder = path.resolve(root, link);
  return holdsMemory(folder) ? realPath(folder) : undefined;
}

function missingLink(name: string, link: string, folder: string): MissingLink {
  return {
    link: name,
    level: "warning",
    code: "link-missing",
    message: `The link "${name}" is not on this machine, so its facts are missing: ${link} holds no memory.`,
    path: pathThrough(folder, PATHS.policy),
    fix: `Check it out or install it there, or run: ${cmapIn(folder)} link remove ${name}`,
  };
}

/** Only `verify` reads the policy's findings, and every reader must know that facts are missing. */
function miswrittenLinks({ root, store, folder }: Member): MissingLink[] {
  // A policy that cannot be parsed at all loses its links, wherever the mistake is.
  const losesAll = (): boolean =>
    store.policy === DEFAULT_POLICY && /^[^#\n]*\blinks\b/m.test(readSource(root, PATHS.policy) ?? "");
  return store.findings.flatMap((finding) => {
    if (finding.path !== PATHS.policy || !(/\blinks?\b/.test(finding.message) || losesAll())) return [];
    const message = `A link cannot be read, so its facts are missing: ${finding.message}`;
    return { ...finding, level: "warning", message, path: pathThrough(folder, PATHS.policy), link: "" };
  });
}

/** The links of `linkers`, which come outermost first. One that an outer memory has too is joined once. */
async function linksOf(here: string, linkers: Member[], missing: MissingLink[]): Promise<Member[]> {
  const links: Member[] = [];
  for (const linker of linkers) {
    missing.push(...miswrittenLinks(linker));
    for (const [typed, link] of Object.entries(linker.store.policy.links)) {
      const root = linkTarget(linker.root, link);
      if (root === undefined) {
        missing.push(missingLink(typed, link, linker.folder));
        continue;
      }
      const known = [...linkers, ...links];
      const unused = known.some(({ name }) => name === typed) ? `${linker.name}/${typed}` : typed;
      const name = known.find((one) => one.root === root)?.name ?? unused;
      linker.names.set(typed, name);
      // A policy that all of an organisation's projects share makes the one with its rules link itself.
      if (root === linker.root) continue;
      if (links.some((one) => one.root === root && !leavesRoot(pathFrom(one.holdsAt, linker.root)))) continue;
      try {
        links.push(await memberAt(here, "link", name, root, linker.root));
      } catch (error) {
        if (!systemCode(error)) throw error;
        missing.push(missingLink(typed, link, linker.folder));
      }
    }
  }
  return links;
}

/** The memories beside this one, in the same outer one, that the relations of `members` name. */
async function siblingsOf(here: string, top: Member, members: Member[]): Promise<Member[]> {
  const targets = members.flatMap(({ store }) => store.context.modules.flatMap(({ relations }) => relations));
  const folders = unique(targets.flatMap(({ target }) => splitId(target)?.origin ?? [])).filter(
    (name) =>
      ![top, ...members].some((known) => known.name === name) &&
      name === normalisePath(name) &&
      isNestedAt(top.root, name, top.store.policy),
  );
  return Promise.all(folders.map((name) => memberAt(here, "sibling", name, path.join(top.root, name))));
}

/** The memories of the checkouts in a folder of several, each followed by those nested in it. */
async function checkoutMembers(
  root: string,
  checkouts: string[],
  { files = [], survey }: NestedOptions,
): Promise<Member[]> {
  const members: Member[] = [];
  for (const checkout of checkouts.filter((name) => holdsMemory(`${root}/${name}`))) {
    const top = await memberAt(root, "nested", checkout, path.join(root, checkout));
    const folders = await nestedIn(top.root, top.store.policy, { files: pathsInside(checkout, files), survey });
    const names = [[OUTERMOST, checkout], ...folders.map((folder) => [folder, `${checkout}/${folder}`])] as [
      string,
      string,
    ][];
    for (const [, name] of names)
      members.push({ ...(await memberAt(root, "nested", name, path.join(root, name))), names: new Map(names) });
  }
  return members;
}

/** This memory and every other that bears on it. */
export async function membersOf(root: string, store: Store, options: NestedOptions = {}): Promise<Members> {
  const isMemory = store.revision !== "empty" || hasContext(root);
  const outer = isMemory ? (await outerOf(root)).reverse() : [];
  const [top] = outer;
  const nameOf = (folder: string): string => pathFrom(top?.root ?? root, folder);
  for (const member of outer.slice(1)) member.name = nameOf(member.root);
  const name = top ? nameOf(root) : OUTERMOST;
  const self: Member = { name, kind: "nested", folder: ".", root, store, holdsAt: root, names: new Map() };
  const nested = isMemory ? [] : await checkoutMembers(root, checkoutsIn(root), options);
  for (const folder of isMemory ? await nestedIn(root, store.policy, options) : [])
    nested.push(await memberAt(root, "nested", nameOf(path.join(root, folder)), path.join(root, folder)));
  const missingLinks: MissingLink[] = [];
  const family = [...outer, self, ...nested];
  const links = await linksOf(root, family, missingLinks);
  const siblings = top ? await siblingsOf(root, top, family) : [];
  return { self, others: [...nested, ...outer, ...siblings, ...links], missingLinks };
}

/** The memory that `speaker` means by a name. */
export function memberCalled({ self, others }: Members, name: string, speaker: Member = self): Member | undefined {
  const known = speaker.names.get(name) ?? name;
  return [self, ...others].find((member) => member.name === known);
}

/** Whether `NAME:module` names a module. One whose link is missing or whose doc cannot be read is taken on trust. */
export function existsAcross(members: Members, target: string): boolean {
  const far = splitId(target);
  const home = far && memberCalled(members, far.origin);
  if (!far || !home) return members.missingLinks.some(({ link }) => link === far?.origin);
  return !!findModule(home.store.context, far.id) || hasUnreadableDoc(home.store.context, far.id);
}
