export interface ScriptCall {
  script: string;
  /** The folder or package that the command picks. */
  within?: string;
  /** False where it may as well be a program: `yarn vitest`. */
  certain: boolean;
}

const MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const SELECTOR = /^(--prefix|--workspace|--dir|--filter|--cwd|-C|-F|workspace)(?:=(.+))?$/;
const EVERY_PACKAGE = /^(-r|--recursive|--workspaces|-ws)$/;
const USUAL_SCRIPT = /:|^(test|lint|build|typecheck|smoke|dev|format)$/;

function callOf([manager = "", ...words]: string[], folder?: string): ScriptCall[] {
  if (!MANAGERS.has(manager) || words.includes("--if-present")) return [];
  let within = folder;
  const plain: string[] = [];
  for (let word = words.shift(); word !== undefined && word !== "--"; word = words.shift()) {
    const selector = SELECTOR.exec(manager === "npm" && word === "-w" ? "--workspace" : word);
    if (selector) within = selector[2] ?? words.shift();
    else if (EVERY_PACKAGE.test(word)) within = "*";
    else if (!word.startsWith("-")) plain.push(word);
    // Only npm reads its own flags after the script's name.
    if (manager !== "npm" && plain.some((one) => one !== "run")) break;
  }
  const explicit = /^run(-script)?$/.test(plain[0] ?? "");
  const script = plain[explicit ? 1 : 0];
  if (script === undefined || !/^[\w:.@/-]+$/.test(script)) return [];
  if (
    !explicit &&
    (manager === "npm" ? !/^(test|start)$/.test(script) : manager === "bun" && /^(test|build)$/.test(script))
  )
    return [];
  return [{ script, within, certain: (explicit && manager.endsWith("npm")) || USUAL_SCRIPT.test(script) }];
}

/** The package scripts that a shell command may run. */
export function scriptCalls(command: string): ScriptCall[] {
  let folder: string | undefined;
  return command.split(/&&|\|\|?|;/).flatMap((part) => {
    const words = (part.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["'(]|["')]$/g, ""));
    while (/^\w+=/.test(words[0] ?? "")) words.shift();
    if (words[0] === "cd") folder = words[1];
    return callOf(words, folder);
  });
}
