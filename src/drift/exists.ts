import { inCaseOnDisk, statOf } from "../platform/files.js";

/** In either Unicode form, but only in this case: a name in another is gone for a teammate on Linux, and in CI. */
export function existsAsSpelled(root: string, path: string): boolean {
  const isThere = [path, path.normalize("NFD")].some((form) => statOf(`${root}/${form}`));
  return isThere && inCaseOnDisk(root, path).normalize("NFC") === path.normalize("NFC");
}
