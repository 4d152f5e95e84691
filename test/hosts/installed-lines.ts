import fs from "node:fs";
import { ADAPTERS, HOOK_HOSTS, type HookHost } from "../../src/hosts/adapters/index.js";
import { LINE_KEYS } from "../../src/hosts/hooks/protocol.js";
import { installedHooks } from "../../src/hosts/install/hook-settings.js";
import { install } from "../../src/hosts/install/install.js";
import { Settings } from "../../src/hosts/install/jsonc.js";
import { CLI, Sandbox } from "../support/sandbox.js";
import { tool, wiredShop } from "./support.js";

export const OLDER = { script: "echo \"error: required option '--event'\" >&2; exit 2" };
export const AWKWARD = "Program Files (x86)/[a] it's $c & 中";

/** Every host's hooks, installed in a project whose path has spaces and brackets, and seen from a subfolder. */
export async function awkwardProject({ local }: { local: boolean }) {
  const root = new Sandbox().path(AWKWARD);
  fs.cpSync(wiredShop({ "src/[id] x/keep": "" }).root, root, { recursive: true });
  if (local) {
    fs.mkdirSync(`${root}/node_modules/.bin`, { recursive: true });
    fs.symlinkSync(CLI, `${root}/node_modules/.bin/cmap`);
  }
  await install({ root, cwd: root }, { hosts: HOOK_HOSTS, hooks: "strict", mcp: true });
  const lineOf = (host: HookHost, system: keyof typeof LINE_KEYS) => {
    const { settings } = ADAPTERS[host].hooks;
    const [hook] = installedHooks(new Settings(fs.readFileSync(`${root}/${settings}`, "utf8"), settings));
    return LINE_KEYS[system].map((key) => hook!.lines[key]).find(Boolean)!;
  };
  return { root, cwd: `${root}/src/[id] x`, lineOf };
}

/** A payload that strict mode denies. */
export function forbiddenWrite(root: string) {
  return { hook_event_name: "PreToolUse", ...tool("Write", { file_path: `${root}/.context/MAP.md` }) };
}

export const DENIAL = /"(permissionDecision|permission|decision)":"deny"/;
export const SILENCE = { status: 0, stdout: "", stderr: "" };
