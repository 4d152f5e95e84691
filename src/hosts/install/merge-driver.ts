// The merge driver belongs to one clone: it stands in git's own files, and nothing of it is committed.
import fs from "node:fs";
import path from "node:path";
import { CONTEXT, PATHS } from "../../context/layout.js";
import { CmapError } from "../../platform/errors.js";
import { readText } from "../../platform/files.js";
import { git, gitPrefix, throwIfRefused } from "../../platform/git.js";
import { shellQuote } from "../../platform/text.js";
import { mergeDriverLine } from "../command-lines.js";

const SECTION = "merge.cmap";

interface Attributes {
  file: string;
  /** From the top of the repository to the project. */
  prefix: string;
  own: string[];
  /** The file's lines that are not this project's. */
  others: string[];
  isPresent: boolean;
}

function attributesOf(root: string): Attributes | undefined {
  const [prefix, name] = [gitPrefix(root), git(root, ["rev-parse", "--git-path", "info/attributes"])?.trim()];
  if (prefix === undefined || !name) return undefined;
  const line = (folder: string, driver: string): string =>
    `${JSON.stringify(`/${prefix.replace(/[*?[\\]/g, "\\$&")}${folder}/**`)} merge=${driver}`;
  // These lines outrank the committed ones, so they repeat what those say of notes.
  const own = [line(CONTEXT, "cmap"), line(PATHS.logs, "union"), line(PATHS.ideas, "union")];
  const file = path.resolve(root, name);
  const lines = readText(file)?.trimEnd().split("\n") ?? [];
  const others = lines.filter((one) => one && !own.includes(one));
  return { file, prefix, own, others, isPresent: own.every((one) => lines.includes(one)) };
}

/** Whether this is a git clone that could have the driver, and has not. */
export function lacksMergeDriver(root: string): boolean {
  return attributesOf(root)?.isPresent === false;
}

/** Refuses a project that is in no git clone. */
export function requireClone(root: string): Attributes {
  const attributes = attributesOf(root);
  if (attributes) return attributes;
  throwIfRefused(root);
  throw new CmapError({ code: "no-git", message: "A merge driver needs a git repository.", fix: "Run: git init" });
}

/** Gives whether anything had to change. */
export function addMergeDriver(root: string, dryRun = false): boolean {
  const { file, prefix, own, others, isPresent } = requireClone(root);
  const command = mergeDriverLine(shellQuote(prefix));
  if (isPresent && git(root, ["config", "--local", `${SECTION}.driver`])?.trim() === command) return false;
  if (dryRun) return true;
  if (git(root, ["config", "--local", `${SECTION}.driver`, command]) === undefined) {
    const fix = "Check that the clone's .git/config can be written.";
    throw new CmapError({ code: "io-error", message: "git could not set the merge driver.", fix, exitCode: 3 });
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, [...others, ...own, ""].join("\n"));
  return true;
}

/** Gives whether there was one. */
export function removeMergeDriver(root: string, dryRun = false): boolean {
  const attributes = attributesOf(root);
  if (!attributes?.isPresent || dryRun) return !!attributes?.isPresent;
  const { file, others } = attributes;
  if (others.length > 0) fs.writeFileSync(file, [...others, ""].join("\n"));
  else fs.rmSync(file);
  // Another project of the repository may still use it.
  if (!others.some((line) => line.endsWith(" merge=cmap")))
    git(root, ["config", "--local", "--remove-section", SECTION]);
  return true;
}
