import type { CanonicalDraft } from "../../context/writer/canonical.js";
import { decodeVerbatim } from "../../context/writer/encoding.js";
import type { Diagnostic } from "../../platform/errors.js";
import { blobText, type Sides } from "./sides.js";
import type { Three } from "./three-way.js";

/** One run of `resolve`: what git knows, the draft, and what there is to tell. */
export class Merge {
  readonly conflicts: Diagnostic[] = [];
  readonly notes: string[] = [];

  constructor(
    readonly draft: CanonicalDraft,
    readonly sides: Sides,
  ) {}

  /** A file as one of the commits has it. */
  textIn(side: keyof Three<unknown>, path: string): string | undefined {
    return blobText(this.draft.root, this.sides.trees[side].get(path));
  }

  /** Lines are only moved here, so bytes that are no valid text go through as they are. */
  read(path: string): string | undefined {
    return this.draft.read(path, Infinity, decodeVerbatim);
  }

  /** Undefined removes the file. */
  write(path: string, text: string | undefined): void {
    if (text === undefined) this.draft.remove(path);
    else this.draft.writeVerbatim(path, text);
  }

  /** Leaves a file unmerged, for the person. */
  ask(conflict: Omit<Diagnostic, "code"> & { path: string }): void {
    this.conflicts.push({ code: "merge-conflict", ...conflict });
  }
}
