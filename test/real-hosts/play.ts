import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CLI, Sandbox, type Files } from "../support/sandbox.js";
import { scriptedModel } from "./scripted-model.js";
import type { Call } from "./wire-formats.js";

/** How to start a host for one prompt. */
export interface Launch {
  command: string[];
  env?: Record<string, string>;
  /** Its personal settings, in the home folder. */
  home?: Files;
}

export type Launcher = (at: { url: string; root: string; prompt: string }) => Launch;

/** This only catches a hang. */
export const TIME_LIMIT = 300_000;

/** Brackets and spaces, as a Windows PATH has them. */
const BIN = "Program Files (x86)";

function requireOffline() {
  if (Object.keys(os.networkInterfaces()).join() !== "lo")
    throw new Error("A host runs only in a network namespace that has only loopback. Run: npm run test:hosts");
}

/** Runs a real host in the project, against a model that makes these calls. Gives each request that the model got. */
export async function play(
  launcher: Launcher,
  { root }: Sandbox,
  prompt: string,
  calls: Call[],
  { isOnPath = true } = {},
) {
  requireOffline();
  const model = await scriptedModel(calls);
  const {
    command: [program, ...args],
    env,
    home = {},
  } = launcher({ url: model.url, root, prompt });
  const [own, temporary] = [new Sandbox(home), new Sandbox()];
  const bin = new Sandbox({ [`${BIN}/.keep`]: "" }).path(BIN);
  if (isOnPath) fs.symlinkSync(CLI, path.join(bin, "cmap"));
  fs.symlinkSync(process.execPath, path.join(bin, "node"));
  // Codex runs commands in a login shell, which sets a PATH of its own.
  own.write({ ".profile": `PATH='${bin}':$PATH\n` });
  const log = fs.openSync(own.path("host.log"), "a");
  const child = spawn(program!, args, {
    cwd: root,
    // Nothing is inherited, so no key, proxy or setting of this machine reaches the host.
    env: {
      PATH: `${bin}:/usr/bin:/bin`,
      HOME: own.root,
      TMPDIR: temporary.root,
      PWD: root,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      DO_NOT_TRACK: "1",
      CMAP_NO_BACKGROUND: "1",
      ...env,
    },
    stdio: ["ignore", log, log],
    detached: true,
    timeout: TIME_LIMIT,
    killSignal: "SIGKILL",
  });
  try {
    const [code, signal] = await once(child, "exit");
    if (code === 0 && model.turns.length === calls.length + 1) return model.turns;
    throw new Error(
      `The host ended with ${code ?? signal} after ${model.turns.length} requests:\n${own.read("host.log").slice(-4000)}`,
    );
  } finally {
    model.close();
    fs.closeSync(log);
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It left nothing running.
    }
  }
}
