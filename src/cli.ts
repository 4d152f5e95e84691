const INSTALLED_HOOK = /^hooks ingest --host (claude|codex|cursor|gemini) --mode (observe|assist|strict)( --plugin)?$/;

async function main(argv: string[]): Promise<void> {
  const [, host, mode, plugin] = INSTALLED_HOOK.exec(argv.join(" ")) ?? [];
  // The hook runs before each of an agent's tool calls, so it does without the command-line parser.
  if (host && mode) return (await import("./hosts/hooks/main.js")).runInstalledHook(host, mode, plugin !== undefined);
  process.exitCode = await (await import("./commands/run.js")).run(argv);
}

void main(process.argv.slice(2));
