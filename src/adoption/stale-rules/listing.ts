import { extname } from "node:path";
import { groupBy } from "../../platform/order.js";
import { parentOf, nameOf } from "../../platform/paths.js";

/** The files and folders of the project at one time, to be found by the end of their path. */
export class Listing {
  private readonly all: Set<string>;
  private readonly byStem: Map<string, string[]>;
  private extensions?: Set<string>;

  constructor(readonly files: readonly string[]) {
    this.all = new Set(files.map((path) => path.normalize("NFC")));
    // The loop also visits the folders that it adds.
    for (const path of this.all) this.all.add(parentOf(path));
    this.byStem = groupBy(this.all, stemOf);
  }

  has(path: string): boolean {
    return this.all.has(path);
  }

  /** Whether some file ends as the word does, from its last dot on. */
  hasExtensionOf(word: string): boolean {
    this.extensions ??= new Set(this.files.map((file) => extname(file)));
    return extname(word) !== "" && this.extensions.has(extname(word));
  }

  /** As in an import, the word may leave out the file's extension. */
  endingIn(tail: string): string[] {
    const ends = (path: string): boolean => `/${path}`.endsWith(`/${tail}`);
    return (this.byStem.get(stemOf(tail)) ?? []).filter((path) => ends(path) || ends(path.replace(/\.\w+$/, "")));
  }
}

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, "");
}
