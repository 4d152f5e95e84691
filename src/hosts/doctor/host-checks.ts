import { findManagedBlock } from "../../context/syntax/managed-block.js";
import type { Draft } from "../../context/writer/draft.js";
import type { McpFile } from "../adapter.js";
import { ADAPTERS, HOOK_HOSTS, type Host } from "../adapters/index.js";
import {
  hidesOwnRules,
  importsBlock,
  installedFiles,
  mcpFilesOf,
  rulesFile,
  textAbout,
  serverFiles,
} from "../install/files-by-host.js";
import { installedHooks, hasOldLine, takeAllEvents } from "../install/hook-settings.js";
import { ignoredByGit, IGNORED_FIX } from "../install/ignored.js";
import { Settings } from "../install/jsonc.js";
import { loaderMode, loaderText } from "../install/loader.js";
import { serverIn } from "../install/mcp-settings.js";
import { subfolderOf } from "../install/outer-workflow.js";
import { rulesBlock, withoutRules } from "../install/rules-block.js";
import { isOneOf } from "../names.js";
import { startsServer, INSTALL_CMAP, probeHooks, type Sample } from "./probe.js";
import { ok, warning, type CheckResult } from "./result.js";

const OLD_LINE = "An earlier cmap wrote this command, which does not work in every shell and host.";

export function checkRules(draft: Draft, host: Host): CheckResult[] {
  const { path } = rulesFile(draft, host);
  const text = draft.read(path) ?? "";
  const block = findManagedBlock(text, path);
  const fix = `Run: cmap install --host ${host}`;
  if (!block) {
    return [
      importsBlock(draft, host, text)
        ? ok(`${path} imports the rules block`)
        : warning("no-rules", path, "It has no cmap block.", fix),
    ];
  }
  const isCurrent = text.slice(block.start, block.end) === rulesBlock();
  const results = [
    isCurrent ? ok(`${path} has the rules block`) : warning("stale-rules", path, "Its cmap block is out of date.", fix),
  ];
  const { title, rules } = ADAPTERS[host];
  if (rules.hides && path === rules.path && hidesOwnRules(draft, host, text) && !withoutRules(text, path)) {
    const message = `${title} reads this file in place of ${rules.hides.path}, and so misses the rules there.`;
    results.push(warning("rules-hidden", path, message, `Add a line: ${rules.hides.importLine}`));
  }
  const unread = rules.whyUnread?.(draft, text.slice(0, block.end));
  return unread ? [...results, warning("rules-hidden", unread.path ?? path, unread.message, unread.fix)] : results;
}

export function checkHooks(draft: Draft, host: Host, sample: Sample): CheckResult[] {
  if (!isOneOf(HOOK_HOSTS, host)) return [];
  const { settings: path, offSwitch, inSubfolder } = ADAPTERS[host].hooks;
  const settings = new Settings(textAbout(draft, path), path);
  const hooks = installedHooks(settings);
  const [first] = hooks;
  if (!first) return [ok(`No hooks; \`cmap install --host ${host} --hooks\` adds them`)];
  const isWhole = takeAllEvents(hooks, host, first.mode);
  // Without --hooks, install renews the lines and adds no event.
  const fix = `Run: cmap install --host ${host}${isWhole ? "" : ` --hooks ${first.mode}`}`;
  const renew = hooks.some((hook) => hasOldLine(hook, host)) ? fix : undefined;
  const results = probeHooks(draft.root, host, hooks, sample, renew);
  if (renew) results.push(warning("stale-hooks", path, OLD_LINE, renew));
  else if (!isWhole) {
    results.push(warning("stale-hooks", path, "Some of cmap's hooks are missing or out of date.", fix));
  }
  if (inSubfolder && subfolderOf(draft.root)) {
    results.push(warning("hooks-unread", path, inSubfolder, "Keep .context/ at the root, or rely on the rules block."));
  }
  if (offSwitch && settings.get(offSwitch.key) === offSwitch.value) {
    results.push(warning("hooks-off", path, "This file turns all hooks off.", "Remove that setting."));
  }
  return results;
}

export function checkExtension(draft: Draft, host: Host): CheckResult[] {
  const path = ADAPTERS[host].extension?.path;
  const text = path && textAbout(draft, path);
  if (!path || !text) return [];
  const mode = loaderMode(text);
  const fix = `cmap install --host ${host}`;
  if (text.replaceAll("\r\n", "\n") !== loaderText(host, mode))
    return [warning("stale-extension", path, "It is not what this cmap writes.", `Run: ${fix}`)];
  return [
    ok(
      `${path} loads the extension, with ${mode ? `hooks in ${mode} mode` : `no hooks; \`${fix} --hooks\` adds them`}`,
    ),
  ];
}

function checkServer(draft: Draft, host: Host, file: McpFile): CheckResult[] {
  const kind = serverIn(textAbout(draft, file.path), file);
  if (!kind) return [];
  if (kind === "custom") return [ok(`${file.path} has a command of your own for the MCP server, which was not run`)];
  const renew = `cmap install --host ${host} --mcp`;
  const old = kind === "shOnly" ? [warning("stale-server", file.path, OLD_LINE, `Run: ${renew}`)] : [];
  if (startsServer(draft.root, host, kind)) return [ok(`${file.path} starts the MCP server`), ...old];
  const message = "The MCP server cannot start: its command fails, or finds no cmap or an older one.";
  const fix = `${INSTALL_CMAP} Then run: ${renew}`;
  return [{ level: "error", code: "mcp-missing", message, path: file.path, fix }, ...old];
}

export function checkServers(draft: Draft, host: Host): CheckResult[] {
  const files = mcpFilesOf(draft, host);
  const results = files.map((file) => checkServer(draft, host, file));
  // A shared list may have been written for the other host alone.
  const own = serverFiles(draft, host, { shared: false });
  if (!files.some(({ path }, at) => own.includes(path) && results[at]?.length)) return results.flat();
  const fix = `Run: cmap install --host ${host} --mcp`;
  return files.flatMap(({ path }, at) =>
    results[at]?.length ? results[at] : warning("stale-server", path, "It does not list the MCP server.", fix),
  );
}

export function checkShared(draft: Draft, host: Host): CheckResult[] {
  return ignoredByGit(draft.root, installedFiles(draft, host)).map((path) =>
    warning("git-ignored", path, "Git ignores this file, so teammates will not get it.", IGNORED_FIX),
  );
}
