import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { ADAPTERS, HOOK_HOSTS, type HookHost } from "../../src/hosts/adapters/index.js";
import { ENV, Sandbox } from "../support/sandbox.js";
import { AWKWARD, awkwardProject, DENIAL, forbiddenWrite, OLDER, SILENCE } from "./installed-lines.js";
import { binFolder, QUIET } from "./support.js";

const OFFLINE = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off", HOME: new Sandbox().root };

function findPowerShell() {
  // The program itself: the script that conda puts on the PATH needs the rest of the PATH.
  const where = ["-NoProfile", "-Command", "[Environment]::ProcessPath"];
  const found = spawnSync("pwsh", where, { env: { ...ENV, ...OFFLINE }, encoding: "utf8" }).stdout?.trim();
  if (found) return found;
  const how = "micromamba create -p FOLDER -c conda-forge powershell, and put FOLDER/bin on the PATH";
  if (process.env.CI) throw new Error(`PowerShell is missing. Run: ${how}`);
  process.stderr.write(`\nSKIPPED: the hook lines under PowerShell. Run: ${how}\n\n`);
  return undefined;
}

const pwsh = findPowerShell();
const [local, bare] = [await awkwardProject({ local: true }), await awkwardProject({ local: false })];
const quoted = (text: string) => text.replaceAll("'", "''");

/** How hosts hand a line and its payload to PowerShell, as a script and its standard input. */
const TRANSPORTS = {
  "standard input": (line: string, payload: string) => [line, payload],
  "Gemini's check of the exit code": (line: string, payload: string) => [
    `${line}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
    payload,
  ],
  "Cursor's here-string": (line: string, payload: string) => [`@'\n${payload}\n'@ | & ${line}`, ""],
  "Cursor's script block": (line: string, payload: string) => [`'${quoted(payload)}' | & { $input | ${line} }`, ""],
};
type Transport = keyof typeof TRANSPORTS;

function run(project: typeof local, host: HookHost, transport: Transport, bin: string) {
  const PATH = `${bin}:/mnt/c/${AWKWARD}`;
  const env = { ...ENV, ...QUIET, ...OFFLINE, PATH, env: "(" };
  const written = project.lineOf(host, "windows");
  const line = ADAPTERS[host].expand?.(written, env) ?? written;
  const [script = "", input] = TRANSPORTS[transport](line, JSON.stringify(forbiddenWrite(project.root)));
  const options = { cwd: project.cwd, env, input, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(pwsh!, ["-NoProfile", "-NonInteractive", "-Command", script], options);
  return { status, stdout, stderr };
}

describe
  .runIf(pwsh)
  .each<[HookHost, Transport]>([
    ...HOOK_HOSTS.map((host): [HookHost, Transport] => [host, "standard input"]),
    ["gemini", "Gemini's check of the exit code"],
    ["cursor", "Cursor's here-string"],
    ["cursor", "Cursor's script block"],
  ])("%s's line under PowerShell, with %s", (host, transport) => {
  const denied = { status: 0, stdout: expect.stringMatching(DENIAL), stderr: "" };

  test("takes the nearest cmap, else the one on the PATH", () => {
    expect(run(local, host, transport, binFolder(OLDER))).toEqual(denied);
    expect(run(bare, host, transport, binFolder("real"))).toEqual(denied);
  });

  test("is silent with an older cmap or none", () => {
    // Codex's line needs Node; there a hook that fails blocks nothing.
    const nothing = host === "codex" ? binFolder("none") : "/nowhere";
    for (const bin of [binFolder(OLDER), nothing]) expect(run(bare, host, transport, bin)).toEqual(SILENCE);
  });
});
