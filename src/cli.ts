#!/usr/bin/env node
import { HOOK_HOSTS, HOOK_MODES, isOneOf } from "./hosts/names.js";

async function main(argv: string[]): Promise<number> {
  const [, host, mode, plugin] = /^hooks ingest --host (\w+) --mode (\w+)( --plugin)?$/.exec(argv.join(" ")) ?? [];
  if (isOneOf(HOOK_HOSTS, host) && isOneOf(HOOK_MODES, mode)) {
    return (await import("./hosts/hooks/main.js")).runInstalledHook(host, mode, plugin !== undefined);
  }
  return (await import("./commands/run.js")).run(argv);
}

// Not awaited: lazy chunks import from this file's chunk, and would wait on it for ever.
void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
