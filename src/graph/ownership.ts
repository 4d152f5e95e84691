import picomatch from "picomatch/posix.js";
import type { ModuleDoc } from "../context/model.js";
import { memoize } from "../platform/memo.js";
import { append, groupBy } from "../platform/order.js";
import { isWithin, normalisePath, parentOf } from "../platform/paths.js";

/** What ownership needs of a module doc. */
export type Territory = Pick<ModuleDoc, "id" | "paths" | "exclude" | "origin">;

export interface Ownership {
  /** The ids of the modules whose paths fit the file most closely, sorted. More than one of one memory is a tie. */
  ownersOf(file: string): string[];
  ownerOf: (file: string) => string | undefined;
}

interface Claim {
  module: Territory;
  /** Higher is more specific. */
  rank: number;
  fits?: (file: string) => boolean;
}

const GLOB_SYNTAX = /[*?[{(]/;

/** Whether a path can be read as a glob. It is still tried as a literal path first. */
export function isGlob(pattern: string): boolean {
  return GLOB_SYNTAX.test(pattern);
}

function compile(pattern: string): (file: string) => boolean {
  // Beside a star, `(shop)` and `[id]` are far likelier to be folder names than pattern syntax.
  const asFolders = pattern.replace(/(?<![@+*?!])\(([^()|]*)\)/g, "\\($1\\)").replace(/[[\]]/g, "\\$&");
  const forms = [asFolders, pattern].flatMap((form) => (form.endsWith("*") ? [form] : [form, `${form}/**`]));
  try {
    return picomatch(forms, { dot: true, nonegate: true });
  } catch {
    return () => false;
  }
}

const matcherOf = memoize(compile);

/** Whether a module path, as a literal prefix or else as a glob, covers a normalised file path. */
export function covers(pattern: string, file: string): boolean {
  return isWithin(file, pattern) || (isGlob(pattern) && matcherOf(pattern)(file));
}

/** Indexes the modules' paths, so that finding an owner costs one look-up for each folder above the file. */
export function buildOwnership(modules: readonly Territory[]): Ownership {
  const claims = new Map<string, Claim[]>();
  for (const module of modules) {
    for (const pattern of module.paths) {
      const parts = pattern === "." ? [] : pattern.split("/");
      append(claims, pattern, { module, rank: parts.length * 1000 });
      if (!isGlob(pattern)) continue;
      const fixed = parts.slice(0, parts.findIndex(isGlob));
      const named = parts.filter((part) => !/[*?{]/.test(part)).length;
      const detail = parts.filter((part) => /[*?{]/.test(part) && part !== "**").join("/");
      const rank = named * 1000 + Math.min(detail.length, 999);
      append(claims, fixed.join("/") || ".", { module, rank, fits: (file) => covers(pattern, file) });
    }
  }

  function ownersOf(path: string): string[] {
    const file = normalisePath(path);
    const fitting: Claim[] = [];
    for (let folder = file; ; folder = parentOf(folder)) {
      for (const claim of claims.get(folder) ?? []) {
        if ((claim.fits?.(file) ?? true) && !claim.module.exclude.some((left) => covers(left, file)))
          fitting.push(claim);
      }
      if (folder === ".") break;
    }
    if (fitting.every(({ module }) => module.origin === undefined)) return closest(file, fitting);
    // Each memory has its own owner of a file, and the closest comes first.
    const byMemory = groupBy(
      fitting.toSorted((a, b) => b.rank - a.rank),
      ({ module }) => module.origin,
    );
    return [...byMemory.values()].flatMap((own) => closest(file, own));
  }

  function closest(file: string, fitting: Claim[]): string[] {
    // The file's own name beats any glob, even one that reads the name's brackets as syntax.
    const exact = fitting.filter((claim) => !claim.fits && claims.get(file)?.includes(claim));
    const best = Math.max(...fitting.map((claim) => claim.rank));
    const winners = exact.length > 0 ? exact : fitting.filter((claim) => claim.rank === best);
    return [...new Set(winners.map((claim) => claim.module.id))].sort();
  }

  return { ownersOf, ownerOf: (file) => ownersOf(file)[0] };
}

/** A pattern's leading folders, which are what can move. */
export function fixedPart(pattern: string): string {
  const parts = pattern.split("/");
  const wild = /[*?{]/.test(pattern) ? parts.findIndex(isGlob) : -1;
  return wild < 0 ? pattern : parts.slice(0, wild).join("/") || ".";
}

/** The one module that holds all these files, folders and globs, if there is one. */
export function holderOf({ ownerOf }: Ownership, patterns: string[]): string | undefined {
  const [owner, ...others] = patterns.map((pattern) => ownerOf(fixedPart(pattern)));
  return others.every((other) => other === owner) ? owner : undefined;
}
