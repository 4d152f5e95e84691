/** 1: a check or gate failed. 2: bad usage or bad input. 3: could not finish. */
export type FailureCode = 1 | 2 | 3;

/** The one shape of everything cmap complains about: errors and `verify` findings alike. */
export interface Diagnostic {
  code: string;
  message: string;
  path?: string;
  line?: number;
  fix?: string;
}

/** An expected failure, with a stable code, a place and a fix. */
export class CmapError extends Error {
  readonly code: string;
  readonly path?: string;
  readonly line?: number;
  readonly fix?: string;
  readonly exitCode: FailureCode;

  constructor(diagnostic: Diagnostic & { exitCode?: FailureCode }) {
    super(diagnostic.message);
    this.name = "CmapError";
    this.code = diagnostic.code;
    this.path = diagnostic.path;
    this.line = diagnostic.line;
    this.fix = diagnostic.fix;
    this.exitCode = diagnostic.exitCode ?? 2;
  }

  toJSON(): Diagnostic {
    return { code: this.code, message: this.message, path: this.path, line: this.line, fix: this.fix };
  }
}

export function badUsage(message: string, fix: string): CmapError {
  return new CmapError({ code: "bad-usage", message, fix });
}

export const RESOLVE_FIX = "Run: cmap resolve";

export function noSuchFile(path: string, fix = "Check the path."): CmapError {
  return new CmapError({ code: "missing-file", message: "No such file.", path, fix });
}

/** What `work` gives, or the expected failure that it threw. */
export function attempt<T>(work: () => T): T | CmapError {
  try {
    return work();
  } catch (error) {
    if (error instanceof CmapError) return error;
    throw error;
  }
}

/** As {@link attempt}, where the reason does not matter. */
export function unlessRefused<T>(work: () => T): T | undefined {
  const result = attempt(work);
  return result instanceof CmapError ? undefined : result;
}

/** As {@link attempt}, for one file among many: its failure goes to `problems`, and hides no other file. */
export function unlessUnreadable<T>(path: string, problems: Diagnostic[], read: () => T): T | undefined {
  const result = attempt(read);
  return result instanceof CmapError ? void problems.push({ ...result.toJSON(), path }) : result;
}

/** The errno name of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const { code, syscall } = (error ?? {}) as { code?: unknown; syscall?: unknown };
  return typeof code === "string" && typeof syscall === "string" ? code : undefined;
}

export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(systemCode(error) ?? "");
}

const SYSTEM_FIXES: Record<string, string> = {
  ENOSPC: "Free some disk space and run the command again.",
  EDQUOT: "Free some disk space and run the command again.",
  EACCES: "Check the permissions of the file and its folder.",
  EPERM: "Check the permissions of the file and its folder.",
  EROFS: "Run the command on a writable copy of the project.",
};

/** Gives any thrown value the shape of a {@link CmapError}. */
export function asCmapError(error: unknown): CmapError {
  if (error instanceof CmapError) return error;
  const message = error instanceof Error ? error.message : String(error);
  const code = systemCode(error);
  if (code) return new CmapError({ code: "io-error", message, fix: SYSTEM_FIXES[code], exitCode: 3 });
  const fix = "This is a bug in cmap. Run with CMAP_DEBUG=1 and report the output.";
  return new CmapError({ code: "internal-error", message, fix, exitCode: 3 });
}

/** `path:line: message`, with the fix on a line of its own. */
export function describe({ message, path, line, fix }: Diagnostic): string {
  const place = path === undefined ? "" : `${path}${line === undefined ? "" : `:${line}`}: `;
  return `${place}${message}${fix ? `\n  fix: ${fix}` : ""}`;
}

/** A warning for each file that a command had to go on without. */
export function skippedWarnings(problems: readonly Diagnostic[]): string[] {
  return problems.map((problem) => `Skipped ${describe(problem)}`);
}

/** A warning for each doc that was skipped or read only in part. */
export function docWarnings(docs: {
  problems: Diagnostic[];
  badEncodings: Diagnostic[];
  missingLinks?: Diagnostic[];
}): string[] {
  return [...skippedWarnings(docs.problems), ...[...docs.badEncodings, ...(docs.missingLinks ?? [])].map(describe)];
}
