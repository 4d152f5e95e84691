import { findManagedBlock } from "../../context/syntax/managed-block.js";
import type { Draft } from "../../context/writer/draft.js";
import { PROTOCOLS } from "../hooks/protocol.js";
import { importsAgents, rulesBlock, withoutRules } from "../install/blocks.js";
import { areCurrent, installedHooks } from "../install/hook-settings.js";
import { Settings } from "../install/jsonc.js";
import { serverIn } from "../install/mcp-settings.js";
import { mcpFileOf, PI_LOADER } from "../install/places.js";
import { rulesFile } from "../install/wiring.js";
import { MCP_COMMANDS } from "../launcher.js";
import { HOOK_HOSTS, isOneOf, type Host } from "../names.js";
import { fine, type Note } from "./finding.js";
import { findsCmap, INSTALL_CMAP, probeHooks, type Sample } from "./probe.js";

/** Codex reads no more of its rules files than this. */
const CODEX_RULES_BYTES = 32 * 1024;

function warning(code: string, path: string, message: string, fix: string): Note {
  return { level: "warning", code, message, path, fix };
}

/** A settings file that mentions cmap. Any other is not cmap's to judge. */
function textAbout(draft: Draft, path: string): string | undefined {
  const text = draft.read(path);
  return text?.includes("cmap") ? text : undefined;
}

function hiddenRules(draft: Draft, host: Host, path: string, blockEnd: number): Note[] {
  const text = draft.read(path) ?? "";
  if (host === "claude" && path === "CLAUDE.md" && !importsAgents(text)) {
    const own = withoutRules(draft.read("AGENTS.md") ?? "", "AGENTS.md")?.trim();
    const message = "Claude Code reads this file in place of AGENTS.md, and so misses the rules there.";
    return own && !withoutRules(text, path) ? [warning("rules-hidden", path, message, "Add a line: @AGENTS.md")] : [];
  }
  if (host !== "codex") return [];
  if (draft.exists("AGENTS.override.md") && !textAbout(draft, "AGENTS.override.md")) {
    const fix = "Paste in the output of: cmap install --mode print";
    return [warning("rules-hidden", "AGENTS.override.md", "Codex reads this file in place of AGENTS.md.", fix)];
  }
  if (Buffer.byteLength(text.slice(0, blockEnd)) <= CODEX_RULES_BYTES) return [];
  return [
    warning("rules-hidden", path, "Codex stops reading at 32 KiB, before the cmap block ends.", "Move the block up."),
  ];
}

export function checkRules(draft: Draft, host: Host): Note[] {
  const { path } = rulesFile(draft, host);
  const text = draft.read(path) ?? "";
  const block = findManagedBlock(text, path);
  const fix = `Run: cmap install --host ${host}`;
  if (!block) {
    const imported = host === "claude" && importsAgents(text) && rulesFile(draft, "codex").hasEntries;
    return [
      imported ? fine(`${path} imports the rules block`) : warning("no-rules", path, "It has no cmap block.", fix),
    ];
  }
  const isCurrent = text.slice(block.start, block.end) === rulesBlock();
  return [
    isCurrent
      ? fine(`${path} has the rules block`)
      : warning("stale-rules", path, "Its cmap block is out of date.", fix),
    ...hiddenRules(draft, host, path, block.end),
  ];
}

export function checkHooks(draft: Draft, host: Host, sample: Sample): Note[] {
  if (!isOneOf(HOOK_HOSTS, host)) return [];
  const path = PROTOCOLS[host].settings;
  const settings = new Settings(textAbout(draft, path) ?? "", path);
  const hooks = installedHooks(settings);
  const [first] = hooks;
  if (!first) return [fine(`No hooks; \`cmap install --host ${host} --hooks\` adds them`)];
  const notes = probeHooks(draft.root, path, hooks, sample);
  if (!areCurrent(hooks, host, first.mode)) {
    const fix = `Run: cmap install --host ${host} --hooks ${first.mode}`;
    notes.push(warning("stale-hooks", path, "Some of cmap's hooks are missing or out of date.", fix));
  }
  if (settings.get(["disableAllHooks"]) === true || settings.get(["hooksConfig", "enabled"]) === false) {
    notes.push(warning("hooks-off", path, "This file turns all hooks off.", "Remove that setting."));
  }
  return notes;
}

export function checkServer(draft: Draft, host: Host): Note[] {
  if (host === "pi") return draft.exists(PI_LOADER) ? [fine(`${PI_LOADER} loads the extension`)] : [];
  const file = mcpFileOf(draft, host);
  const kind = file && serverIn(textAbout(draft, file.path) ?? "", file);
  if (!file || !kind) return [];
  if (kind === "custom") return [fine(`${file.path} starts the MCP server in its own way, which was not tried`)];
  const script = kind === "local" ? MCP_COMMANDS.local[2] : MCP_COMMANDS.global.join(" ");
  if (findsCmap(draft.root, script)) return [fine(`${file.path} starts the MCP server`)];
  const message = "The MCP server cannot start: its command finds no cmap, or an older one.";
  const fix = `${INSTALL_CMAP} Then run: cmap install --host ${host} --mcp`;
  return [{ level: "error", code: "mcp-missing", message, path: file.path, fix }];
}
