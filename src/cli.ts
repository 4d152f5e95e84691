import { EVENT_HOSTS } from "./hosts/adapters/index.js";
import { HOOK_MODES, isOneOf } from "./hosts/names.js";

const INSTALLED_HOOK = /^hooks ingest --host (\S+) --mode (\S+)( --plugin)?$/;

async function main(argv: string[]): Promise<void> {
  const [, host, mode, plugin] = INSTALLED_HOOK.exec(argv.join(" ")) ?? [];
  // The hook runs before each of an agent's tool calls, so it does without the command-line parser.
  if (isOneOf(EVENT_HOSTS, host) && isOneOf(HOOK_MODES, mode))
    return (await import("./hosts/hooks/main.js")).runInstalledHook({ host, mode, plugin: plugin !== undefined });
  process.exitCode = await (await import("./commands/run.js")).run(argv);
}

void main(process.argv.slice(2));
