import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { CHECKOUT, CLI, ENV, Sandbox, type Files } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

/** No test leaves a process behind in a folder that is about to be removed. */
export const QUIET = { CMAP_NO_BACKGROUND: "1", CLAUDE_PROJECT_DIR: "" };

export const PEERS = path.join(CHECKOUT, "test/hosts/peers");

/** Whether the hosts' own packages are installed. In CI they must be. */
export function hasPeers() {
  if (fs.existsSync(path.join(PEERS, "node_modules/@earendil-works/pi-coding-agent"))) return true;
  const how = "npm ci --prefix test/hosts/peers --omit=optional --ignore-scripts";
  if (process.env.CI) throw new Error(`The hosts' packages are missing. Run: ${how}`);
  process.stderr.write(`\nSKIPPED: the tests against the hosts' own packages. Run: ${how}\n\n`);
  return false;
}

const CODE: Files = {
  "src/auth/session.ts":
    'import { connect } from "../db/index.js";\nexport function refresh() {\n  return connect();\n}\n',
  "src/auth/session.test.ts": 'import { refresh } from "./session.js";\nrefresh();\n',
  "src/billing/invoice.ts":
    'import { refresh } from "../auth/session.js";\nexport function invoice(id: string) {\n  return id + refresh();\n}\n',
  "src/db/index.ts": 'export * from "./pool.js";\n',
  "src/db/pool.ts": "export function connect() {\n  return 1;\n}\n",
};

const templates = new Map<string, Sandbox>();

/** The shop with calls between its modules. Copied, which is quicker than another `init`. */
export function wiredShop(extra: Files = {}) {
  const template = templates.get("shop") ?? shop(CODE);
  templates.set("shop", template);
  const box = new Sandbox();
  fs.cpSync(template.root, box.root, { recursive: true });
  return box.write(extra);
}

/** A folder for the PATH that holds `node`, and `cmap` as given: this build, a script, or none. */
export function binFolder(cmap: "real" | "none" | { script: string }) {
  const bin = new Sandbox();
  fs.symlinkSync(process.execPath, bin.path("node"));
  fs.symlinkSync("/bin/sh", bin.path("sh"));
  if (cmap === "real") fs.symlinkSync(CLI, bin.path("cmap"));
  if (typeof cmap === "object") fs.writeFileSync(bin.path("cmap"), `#!/bin/sh\n${cmap.script}\n`, { mode: 0o755 });
  return bin.root;
}

export function runShell(command: string, cwd: string, PATH: string, payload: object) {
  const options = { cwd, env: { ...ENV, ...QUIET, PATH }, input: JSON.stringify(payload), encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], options);
  return { status, stdout, stderr };
}

/** An agent in a host: each call is one event through `hooks ingest`, and gives the parsed reply, if any. */
export function agent(box: Sandbox, host = "claude", mode = "assist", base: object = {}) {
  const send = (event: string, fields: object = {}) => {
    const input = JSON.stringify({ session_id: "s1", cwd: box.root, hook_event_name: event, ...base, ...fields });
    const { status, stdout, stderr } = box.run(["hooks", "ingest", "--host", host, "--mode", mode], {
      input,
      env: QUIET,
    });
    if (status !== 0) throw new Error(`The hook exited ${status}: ${stderr}`);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  const told = (event: string, fields?: object): string | undefined => {
    const reply = send(event, fields);
    return reply?.hookSpecificOutput?.additionalContext ?? reply?.additional_context;
  };
  return { send, told };
}

export function tool(tool_name: string, tool_input: object) {
  return { tool_name, tool_input };
}
