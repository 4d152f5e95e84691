// Times commands against `node -e 0`. Runs are interleaved, so that load on the machine falls on all alike.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Runs `[program, ...args]` once and gives its wall time in ms, without that of `after`. A command that fails is no measurement. */
export function timeOnce({ command: [program, ...args], okStatus = [0], after, ...options }) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { maxBuffer: 1 << 28, ...options });
  if (!okStatus.includes(status)) throw new Error(`${program} ${args.join(" ")} exited ${status}: ${stderr}`);
  const ms = performance.now() - start;
  after?.();
  return ms;
}

/** For each case, `{ command, cwd?, input?, env? }` by name, the median warm time and its ratio to `node -e 0`. */
export function ratiosToNode(cases, runs = 21) {
  const all = Object.entries({ "node -e 0": { command: [process.execPath, "-e", "0"] }, ...cases });
  for (let warmUp = 0; warmUp < 2; warmUp++) all.forEach(([, each]) => timeOnce(each));
  const rounds = Array.from({ length: runs }, () => all.map(([, each]) => timeOnce(each)));
  const medians = all.map((_, at) => median(rounds.map((round) => round[at])));
  return Object.fromEntries(
    all.map(([name], at) => [
      name,
      { ms: Math.round(medians[at]), ratio: Number((medians[at] / medians[0]).toFixed(2)) },
    ]),
  );
}
