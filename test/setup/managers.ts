// The real package managers and pre-commit, and this checkout as a repository and a tarball to install from.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject } from "vitest";
import { execute } from "../support/actions.js";
import { CHECKOUT, ENV, Sandbox } from "../support/sandbox.js";

const MANAGERS = path.join(CHECKOUT, "test/setup/managers/node_modules");
/** npm 12 needs Node 22. */
const NEWER_NODE = process.env.NEWER_NODE ?? (parseInt(process.versions.node) >= 22 ? process.execPath : undefined);

/** Whether all that the tests start is here. In CI it must be. */
export function hasManagers() {
  if (fs.existsSync(MANAGERS) && NEWER_NODE && !spawnSync("pre-commit", ["--version"]).error) return true;
  const how = "npm ci --prefix test/setup/managers, pre-commit on the PATH, and NEWER_NODE=/path/to/node-22-or-later";
  if (process.env.CI) throw new Error(`The install tests need: ${how}`);
  process.stderr.write(`\nSKIPPED: the install tests, which need: ${how}\n\n`);
  return false;
}

/** Variables under which `npm` is that version, and no manager has seen cmap before. The registry gives the libraries. */
export function toolsWith(npm: 11 | 12) {
  const box = new Sandbox();
  const programs = {
    node: npm === 12 ? String(NEWER_NODE) : process.execPath,
    npm: `${MANAGERS}/npm${npm}/bin/npm-cli.js`,
    ...Object.fromEntries(["pnpm", "yarn", "bun"].map((name) => [name, `${MANAGERS}/.bin/${name}`])),
  };
  fs.mkdirSync(box.path("bin"));
  for (const [name, file] of Object.entries(programs)) fs.symlinkSync(file, box.path(`bin/${name}`));
  return {
    PATH: `${box.path("bin")}${path.delimiter}${process.env.PATH}`,
    NODE_EXTRA_CA_CERTS: inject("certificates"),
    npm_config_prefix: box.root,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    XDG_DATA_HOME: box.path("data"),
    YARN_CACHE_FOLDER: box.path("yarn"),
    YARN_REGISTRY: spawnSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).stdout.trim(),
    BUN_INSTALL_CACHE_DIR: box.path("bun"),
    PRE_COMMIT_HOME: box.path("pre-commit"),
  };
}

/** The output of a script that must succeed. */
export async function shell(box: Sandbox, script: string, env = {}) {
  const { status, stdout, stderr } = await execute("sh", ["-ec", script], { cwd: box.root, env: { ...ENV, ...env } });
  expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** What git would have of this checkout, with nothing built. */
export function sourceCopy() {
  const copy = new Sandbox();
  const listed = spawnSync("git", ["ls-files", "-coz", "--exclude-standard"], { cwd: CHECKOUT, encoding: "utf8" });
  for (const name of listed.stdout.split("\0").filter((one) => one && !one.startsWith("test/"))) {
    if (fs.existsSync(path.join(CHECKOUT, name))) fs.cpSync(path.join(CHECKOUT, name), copy.path(name));
  }
  return copy;
}

export function sourceRepository() {
  const box = sourceCopy().commit();
  return { root: box.root, commit: box.git("rev-parse", "HEAD"), url: `git+${pathToFileURL(box.root)}` };
}

/** Packed from a copy, since `prepare` would rebuild dist/ under the other tests. */
export async function packTarball() {
  const source = sourceCopy();
  fs.symlinkSync(path.join(CHECKOUT, "node_modules"), source.path("node_modules"));
  const name = (await shell(source, "npm pack --silent")).trim().split("\n").at(-1)!;
  // Once more after a run, whose bytecode must stay behind.
  const listing = await shell(source, "node dist/cli.js --version >&2; npm pack --dry-run --ignore-scripts --json");
  expect([source.exists("dist/cache"), listing.includes("dist/cache")]).toEqual([true, false]);
  return { name, bytes: fs.readFileSync(source.path(name)) };
}
