import { withoutTestSuffix } from "../../context/usual-roles.js";
import { nameOf, parentOf } from "../../platform/paths.js";

const ENTRY_FILE = /\/(index|__init__|mod)$/;

/** The path as an import would spell it: no extension, and a folder for its entry file. */
export function importPathOf(path: string): string {
  return path.replace(/(\.d)?\.\w+$/, "").replace(ENTRY_FILE, "");
}

/** A file that stands for its folder, and often only passes on what others declare. */
export function isEntryFile(path: string): boolean {
  return /(^|\/)(index|__init__|mod|lib)\.\w+$/.test(path);
}

/** What people call the file: `cookie` for `cookie.ts`, `cookie/index.ts`, `cookie.test.ts` and `test_cookie.py`. */
export function titleOf(path: string): string {
  return nameOf(importPathOf(withoutTestSuffix(path))).replace(/^test_/, "") || nameOf(path);
}

/** The number of leading folders that two files share. */
export function sharedFolders(a: string, b: string): number {
  const others = parentOf(b).split("/");
  const folders = parentOf(a).split("/");
  const differs = folders.findIndex((folder, at) => folder !== others[at]);
  return differs < 0 ? folders.length : differs;
}
