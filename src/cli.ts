#!/usr/bin/env node
import { runInstalledHook } from "./hosts/hooks/boot.js";

const argv = process.argv.slice(2);
const hook = /^hooks ingest --host (claude|codex|cursor|gemini) --mode (observe|assist|strict)( --plugin)?$/;
const [, host, mode, plugin] = hook.exec(argv.join(" ")) ?? [];

if (host && mode) await runInstalledHook(host, mode, plugin !== undefined);
else process.exitCode = await (await import("./commands/run.js")).run(argv);
