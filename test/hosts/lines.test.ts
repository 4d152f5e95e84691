import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { ADAPTERS, HOOK_HOSTS } from "../../src/hosts/adapters/index.js";
import { MCP_COMMANDS, windowsLine } from "../../src/hosts/command-lines.js";
import { install } from "../../src/hosts/install/install.js";
import { uninstall } from "../../src/hosts/install/uninstall.js";
import { ENV, Sandbox } from "../support/sandbox.js";
import { AWKWARD, awkwardProject, DENIAL, forbiddenWrite, OLDER, SILENCE } from "./installed-lines.js";
import { binFolder, QUIET, wiredShop } from "./support.js";

const [local, bare] = [await awkwardProject({ local: true }), await awkwardProject({ local: false })];
const withAwkward = (bin: string) => `${bin}:/mnt/c/${AWKWARD}`;

describe.each(HOOK_HOSTS)("%s's line", (host) => {
  const run = (project: typeof local, shell: string, bin: string, { hereDocument = false } = {}) => {
    const env = { ...ENV, ...QUIET, PATH: withAwkward(bin), PWD: project.cwd, d: "(", p: "(" };
    const payload = JSON.stringify(forbiddenWrite(project.root));
    const written = project.lineOf(host, "posix");
    const line = ADAPTERS[host].expand?.(written, env) ?? written;
    const [script, input] = hereDocument ? [`${line} <<'END'\n${payload}\nEND`, ""] : [line, payload];
    // With a socket for its input, bash takes itself for a remote shell and reads the user's own settings.
    const flags = shell.endsWith("bash") ? ["--norc"] : [];
    const { status, stdout, stderr } = spawnSync(shell, [...flags, "-c", script], { cwd: project.cwd, env, input });
    return { status, stdout: String(stdout), stderr: String(stderr) };
  };

  test.each(["/bin/sh", "/bin/bash"])("under %s takes the nearest cmap, and is silent without one", (shell) => {
    expect(run(local, shell, binFolder(OLDER)).stdout).toMatch(DENIAL);
    expect(run(bare, shell, binFolder("real")).stdout).toMatch(DENIAL);
    for (const bin of [binFolder(OLDER), "/nowhere"]) expect(run(bare, shell, bin)).toEqual(SILENCE);
  });

  test.runIf(host === "cursor" || host === "claude")("takes its payload from Cursor's here-document", () => {
    expect(run(local, "/bin/bash", binFolder("none"), { hereDocument: true }).stdout).toMatch(DENIAL);
    expect(run(bare, "/bin/bash", "/nowhere", { hereDocument: true })).toEqual(SILENCE);
  });
});

test("the line for cmd holds nothing that cmd reads between quotes", () => {
  expect(windowsLine("ingest --host codex --mode assist")).toMatch(/^node -e "[^"%!^$`\\\n]+"$/);
});

test("the server of a local cmap starts without a shell, from a subfolder", () => {
  const { command, args } = JSON.parse(fs.readFileSync(`${local.root}/.gemini/settings.json`, "utf8")).mcpServers.cmap;
  expect([command, ...args].join()).not.toContain("$");
  const start = (cwd: string) => {
    const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`;
    return spawnSync(command, args, { cwd, input, env: { ...ENV, PATH: withAwkward(binFolder("none")) } });
  };
  expect(JSON.parse(String(start(local.cwd).stdout))).toMatchObject({ id: 1 });
  expect(start(bare.cwd).status).toBe(127);
});

test.each([".", "apps/web"])("in %s, install and doctor say whether Copilot CLI misses the hooks", (folder) => {
  const box = new Sandbox({ "apps/web/a.ts": "" });
  box.git("init", "-q");
  const run = (...args: string[]) => box.run(["-C", folder, ...args], { env: QUIET });
  const { stderr } = run("bootstrap", "--init", "--host", "copilot", "--hooks");
  const said = [stderr, run("doctor").stdout].map((text) => text.includes("only at the repository's root"));
  expect(said).toEqual([folder !== ".", folder !== "."]);
});

describe("what cmap 0.3 installed", () => {
  const search = 'd=$PWD p=; while [ "$d" ]; do p=$p$d/node_modules/.bin:; d=${d%/*}; done; PATH=$p$PATH';
  const released = (host: string, event: string, rest: object = {}) => {
    const command = `${search} cmap hooks ingest --host ${host} --mode strict 2>/dev/null || true`;
    return JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: "command", command, timeout: 7 }] }] }, ...rest });
  };
  const mcpServers = { cmap: { command: "sh", args: ["-c", `${search} exec cmap mcp`] } };
  const FILES = {
    ".gemini/settings.json": released("gemini", "BeforeAgent", { mcpServers }),
    ".codex/hooks.json": released("codex", "Stop"),
    ".codex/config.toml": `[mcp_servers.cmap]\ncommand = "sh"\nargs = ${JSON.stringify(mcpServers.cmap.args)}\n`,
  };
  const findings = (box: Sandbox, PATH: string) =>
    (JSON.parse(box.run(["doctor", "--json"], { env: { PATH } }).stdout).checks as Record<string, string>[])
      .filter(({ code }) => /^(hook|mcp|stale)-/.test(code!))
      .map(({ area, code }) => `${area} ${code}`);

  test("is not taken for missing hooks once it is renewed", () => {
    expect(wiredShop(FILES).run(["install", "--host", "codex"]).stderr).toContain("Check it with: cmap doctor");
  });

  test("is named by doctor, which pastes the PATH in as Gemini does, and renewed by any install", async () => {
    const box = wiredShop(FILES);
    const PATH = withAwkward(binFolder("real"));
    expect(findings(box, PATH)).toEqual([
      ...["stale-hooks", "stale-server"].map((code) => `Codex ${code}`),
      ...["hook-silent", "stale-hooks", "mcp-missing", "stale-server"].map((code) => `Gemini CLI ${code}`),
    ]);
    await install(box.project, { hosts: ["codex", "gemini"] });
    const { hooks, mcpServers } = JSON.parse(box.read(".gemini/settings.json"));
    const lines = ADAPTERS.gemini.hooks.lines("ingest --host gemini --mode strict");
    expect(hooks).toEqual({ BeforeAgent: [{ hooks: [{ type: "command", ...lines, timeout: 7 }] }] });
    expect([mcpServers.cmap.command, ...mcpServers.cmap.args]).toEqual(MCP_COMMANDS.local);
    expect(box.read(".codex/hooks.json")).toContain("commandWindows");
    await install(box.project, { hosts: ["codex", "gemini"], hooks: "strict" });
    expect(findings(box, PATH)).toEqual([]);
  });

  test("is mended by the one command that doctor gives, though events were added since", () => {
    const box = wiredShop({ ".claude/settings.json": released("claude", "Stop") });
    const PATH = binFolder("real");
    const checks: Record<string, string>[] = JSON.parse(box.run(["doctor", "--json"], { env: { PATH } }).stdout).checks;
    const { fix } = checks.find(({ code }) => code === "stale-hooks")!;
    box.run(fix!.replace("Run: cmap ", "").split(" "));
    expect(findings(box, PATH)).toEqual([]);
    expect(box.read(".claude/settings.json")).toContain("--mode strict");
  });

  test("keeps a line for Windows that the user added", async () => {
    const mine = FILES[".codex/hooks.json"].replace('"timeout"', '"commandWindows":"mine","timeout"');
    const box = new Sandbox({ ".codex/hooks.json": mine });
    await install(box.project, { hosts: ["codex"] });
    expect(box.read(".codex/hooks.json")).toBe(mine);
  });

  test("is removed by uninstall", async () => {
    const box = new Sandbox(FILES);
    await uninstall(box.project);
    expect(box.snapshot()).toEqual({});
  });
});

test("Claude Code and Copilot share a list of servers, which goes with the last of them", async () => {
  const box = wiredShop();
  await install(box.project, { hosts: ["copilot"], mcp: true });
  expect(box.json("doctor").hosts).toEqual(["copilot"]);
  for (const [first, second] of [
    ["claude", "copilot"],
    ["copilot", "claude"],
  ]) {
    await install(box.project, { hosts: ["claude", "copilot"], mcp: true });
    await uninstall(box.project, { hosts: [first!] });
    expect(box.exists(".mcp.json")).toBe(true);
    await uninstall(box.project, { hosts: [second!] });
    expect(box.exists(".mcp.json")).toBe(false);
  }
});

test("install and doctor name the files that git ignores, until it tracks them", async () => {
  const box = wiredShop({ ".gitignore": ".claude/\n.vscode/*\n" }).commit();
  const options = { hosts: ["claude", "copilot"], hooks: "assist", mcp: true } as const;
  const notes = async (dryRun = false) =>
    (await install(box.project, { ...options, hosts: [...options.hosts], dryRun })).notes.join();
  for (const dryRun of [true, false, false])
    expect(await notes(dryRun)).toContain("Git ignores .vscode/mcp.json, .claude/settings.json, which");
  box.git("add", "-f", ".vscode/mcp.json");
  const ignored = box.json("doctor").checks.filter(({ code }: { code: string }) => code === "git-ignored");
  expect(ignored).toMatchObject([{ path: ".claude/settings.json", level: "warning" }]);
});
