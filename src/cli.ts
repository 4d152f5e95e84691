#!/usr/bin/env node
import { runInstalledHook } from "./hosts/hooks/boot.js";

const argv = process.argv.slice(2);
const hook = /^hooks ingest --host (claude|codex|cursor|gemini) --mode (observe|assist|strict)( --plugin)?$/;
const [, host, mode, plugin] = hook.exec(argv.join(" ")) ?? [];

// Not awaited: the MCP server never settles, and Node makes that exit code 13.
if (host && mode) void runInstalledHook(host, mode, plugin !== undefined);
else void import("./commands/run.js").then(async ({ run }) => (process.exitCode = await run(argv)));
