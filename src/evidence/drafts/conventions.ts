// What the usual names of folders and files say about the code in them.
import { isFixture, withoutTestSuffix } from "../../context/usual-roles.js";
import { nameOf } from "../../platform/paths.js";
import type { Codebase } from "./codebase.js";

const SOURCE_ROOT = /^(src|source|sources)$/i;

/** A folder that only says "the code is in here". */
export function isSourceRoot(folder: string): boolean {
  return SOURCE_ROOT.test(nameOf(folder));
}

/** A top-level folder that builds, checks or ships the project. Docs and vendored code are topics of their own. */
export function isTooling({ index }: Codebase, folder: string): boolean {
  const isTopic = /^((\w+-)?docs?|(web)?site|vendor|third[-_]party|__\w+__)$/i.test(folder);
  return isFixture(`${folder}/`) || (index.roles.roleOf(`${folder}/file`) === "support" && !isTopic);
}

/** Whether a folder holds tests and nothing else, by its name or that of one above it. */
export function isTestFolder({ index }: Codebase, folder: string): boolean {
  return index.roles.isTest(`${folder}/file`);
}

/** A file's name without extensions and the marks of a test: `cart` for `cart.test.ts` and `test_cart.py`. */
export function stemOf(file: string): string {
  return nameOf(withoutTestSuffix(file)).replace(/^test_|(?<=.)\..*$/g, "");
}

/** The file that stands for its folder. */
export function isEntry(file: string): boolean {
  return /^(index|__init__|mod|lib|doc|main)\.\w+$/.test(nameOf(file));
}
