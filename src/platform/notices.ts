// What a low layer has to tell the user, whichever operation it happened in.

/** Called before each step of a long operation, with how many of them are done. */
export type OnProgress = (step: string, done: number, total: number) => void;

const waiting = new Map<string, Set<string>>();
let listener: ((message: string) => void) | undefined;

/** Keeps a warning for whoever shows those of the operation on `root`. */
export function warnLater(root: string, warning: string): void {
  waiting.set(root, (waiting.get(root) ?? new Set<string>()).add(warning));
}

export function takeWarnings(root: string): string[] {
  const warnings = [...(waiting.get(root) ?? [])];
  waiting.delete(root);
  return warnings;
}

/** The command line calls this. A program that uses the library keeps its stderr to itself. */
export function tellThrough(say: (message: string) => void): void {
  listener = say;
}

/** For what cannot wait until the operation ends, such as why it does not. */
export function tellNow(message: string): void {
  listener?.(message);
}
