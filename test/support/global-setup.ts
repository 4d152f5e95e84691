import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";

/** Builds the command line that tests run, and makes the folder that holds every sandbox until the run ends. */
export default function setup(project: TestProject) {
  // Reading the certificates would slow the start of every Node process, and only the install tests use the network.
  project.provide("certificates", process.env.NODE_EXTRA_CA_CERTS);
  delete process.env.NODE_EXTRA_CA_CERTS;
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmap-tests-")));
  // One test runs cmap as another user.
  fs.chmodSync(scratch, 0o711);
  project.provide("scratch", scratch);
  return () => fs.promises.rm(scratch, { recursive: true, force: true });
}
