// The project as it was when a rule was written. A name counts as gone only if it was there then.
import type { ChangePoint } from "../../evidence/file-history.js";
import { statOf } from "../../platform/files.js";
import { idsByPath, treeEntries } from "../../platform/git-entries.js";
import { commitsOf, git, gitPaths } from "../../platform/git.js";
import { memoize } from "../../platform/memo.js";
import { unique } from "../../platform/order.js";
import { nameOf, normalisePath } from "../../platform/paths.js";
import { folderOf, USUAL_RULE_FILES } from "../reconcile/rules/files.js";
import { Listing } from "./listing.js";
import type { Claim } from "./model.js";

/** The share of a line's words that an older line must have to be the same rule, edited. */
const SAME_RULE = 0.75;

/** How often a thing is followed from one place to the next. */
export const MOST_MOVES = 8;

interface Writing {
  commit: string;
  /** The lines that it added to rule files. */
  added: string;
}

/** Newest first. */
function writingsOf(root: string, ruleFiles: string[]): Writing[] {
  // Rules often move from one host's file to another's.
  const names = [...USUAL_RULE_FILES, ".cursor/rules"];
  const homes = unique(ruleFiles.map(folderOf)).flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const paths = unique([...ruleFiles, ...homes.map(normalisePath)]).map((path) => `:(literal)${path}`);
  const plain = ["--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-renames", "--root"];
  const log = git(
    root,
    ["log", "--format=%x00%H", "-p", "-U0", ...plain, "--stdin"],
    `HEAD\n--\n${paths.join("\n")}\n`,
  );
  return (log ?? "")
    .split("\0")
    .slice(1)
    .map((entry) => ({
      commit: /^\w*/.exec(entry)?.[0] ?? "",
      added: entry.match(/^\+(?!\+\+ ).*/gm)?.join("\n") ?? "",
    }));
}

function wordsOf(text: string): string[] {
  // Chinese and Japanese have no spaces.
  return text.toLowerCase().match(/\w+|[\u3040-\u9fff]|[\u00c0-\u1fff\uac00-\ud7af]+/g) ?? [];
}

/** A line and its two neighbours, since a paragraph may have been wrapped anew. */
function linesAround(text: string, at: number): string {
  const start = text.lastIndexOf("\n", text.lastIndexOf("\n", at) - 1);
  const end = text.indexOf("\n", text.indexOf("\n", at) + 1);
  return text.slice(start + 1, end > at ? end : undefined);
}

export class Past {
  private writings?: Writing[];

  /** Without `isReadable`, there is no past: git is absent, or would have to download it. */
  constructor(
    private readonly root: string,
    private readonly ruleFiles: string[],
    readonly isReadable: boolean,
  ) {}

  /** The ids of the files' contents, by path. */
  readonly blobsAt = memoize((revision: string) => idsByPath(treeEntries(this.root, revision)));

  readonly listingAt = memoize((revision: string) => new Listing([...this.blobsAt(revision).keys()]));

  /** The last and the first commit that wrote the claim's line. One who rewrote it may have known what was gone. */
  private commitsThatWrote({ word, text }: Claim): string[] {
    const words = wordsOf(text);
    const name = nameOf(normalisePath(word));
    const wrote = ({ added }: Writing): boolean => {
      for (let at = added.indexOf(name); at >= 0; at = added.indexOf(name, at + name.length + 1)) {
        const near = new Set(wordsOf(linesAround(added, at)));
        if (words.filter((one) => near.has(one)).length >= SAME_RULE * words.length) return true;
      }
      return false;
    };
    this.writings ??= writingsOf(this.root, this.ruleFiles);
    const last = this.writings.find(wrote);
    return last ? [last.commit, (this.writings.findLast(wrote) ?? last).commit] : [];
  }

  /** For a rule file that is not in git, the commit of the time when it was last saved. */
  private readonly whenSaved = memoize((path: string): string[] => {
    if (this.blobsAt("HEAD").has(path)) return [];
    const saved = Math.floor((statOf(`${this.root}/${path}`)?.mtimeMs ?? 0) / 1000);
    return git(this.root, ["rev-list", "-1", "--first-parent", `--min-age=${saved}`, "HEAD"])?.match(/\w+/g) ?? [];
  });

  /** Where to look for what a claim meant: the last commit, for a loss not yet committed, and its last and first writing. */
  revisionsFor(claim: Claim): string[] {
    if (!this.isReadable) return [];
    return unique(["HEAD", ...this.commitsThatWrote(claim), ...this.whenSaved(claim.path)]);
  }

  /** Where a path that is not here went missing, if git ever had it. */
  readonly removalOf = memoize((path: string): ChangePoint | undefined => {
    if (!this.isReadable) return undefined;
    if (this.listingAt("HEAD").has(path)) return { before: "HEAD" };
    // git's usual walk skips a merged branch that added the file and removed it again.
    const inBranch = [
      "log",
      "-1",
      "--format=%H",
      "--no-show-signature",
      "--full-history",
      "--diff-filter=D",
      "--no-renames",
    ];
    const commit = commitsOf(this.root, path, 1)[0] ?? git(this.root, [...inBranch, "--", `:(literal)${path}`])?.trim();
    return commit ? { commit, before: `${commit}^` } : undefined;
  });

  /** What a commit did to each file: `to` is its new path, and absent if the commit deleted it. */
  readonly changesIn = memoize((commit: string): { from?: string; to?: string }[] => {
    const args = ["diff-tree", "-r", "-z", "-M", "--relative", "--name-status", `${commit}^`, commit];
    const fields = (gitPaths(this.root, args) ?? []).values();
    const next = (): string | undefined => fields.next().value;
    const changes = [];
    for (const status of fields) {
      const path = next();
      if (status.startsWith("R")) changes.push({ from: path, to: next() });
      else changes.push({ from: status === "A" ? undefined : path, to: status === "D" ? undefined : path });
    }
    return changes;
  });
}
