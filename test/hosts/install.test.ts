import fs from "node:fs";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { rulesBlock, withoutRules, withRules } from "../../src/hosts/install/rules-block.js";
import { addHooks, withHooks, withoutHooks } from "../../src/hosts/install/hook-settings.js";
import { Settings } from "../../src/hosts/install/jsonc.js";
import { install } from "../../src/hosts/install/install.js";
import { uninstall } from "../../src/hosts/install/uninstall.js";
import { eitherShellLine, MCP_COMMANDS } from "../../src/hosts/command-lines.js";
import { HOSTS } from "../../src/hosts/adapters/index.js";
import { CHECKOUT, CLI, Sandbox, type Files } from "../support/sandbox.js";
import { binFolder, runShell, tool, wiredShop } from "./support.js";

const EVERYTHING = { hosts: [...HOSTS], hooks: "strict", mcp: true, skill: true, ci: "github" } as const;
const blocksIn = (text: string) => text.split(rulesBlock()).length - 1;

const LIVED_IN: Files = {
  "AGENTS.md":
    "\uFEFF# Rules\r\n\r\nKeep `<!-- cmap:start -->`.\r\n\r\n```\r\n<!-- cmap:start -->\r\n<!-- cmap:end -->\r\n```",
  "GEMINI.md": Buffer.from("\uFEFF# 规则\n", "utf16le"),
  ".claude/settings.json": `{
\t// ours
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint && cmap hooks ingest" }] } // theirs
\t\t], /* more */
\t},
}
`,
  ".codex/hooks.json": '{"hooks":{"Stop":[]}}',
  ".codex/config.toml": '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "y"',
  ".cursor/hooks.json": '{ "version": 1, "hooks": {} }\n',
  ".gemini/settings.json": "",
  ".mcp.json": '{\r\n    "mcpServers": {\r\n        "other": { "command": "y" }\r\n    }\r\n}',
  "opencode.jsonc": "{ // nothing yet\n}\n",
};

test.each([
  ["an empty project", {}],
  ["a project with other tools' settings, and CLAUDE.md linked to AGENTS.md", LIVED_IN],
])("install, install and uninstall leave %s as it was", async (_, files) => {
  const box = wiredShop(files);
  if (files === LIVED_IN) fs.symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
  const [before, names] = [box.snapshot(), fs.readdirSync(box.root)];
  expect((await install(box.project, { ...EVERYTHING, dryRun: true })).diff).toContain("+<!-- cmap:start -->");
  expect(box.snapshot()).toEqual(before);

  await install(box.project, { ...EVERYTHING, hooks: "observe" });
  await install(box.project, EVERYTHING);
  expect(JSON.stringify(box.snapshot())).not.toMatch(new RegExp(`${box.root}|${CHECKOUT}|mode observe`));
  expect(blocksIn(box.read("CLAUDE.md").replaceAll("\r", ""))).toBe(1);
  expect(parseJsonc(box.read(".claude/settings.json")).hooks.PreToolUse).toHaveLength(files === LIVED_IN ? 2 : 1);
  expect(parseToml(box.read(".codex/config.toml"))).toMatchObject({
    mcp_servers: { cmap: { command: "cmap", args: ["mcp"] } },
  });
  expect((await install(box.project, EVERYTHING)).changed).toEqual([]);

  box.cmap("uninstall");
  expect(box.snapshot()).toEqual(before);
  expect(fs.readdirSync(box.root)).toEqual(names);
});

test("a teammate's uninstall keeps what was edited since, and what another host still needs", async () => {
  const box = wiredShop({ "AGENTS.md": "# Rules\n" });
  await install(box.project, { hosts: ["both", "pi"], hooks: "assist" });
  box.remove(".context/generated");
  box.write({
    "AGENTS.md": `${box.read("AGENTS.md")}\nLater.\n`,
    ".claude/settings.json": box
      .read(".claude/settings.json")
      .replace('"hooks": [', '"hooks": [{ "command": "mine" },'),
  });
  await uninstall(box.project, { hosts: ["both"] });
  expect(JSON.parse(box.read(".claude/settings.json"))).toEqual({
    hooks: { SessionStart: [{ hooks: [{ command: "mine" }] }] },
  });
  expect(blocksIn(box.read("AGENTS.md"))).toBe(1);
  await uninstall(box.project);
  expect(box.read("AGENTS.md")).toBe("# Rules\n\nLater.\n");
});

test("taking out what was put in gives any settings or rules back, with no note to go by", () => {
  const gap = fc.constantFrom("", " ", "\n", "\n\n\t", " // a, }\n", " /* ] */ ");
  const comma = fc.constantFrom("", ",");
  const settings = fc.tuple(
    fc.array(gap, { minLength: 8, maxLength: 8 }),
    comma,
    comma,
    comma,
    fc.constantFrom("hooks", "other"),
  );
  fc.assert(
    fc.property(settings, ([g, a, b, c, key]) => {
      const text = `${g[0]}{${g[1]}"${key}": {${g[2]}"Stop": [${g[3]}{"hooks": []}${g[4]}${a}${g[5]}]${b}${g[6]}}${c}${g[7]}}`;
      const merged = withHooks(text, "s.json", "claude", "assist");
      expect(Object.keys(parseJsonc(merged).hooks)).toHaveLength(8);
      expect(withoutHooks(merged, "s.json", "claude")).toBe(text);
    }),
    { seed: 7, numRuns: 200 },
  );
  const rules = fc.string({
    unit: fc.constantFrom("\n", "# a", "- b", " ", "> c", "`<!-- cmap:end -->`"),
    minLength: 1,
  });
  fc.assert(
    fc.property(rules, (text) => {
      const merged = withRules(text, "A.md");
      expect([withRules(merged, "A.md"), withoutRules(merged, "A.md")]).toEqual([merged, text]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test.each([
  [".claude/settings.json", '{\n  "a": 1\n  "b": 2\n}', 3],
  [".claude/settings.json", '{\n"hooks": [] }', 2],
  [".codex/config.toml", "a = 1\nb = \n", 2],
  ["AGENTS.md", "# A\n```\nopen\n", 3],
])("a bad %s is named with its line, and nothing is written", async (path, text, line) => {
  const box = new Sandbox({ [path]: text });
  await expect(install(box.project, EVERYTHING)).rejects.toMatchObject({ path, line, exitCode: 2 });
  expect(box.snapshot()).toEqual({ [path]: text });
});

test("a new CLAUDE.md does not hide AGENTS.md, and one that imports it gets no second block", async () => {
  const box = new Sandbox({ "AGENTS.md": "Use tabs.\n" });
  await install(box.project, { hosts: ["claude"] });
  expect(box.read("CLAUDE.md")).toMatch(/^@AGENTS.md\n/);
  await uninstall(box.project);
  expect(box.exists("CLAUDE.md")).toBe(false);
  box.write({ "CLAUDE.md": "See @AGENTS.md\n" });
  expect((await install(box.project, { hosts: ["both"] })).changed).toEqual(["AGENTS.md"]);
});

test("the user's own server, and a home folder's settings, are left alone", async () => {
  const box = new Sandbox({ ".mcp.json": '{"mcpServers":{"cmap":{"command":"mine"}}}' });
  const before = box.snapshot();
  expect(box.run(["install", "--hooks"], { env: { HOME: box.root } }).stderr).toContain("home folder");
  expect((await install(box.project, { hosts: ["claude"], mcp: true })).notes.join()).toContain("was kept");
  await uninstall(box.project);
  expect(box.snapshot()).toEqual(before);
});

test("the install, bootstrap and skill lines of cmap 0.2 work", () => {
  const old = "Mine.\n\n<!-- cmap:start -->\nOld.\n<!-- cmap:end -->\n";
  const oldHooks = {
    hooks: {
      Stop: [{ hooks: [{ type: "command", command: "cmap hooks ingest --host codex --event Stop --mode assist" }] }],
    },
  };
  const box = new Sandbox({ "AGENTS.md": old, ".codex/hooks.json": JSON.stringify(oldHooks) });
  const run = (line: string) => box.run(line.split(" "));
  const cmap = (line: string) => box.cmap(...line.split(" "));
  expect(cmap("install --host both --mode print").trim()).toBe(rulesBlock());
  expect(rulesBlock().split("\n")).toHaveLength(12);
  expect([run("bootstrap --host both").status, run("skill export --check").status]).toEqual([2, 1]);
  expect(box.read("AGENTS.md")).toBe(old);

  cmap("bootstrap --init --host both --skill --backup");
  expect(box.json("verify").issues).toEqual([]);
  expect(box.read("AGENTS.md")).toBe(`Mine.\n\n${rulesBlock()}\n`);
  expect(box.read(`.context/backups/${fs.readdirSync(box.path(".context/backups"))[1]}/AGENTS.md`)).toBe(old);
  expect(box.exists(".context/out/start-here.md")).toBe(true);
  box.write({ ".cmap/skills/cmap/SKILL.md": "stale" });
  expect(run("skill export --check").status).toBe(1);
  cmap("skill export --host codex");
  cmap("skill export --check");

  cmap("install --host both --force --hooks reminder");
  expect(box.read("AGENTS.md")).toBe(`${rulesBlock()}\n`);
  expect(box.read(".context/hooks/claude-reminder.json")).toContain("hooks stop --profile reminder");
  cmap("hooks render --host codex --mode strict");
  expect(JSON.parse(box.read(".codex/hooks.json")).hooks.Stop).toHaveLength(1);
  cmap("hooks render --host claude --mode assist");
  expect([box.exists(".context/hooks/claude.settings.generated.json"), box.exists(".claude/settings.json")]).toEqual([
    true,
    false,
  ]);
  cmap("uninstall");
  expect(box.read("AGENTS.md")).toBe("Mine.\n");
});

describe("the installed command", () => {
  const older = { script: "echo \"error: required option '--event'\" >&2; exit 2" };

  test("never changes, finds a local cmap before a global one, and exits 0 without one", async () => {
    const box = wiredShop({ "a b/$c/keep": "" });
    await install(box.project, { hosts: ["codex"], hooks: "assist" });
    const { command } = JSON.parse(box.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks[0];
    expect(command).toBe(
      'd=$PWD p=; while [ "$d" ]; do p=$p$d/node_modules/.bin:; d=${d%/*}; done; PATH=$p$PATH cmap hooks ingest --host codex --mode assist 2>/dev/null || true',
    );
    const read = { hook_event_name: "PreToolUse", ...tool("Bash", { command: "cat ../../src/auth/session.ts" }) };
    const run = (bin: string) => runShell(command, box.path("a b/$c"), bin, { ...read, session_id: bin });
    for (const cmap of ["none", older] as const)
      expect(run(binFolder(cmap))).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(run(binFolder("real")).stdout).toContain("Sessions expire");
    fs.mkdirSync(box.path("node_modules/.bin"), { recursive: true });
    fs.symlinkSync(CLI, box.path("node_modules/.bin/cmap"));
    expect(run(binFolder(older)).stdout).toContain("Sessions expire");
  });

  test("is run by doctor, which leaves no trace and gives the fix", async () => {
    const box = wiredShop({ ".gemini/settings.json": '{ "cmap hooks ingest": ' });
    await install(box.project, { hosts: ["claude"], hooks: "assist", mcp: true });
    const doctor = (bin: string, ...flags: string[]) => box.run(["doctor", ...flags], { env: { PATH: bin } });
    const skip = /^\.context\/(cache|generated\/\.git)/;
    const before = box.snapshot(skip);
    expect(doctor(binFolder("real")).stdout).toMatch(
      /ok: 8 hooks in assist mode ran[^]*ok: .mcp.json starts[^]*error: .gemini\/settings.json:1/,
    );
    expect(box.snapshot(skip)).toEqual(before);
    const { status, stdout } = doctor(binFolder(older), "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout).checks).toEqual(
      expect.arrayContaining(
        ["hook-silent", "mcp-missing"].map((code) => expect.objectContaining({ code, fix: expect.any(String) })),
      ),
    );
    expect(doctor(binFolder("none"), "--release")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no "version"'),
    });
  });

  test("is also the plugin's, which gives way to a project's own hooks", async () => {
    const read = (file: string) => fs.readFileSync(`${CHECKOUT}/${file}`, "utf8");
    const args = "ingest --host claude --mode assist --plugin";
    const command = eitherShellLine(args);
    expect(JSON.parse(read("plugin/hooks/hooks.json"))).toEqual(
      JSON.parse(addHooks(new Settings("", "hooks.json"), "claude", () => args)),
    );
    const server = JSON.parse(read("plugin/.mcp.json")).mcpServers.cmap;
    expect([server.command, ...server.args]).toEqual(MCP_COMMANDS.local);
    for (const name of fs.readdirSync(`${CHECKOUT}/templates/skill/cmap`)) {
      expect(read(`plugin/skills/cmap/${name}`)).toBe(read(`templates/skill/cmap/${name}`));
    }
    const [{ source, name }] = JSON.parse(read(".claude-plugin/marketplace.json")).plugins;
    expect(JSON.parse(read(`${source}/.claude-plugin/plugin.json`)).name).toBe(name);

    const box = wiredShop();
    const prompt = (text: string) =>
      runShell(command, box.root, binFolder("real"), { hook_event_name: "UserPromptSubmit", prompt: text });
    expect(prompt("login").stdout).toContain("Sessions expire");
    await install(box.project, { hosts: ["claude"], hooks: "assist" });
    expect(prompt("refund").stdout).toBe("");
  });
});

test("uninstall leaves the folder that a host's symlink leads to", async () => {
  const box = new Sandbox({ ".context/MAP.md": "" });
  for (const folder of [".agents/skills", ".claude"]) fs.mkdirSync(box.path(folder), { recursive: true });
  fs.symlinkSync("../.agents/skills", box.path(".claude/skills"));
  await install(box.project, { hosts: ["both"], skill: true });
  await uninstall(box.project);
  expect(fs.readdirSync(box.path(".claude/skills"))).toEqual([]);
});
