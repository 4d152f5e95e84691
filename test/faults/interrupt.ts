import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, inject, it } from "vitest";
import { transact } from "../../src/context/writer/transact.js";
import type { Sandbox } from "../support/sandbox.js";
import { Tour, type EXAMPLES } from "../support/tour.js";

const nodeArgs = ["--require", fileURLToPath(new URL("inject.cjs", import.meta.url))];
const BOOKKEEPING = /^\.git\/|^\.context\/(cache|generated\/writer)\/|^\.context\/\w+\/\.gitignore$/;

/** These take several steps, and leave logs, notes and requests on the way, which no later command needs whole. */
const STEPWISE = /^cmap (hooks (?!render)|codex finish)/;
const SCRATCH = new RegExp(`${BOOKKEEPING.source}|^\\.context/(out|generated/(logs|sessions|warm))/`);

/** Each run has a folder of its own, whose name and file times say nothing of the change. */
function stateOf(box: Sandbox, example: string) {
  const state = JSON.stringify(box.snapshot(STEPWISE.test(example) ? SCRATCH : BOOKKEEPING), null, 1);
  fs.rmSync(box.root, { recursive: true });
  return state.replaceAll(box.root, "").replace(/(mtimeMs|durationMs)\\": ?[\d.]+|\d+(\.\d)? ?m?s\b/g, "");
}

/** Kills each command at each of its writes, and then fills the disk there. */
export function interruptEachWrite(examples: typeof EXAMPLES) {
  let tour: Tour;
  beforeAll(() => void (tour = new Tour()));

  it.concurrent.for(examples)(
    "$name is whole or absent after a kill or a full disk at any write",
    { timeout: 900_000 },
    async ({ example, exitCode }, { expect }) => {
      const { args, input } = tour.call(example);
      // A killed command cannot remove its temporary files.
      const run = (box: Sandbox, env = {}) =>
        box.start(args, { input, nodeArgs, env: { TMPDIR: inject("scratch"), ...env } });
      const [absent, untroubled] = [stateOf(tour.fresh(), example), tour.fresh()];
      const { status, stderr } = await run(untroubled);
      expect(status, stderr).toBe(exitCode);
      const whole = stateOf(untroubled, example);
      const writes = Number(/writes=(\d+)/.exec(stderr)[1]);
      expect(writes > 0 || whole === absent, "every write goes through a call that can be interrupted").toBe(true);

      for (const FAULT of ["kill", "full"]) {
        for (let at = 1; at <= writes; at++) {
          const box = tour.fresh();
          const result = await run(box, { FAULT, FAULT_AT: String(at) });
          const where = `${FAULT} at write ${at} of ${writes}: ${result.stderr}`;
          // A hook must never fail its host, so its exit 0 acknowledges nothing.
          if (FAULT === "full" && args[0] !== "hooks") expect(result.status, where).toBe(3);
          expect(result.stderr, where).not.toMatch(/\n\s+at |internal-error|a bug in cmap/);
          await transact(box.root, {}, () => {});
          const state = stateOf(box, example);
          if (state !== absent) expect(state, where).toBe(whole);
        }
      }
    },
  );
}
