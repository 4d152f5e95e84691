import type { OnProgress } from "../platform/notices.js";
import { isTerminal, print } from "../platform/stdio.js";

const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\x1b[K";

function sayEachStep(): OnProgress {
  let said = "";
  return (step) => {
    if (step !== said) print(2, `${(said = step)}\n`);
  };
}

/**
 * Shows a bar on a terminal; elsewhere nothing or, with `logged`, a line for each step. The work never yields to the
 * event loop, so a bar that redraws on a timer would stand still.
 */
export async function withProgress<T>(
  work: (onProgress?: OnProgress) => Promise<T>,
  { logged = false } = {},
): Promise<T> {
  if (!isTerminal(2) || process.env.TERM === "dumb") return work(logged ? sayEachStep() : undefined);
  let shown = "";
  try {
    return await work((step, done, total) => {
      const line = `${"█".repeat(Math.round((BAR_WIDTH * (done + 0.5)) / total)).padEnd(BAR_WIDTH, "░")} ${step}`;
      if (line !== shown) print(2, CLEAR_LINE + (shown = line));
    });
  } finally {
    if (shown) print(2, CLEAR_LINE);
  }
}
