import { PATHS } from "../context/layout.js";
import type { Policy } from "../context/policy.js";
import { readStore, requireContext } from "../context/read.js";
import { cached } from "../platform/cache.js";
import { CmapError, describe, docWarnings, unlessUnreadable, type Diagnostic } from "../platform/errors.js";
import { stampFiles } from "../platform/file-cache.js";
import { listTree, readBytes, resolveInside } from "../platform/files.js";
import { git, readHead, type Head } from "../platform/git.js";
import { LIMITS } from "../platform/limits.js";
import type { Project } from "../platform/project.js";
import { badEncoding, decodeText, plural } from "../platform/text.js";
import { MASK, redact } from "../platform/redact.js";
import type { Checkpoint } from "./model.js";

export interface CheckpointChoice {
  /** A checkpoint under `checkpoints/`, apart from other work. */
  name?: string;
}

/** Where the work stands, for a brief. */
export interface Handoff {
  /** The open checkpoint of this line of work. */
  current?: Checkpoint;
  /** Open ones that have another name or come from another branch. */
  others: Checkpoint[];
  head: Head;
  warnings: string[];
}

/** The file that holds the named checkpoint, or this branch's where the policy keeps one for each. */
export function checkpointPath(root: string, policy: Policy, name?: string): string {
  const branch = name === undefined && policy.checkpoints.per_branch ? readHead(root).branch : undefined;
  const given = name && redact(name).replaceAll(MASK, "redacted");
  const chosen = (given ?? branch?.replace(/[^\w./\u0080-\uffff-]/g, "_"))?.normalize("NFC");
  if (chosen === undefined) return PATHS.checkpoint;
  if (/^[\w\u0080-\uffff][\w./\u0080-\uffff-]{0,199}$/.test(chosen) && !chosen.includes("..")) {
    return `${PATHS.checkpoints}/${chosen.replaceAll("/", "--")}.md`;
  }
  throw new CmapError({
    code: "bad-checkpoint-name",
    message: `"${chosen}" cannot name a checkpoint.`,
    fix: "Use letters, digits, -, _ and dots.",
  });
}

function readDoc(root: string, file: string): { text?: string; badEncodings: Diagnostic[] } {
  const bytes = readBytes(resolveInside(root, file), LIMITS.document, file);
  const problem = bytes && badEncoding(bytes, file);
  return { text: bytes && decodeText(bytes), badEncodings: problem ? [problem] : [] };
}

type AllCheckpoints = { checkpoints: Checkpoint[] } & Record<"problems" | "badEncodings", Diagnostic[]>;

async function readAll(root: string): Promise<AllCheckpoints> {
  const files = stampFiles(
    root,
    [PATHS.checkpoint, ...listTree(root, PATHS.checkpoints)].filter((file) => file.endsWith(".md")),
  );
  const all: AllCheckpoints = { checkpoints: [], problems: [], badEncodings: [] };
  if (files.length === 0) return all;
  return cached(root, "checkpoints", JSON.stringify(files), async () => {
    const { parseCheckpoint } = await import("./parse.js");
    for (const { path: file } of files) {
      unlessUnreadable(file, all.problems, () => {
        const { text = "", badEncodings } = readDoc(root, file);
        all.badEncodings.push(...badEncodings);
        all.checkpoints.push(parseCheckpoint(text, file));
      });
    }
    return all;
  });
}

export function isFromOtherBranch({ branch }: Checkpoint, head: Head): boolean {
  return Boolean(branch && head.branch && branch !== head.branch);
}

/** The open checkpoints, with the one that belongs to this branch and name set apart. */
export async function readHandoff({ root }: Project, { name }: CheckpointChoice = {}): Promise<Handoff> {
  const wanted = checkpointPath(root, (await readStore(root)).policy, name);
  const { checkpoints, ...unread } = await readAll(root);
  const open = checkpoints.filter((checkpoint) => checkpoint.open);
  const head = open.length > 0 ? readHead(root) : {};
  const current = open.find(
    (checkpoint) => checkpoint.path === wanted && (name !== undefined || !isFromOtherBranch(checkpoint, head)),
  );
  const warnings = docWarnings(unread);
  if (name !== undefined && !current) warnings.push(`No open checkpoint is called "${name}".`);
  return { current, others: open.filter((checkpoint) => checkpoint !== current), head, warnings };
}

function movement(root: string, checkpoint: Checkpoint): string[] {
  const head = readHead(root);
  const { branch, commit } = checkpoint;
  const warnings = isFromOtherBranch(checkpoint, head)
    ? [`This checkpoint was written on branch ${branch}; you are on ${head.branch}.`]
    : [];
  if (!commit || !head.commit || head.commit.startsWith(commit)) return warnings;
  const count = /^[\da-f]+$/.test(commit) ? Number(git(root, ["rev-list", "--count", `${commit}..HEAD`])) : 0;
  const since = count > 0 ? `, ${plural(count, "commit")} later` : "";
  return [
    ...warnings,
    `This checkpoint was written at commit ${commit.slice(0, 7)}; HEAD has moved to ${head.commit.slice(0, 7)}${since}.`,
  ];
}

export interface CheckpointReading {
  path: string;
  text: string;
  /** Absent where STATUS.md stands in for a missing CHECKPOINT.md. */
  checkpoint?: Checkpoint;
  /** The branch or commit has moved since. */
  warnings: string[];
}

/** A checkpoint's text and fields. Falls back to STATUS.md where there is none. */
export async function readCheckpoint(project: Project, { name }: CheckpointChoice = {}): Promise<CheckpointReading> {
  const { root } = project;
  requireContext(root);
  const file = checkpointPath(root, (await readStore(root)).policy, name);
  const { checkpoints, problems } = await readAll(root);
  const problem = problems.find((each) => each.path === file);
  if (problem) throw new CmapError(problem);
  const checkpoint = checkpoints.find((each) => each.path === file);
  if (checkpoint) {
    const { text = "", badEncodings } = readDoc(root, file);
    const moved = checkpoint.open ? movement(root, checkpoint) : [];
    return { path: file, text, checkpoint, warnings: [...badEncodings.map(describe), ...moved] };
  }
  if (name === undefined) {
    const status = readStatus(project);
    return { ...status, warnings: [`There is no ${file}, so this is the project's status.`, ...status.warnings] };
  }
  const names = checkpoints.flatMap((each) => each.name ?? []);
  const fix = names.length > 0 ? `Pick one of: ${names.join(", ")}` : "Write it with: cmap checkpoint write --name";
  throw new CmapError({ code: "unknown-checkpoint", message: `No checkpoint is called "${name}".`, fix });
}

/** The text of STATUS.md. */
export function readStatus({ root }: Project): { path: string; text: string; warnings: string[] } {
  requireContext(root);
  const { text, badEncodings } = readDoc(root, PATHS.status);
  if (text !== undefined) return { path: PATHS.status, text, warnings: badEncodings.map(describe) };
  throw new CmapError({
    code: "missing-file",
    message: "This file is missing.",
    path: PATHS.status,
    fix: "Run: cmap init --auto",
  });
}
