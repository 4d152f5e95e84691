import path from "node:path";
import { gitUse, operandsOf, useOf, type Use } from "./programs.js";
import { splitCommands, type SimpleCommand } from "./split.js";

/** What a tool call or a script would do. Paths are absolute, and may hold globs. */
export interface Effects {
  reads: string[];
  writes: string[];
  searches: string[];
  /** The arguments of each call of cmap. */
  cmapCalls: string[][];
  /** A git command that can change the files checked out. */
  movesTree: boolean;
}

interface Scope {
  cwd: string;
  variables: Map<string, string[]>;
  /** How many `sh -c` and `eval` it stands in. */
  nesting: number;
}

const DEEPEST = 5;
/** A variable that is set from itself doubles each time. */
const LONGEST_VALUE = 1000;
const MOST_VALUES = 100;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)/s;
const KEYWORD = /^(if|then|elif|else|while|until|do|export|local|[!{])$/;
const WRAPPER = /^(sudo|env|command|exec|time|timeout|nohup|nice|xargs|npx|pnpx|bunx|npm|pnpm|yarn|bun|corepack)$/;
const WRAPPER_WORD = /^(-|\d+\w?$|(exec|dlx|x|run)$)/;
const WRAPPER_VALUED = /^(-u|-I|-C|--package|--prefix|--dir|--filter)$/;
const CMAP = /^cmap(-memory)?(@.*)?$/;
/** Its entry file, in a package or in a checkout. */
const CMAP_SCRIPT = /(^|[\\/])(cmap|(cmap[\w-]*[\\/])?dist[\\/]cli\.js)$/;
const TREE_VERB =
  /^(am|apply|checkout|cherry-pick|clean|commit|merge|mv|pull|rebase|reset|restore|revert|rm|stash|switch)$/;

export function noEffects(): Effects {
  return { reads: [], writes: [], searches: [], cmapCalls: [], movesTree: false };
}

function programOf(word = ""): string {
  return path.win32
    .basename(word)
    .toLowerCase()
    .replace(/\.(exe|cmd)$/, "");
}

/** The words that `word` stands for, given the variables that the script has set. */
function expand(word: string, { variables, cwd }: Scope): string[] {
  if (word.length > LONGEST_VALUE || !word.includes("$")) return [word];
  const valuesOf = (name: string): string[] | undefined => (name === "PWD" ? [cwd] : variables.get(name));
  const variable = /\$(?:(\w+)|\{(\w+)\})/g;
  const counts = [...word.matchAll(variable)].map(([, bare, braced]) => valuesOf(bare ?? braced ?? "")?.length ?? 1);
  return Array.from({ length: Math.max(1, ...counts) }, (_, at) =>
    word.replace(variable, (typed, bare?: string, braced?: string) => {
      const values = valuesOf(bare ?? braced ?? "");
      return values?.[at] ?? values?.[0] ?? typed;
    }),
  );
}

function setVariable({ variables }: Scope, name: string, values: string[]): void {
  variables.set(name, values.filter((value) => value.length <= LONGEST_VALUE).slice(0, MOST_VALUES));
}

/** The words from the real program on: without assignments, keywords and programs that only start another. */
function unwrap(words: string[], scope: Scope): string[] {
  let wrapped = false;
  const start = words.findIndex((word, at) => {
    const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (name) setVariable(scope, name, [value]);
    if (name || KEYWORD.test(word)) return false;
    if (wrapped && (WRAPPER_WORD.test(word) || WRAPPER_VALUED.test(words[at - 1] ?? ""))) return false;
    return !(wrapped = WRAPPER.test(programOf(word)));
  });
  return start < 0 ? [] : words.slice(start);
}

function record(effects: Effects, { reads = [], writes = [], search }: Use, cwd: string): void {
  for (const file of reads) if (file) effects.reads.push(path.resolve(cwd, file));
  for (const file of writes) if (file) effects.writes.push(path.resolve(cwd, file));
  if (search) effects.searches.push(search);
}

function readGit(args: string[], text: string, cwd: string, effects: Effects): void {
  const verbAt = args.findIndex((arg, at) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  if (verbAt < 0) return;
  const folder = args.slice(0, verbAt).find((_, at) => args[at - 1] === "-C") ?? ".";
  effects.movesTree ||= TREE_VERB.test(args[verbAt] ?? "");
  record(effects, gitUse(args.slice(verbAt), text), path.resolve(cwd, folder));
}

function readCommand(command: SimpleCommand, before: SimpleCommand | undefined, scope: Scope, effects: Effects): void {
  const expanded = (words: string[]): string[] => words.flatMap((word) => expand(word, scope));
  record(effects, { reads: expanded(command.inputs), writes: expanded(command.outputs) }, scope.cwd);
  const [first, ...args] = unwrap(expanded(command.words), scope);
  const program = programOf(first);
  const fed = command.piped && before ? before : undefined;
  const text = command.text || fed?.text || (fed?.words[0] === "echo" ? fed.words.slice(1).join(" ") : "");
  const [operand] = operandsOf(args);
  if (/^(cd|pushd|set-location)$/.test(program)) scope.cwd = path.resolve(scope.cwd, operand ?? ".").slice(0, 4096);
  else if (program === "for") setVariable(scope, args[0] ?? "", args.slice(2));
  else if (program === "eval") readScript(args.join(" "), scope, effects);
  else if (/^(ba|da|z|k)?sh$/.test(program)) {
    const script = args.find((_, at) => /^-\w*c$/.test(args[at - 1] ?? ""));
    readScript(script ?? text, scope, effects);
  } else if (CMAP.test(program)) effects.cmapCalls.push(args);
  else if (CMAP_SCRIPT.test(first ?? "")) effects.cmapCalls.push(args);
  else if (program === "node" && operand && CMAP_SCRIPT.test(operand)) {
    effects.cmapCalls.push(args.slice(args.indexOf(operand) + 1));
  } else if (program === "git") readGit(args, text, scope.cwd, effects);
  else {
    const viaXargs = command.words.includes("xargs");
    const listed = viaXargs && /^(find|ls|echo)$/.test(fed?.words[0] ?? "") ? (fed?.words.slice(1, 2) ?? []) : [];
    const use = useOf(program, [...args, ...listed], text);
    // `npm test | grep failed` filters output; it looks for no symbol.
    record(effects, fed && !viaXargs ? { ...use, search: undefined } : use, scope.cwd);
  }
}

function readScript(script: string, outer: Scope, effects: Effects, escapes = true): void {
  if (outer.nesting > DEEPEST) return;
  const top = { ...outer, nesting: outer.nesting + 1 };
  // One for each open subshell, so that its `cd` ends with it.
  const scopes = [top];
  splitCommands(script, escapes).forEach((command, at, all) => {
    scopes.length = Math.min(scopes.length, command.depth + 1);
    while (scopes.length <= command.depth) scopes.push({ ...(scopes.at(-1) ?? top) });
    readCommand(command, all[at - 1], scopes.at(-1) ?? top, effects);
  });
}

/** What a script started in `cwd` would read, write and search, as far as its usual forms show. */
export function effectsOfScript(script: string, cwd: string, { powerShell = false } = {}): Effects {
  const effects = noEffects();
  readScript(script, { cwd, variables: new Map(), nesting: 0 }, effects, !powerShell);
  return effects;
}
