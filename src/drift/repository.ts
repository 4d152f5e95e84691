import { CONTEXT } from "../context/layout.js";
import type { Context } from "../context/model.js";
import type { Store } from "../context/read.js";
import type { Draft } from "../context/writer/draft.js";
import { Fingerprints } from "../evidence/fingerprints.js";
import { loadIndex } from "../evidence/index/load.js";
import { buildOwnership, covers, type Ownership } from "../graph/ownership.js";
import type { CodeIndex } from "../languages/model.js";
import { isCodePath } from "../languages/registry.js";
import { rolesUnder, type Roles } from "../languages/roles.js";
import { FileCache } from "../platform/file-cache.js";
import { readSource } from "../platform/files.js";
import { listProjectFiles } from "../platform/list-files.js";
import { memoize } from "../platform/memo.js";
import { groupBy } from "../platform/order.js";
import { type LeftOut, leftOutOf } from "../platform/sparse.js";
import { parentOf, isWithin } from "../platform/paths.js";
import { existsAsSpelled } from "./exists.js";
import { mentionsIn, type Mention, type Span } from "./mentions.js";
import type { Scope } from "./scopes.js";

function isWatchable(path: string): boolean {
  return isCodePath(path) || /\.(sql|sh|bash|proto|graphql|prisma|s?css)$/.test(path);
}

const SETTINGS = /\.(jsonc?|ya?ml|toml|ini|cfg|conf|properties)$|(^|\/)(\.env[\w.]*|Dockerfile|Makefile)$/;
const LOCKFILE = /[-.]lock\.\w+$|shrinkwrap/;

/** Code and settings, in which a word may be held. */
export function isSearchable(path: string): boolean {
  return (isWatchable(path) || (SETTINGS.test(path) && !LOCKFILE.test(path))) && !isWithin(path, CONTEXT);
}

/** One look at the docs and the code. Each costly part is read when a check first asks for it. */
export class Repository {
  readonly root: string;
  readonly context: Context;
  readonly roles: Roles;
  readonly fingerprints: Fingerprints;
  /** The files and folders that the answers so far rest on. */
  readonly consulted = new Set<string>();
  readonly ownerOf: Ownership["ownerOf"];
  /** Empty for a file that cannot be read. */
  readonly textOf = memoize((path: string): string => readSource(this.root, path) ?? "");
  private sources?: string[];
  private loaded?: CodeIndex;
  private listed?: readonly string[];
  private owned?: Map<string | undefined, string[]>;
  private spans?: FileCache;
  private sparse?: LeftOut;

  constructor(
    readonly draft: Draft,
    private readonly store: Store,
  ) {
    this.root = draft.root;
    this.context = store.context;
    this.roles = rolesUnder(store.policy.roles);
    this.fingerprints = new Fingerprints(this.root);
    this.ownerOf = memoize(buildOwnership(this.context.modules).ownerOf);
  }

  async index(): Promise<CodeIndex> {
    return (this.loaded ??= await loadIndex(this.root, this.roles));
  }

  paths(): readonly string[] {
    return (this.listed ??= this.loaded?.paths ?? listProjectFiles(this.root).map(({ path }) => path));
  }

  leftOut(): LeftOut {
    return (this.sparse ??= leftOutOf(this.root));
  }

  /** For an answer that a change to any of `paths`, or a new file beside them, could alter. */
  consultAll(paths = this.paths()): void {
    const folders = new Set<string>();
    for (const path of paths) {
      if (isSearchable(path)) this.consulted.add(path);
      folders.add(parentOf(path));
    }
    // The loop also visits the folders that it adds.
    for (const folder of folders) folders.add(parentOf(folder));
    for (const folder of folders) this.consulted.add(folder);
  }

  exists(path: string): boolean {
    this.consulted.add(path);
    return existsAsSpelled(this.root, path);
  }

  /** Whether the path is a module's code, and the policy does not leave it out. */
  isWatched(path: string): boolean {
    return isWatchable(path) && !this.isExcluded(path);
  }

  /** Whether a word that this file holds is in use. A test or an example may keep one that the product has lost. */
  speaksFor(path: string): boolean {
    return isSearchable(path) && this.roles.distance(path) === 0 && !this.isExcluded(path);
  }

  searchable(): string[] {
    return (this.sources ??= this.paths().filter((path) => this.speaksFor(path)));
  }

  private isExcluded(path: string): boolean {
    return this.store.policy.drift.exclude_globs.some((glob) => covers(glob, path));
  }

  codeOf(module: string): string[] {
    this.owned ??= groupBy(
      this.paths().filter((path) => this.isWatched(path)),
      (path) => this.ownerOf(path),
    );
    return this.owned.get(module) ?? [];
  }

  async mentions(scope: Scope): Promise<Mention[]> {
    const text = this.draft.read(scope.path) ?? "";
    if (!/`|\]\(|\]:/.test(text)) return mentionsIn(scope, [], text);
    this.spans ??= new FileCache(this.root, "doc-spans");
    const parse = async (): Promise<Span[]> => (await import("./spans.js")).spansOf(text, scope.path);
    return mentionsIn(scope, await this.spans.ofText(scope.path, text, parse), text);
  }

  save(): void {
    this.fingerprints.save();
    this.spans?.save();
  }
}

export async function openRepository(draft: Draft): Promise<Repository> {
  return new Repository(draft, await draft.store());
}
