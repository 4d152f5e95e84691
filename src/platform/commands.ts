import { uniqueBy } from "./order.js";

/** npm runs these scripts without `run`. pnpm and Yarn run any script so, unless it is named like a command of theirs. */
const BARE = {
  npm: /^(test|start|stop|restart)$/,
  others: /^(?!(add|audit|exec|init|install|link|pack|publish|remove|update|upgrade|version)$)/,
};

/** What the spellings of one command share, such as `npm test` and `npm run test`. */
export function commandKey(command: string): string {
  const line = command
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^npm t(?= |$)/, "npm test");
  return line.replace(/^(npm|pnpm|yarn) run(?:-script)? (\S+)/, (_, manager: string, script: string) =>
    BARE[manager === "npm" ? "npm" : "others"].test(script) ? `${manager} ${script}` : `${manager} run ${script}`,
  );
}

/** Each command once, as it is first spelled. */
export function uniqueCommands(commands: string[]): string[] {
  return uniqueBy(commands, commandKey);
}
