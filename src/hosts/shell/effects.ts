import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gitUse, listedBy, operandsOf, useOf, type Use } from "./programs.js";
import { splitCommands, type SimpleCommand } from "./split.js";

/** What a tool call or a script would do. Paths may hold globs, and are absolute until `activityOf` has them. */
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
  /** Where `cd -` and `popd` lead. */
  previous?: string;
  variables: Map<string, string[]>;
  /** How many `sh -c` and `eval` it stands in. */
  nesting: number;
}

const DEEPEST = 5;
/** A variable that is set from itself doubles each time. */
const LONGEST_VALUE = 1000;
const MOST_VALUES = 100;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)/s;
const KEYWORD = /^(if|then|elif|else|while|until|do|export|local|function|[!{])$/;
const WRAPPER =
  /^(sudo|env|command|exec|time|timeout|nohup|nice|stdbuf|xargs|npx|pnpx|bunx|npm|pnpm|yarn|bun|corepack|uv|poetry)$/;
const WRAPPER_WORD = /^(-|[\d.]+\w?$|(exec|dlx|x|run)$)/;
const WRAPPER_VALUED = /^(-[uICF]|--(package|prefix|dir|cwd|filter|workspace|signal)|workspace)$/;
/** Options that take a value with this wrapper, and none with another. */
const OWN_VALUED = /^(npx -p|npm -w|timeout -s|xargs -[ad])$/;
const SHELL = /^((ba|da|z|k)?sh|pwsh|powershell|cmd)$/;
/** `$(mktemp -d)` is known to be outside the project. */
const TEMPORARY = /\$\(mktemp\b[^)]{0,100}\)/g;
const LOOKUP = /^(?:\$\(|`)(?:which|command -v) (\S+)[)`]$/;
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
    .basename(word.replace(LOOKUP, "$1"))
    .toLowerCase()
    .replace(/\.(exe|cmd|ps1)$/, "");
}

/** Many projects have a `dist/cli.js` of their own, with commands of the same names. */
function isCmapScript(script: string, cwd: string): boolean {
  if (!CMAP_SCRIPT.test(script)) return false;
  if (!script.endsWith(".js")) return true;
  try {
    const file = fs.realpathSync(path.resolve(cwd, script));
    return /"name"\s*:\s*"cmap/.test(fs.readFileSync(path.join(file, "../../package.json"), "utf8"));
  } catch {
    return true;
  }
}

/** The words that one stands for, given the variables that the script has set. */
function expand(written: string, { variables, cwd }: Scope): string[] {
  if (written.length > LONGEST_VALUE || !written.includes("$")) return [written];
  const word = written.replace(TEMPORARY, () => path.join(os.tmpdir(), "mktemp"));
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
  let wrapper = "";
  const start = words.findIndex((word, at) => {
    const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (name) setVariable(scope, name, [value]);
    const before = words[at - 1] ?? "";
    if (name || KEYWORD.test(word) || before === "function") return false;
    const isValue = WRAPPER_VALUED.test(before) || OWN_VALUED.test(`${wrapper} ${before}`);
    if (wrapper && (isValue || WRAPPER_WORD.test(word) || WRAPPER_VALUED.test(word))) return false;
    return !WRAPPER.test((wrapper = programOf(word)));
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

function changeFolder(program: string, args: string[], scope: Scope): void {
  const goesBack = program === "popd" || args[0] === "-";
  const target = goesBack ? (scope.previous ?? ".") : (operandsOf(args)[0] ?? "~");
  scope.previous = scope.cwd;
  scope.cwd = path.resolve(scope.cwd, target.replace(/^~(?=\/|$)/, os.homedir)).slice(0, 4096);
}

/** The words of a command that `xargs` or `find -exec` runs on `files`. */
function appliedTo(words: string[], files: string[]): string[] {
  const given = files.slice(0, MOST_VALUES);
  const place = words.indexOf("{}");
  return place < 0 ? [...words, ...given] : [...words.slice(0, place), ...given, ...words.slice(place + 1)];
}

/** `rm $(find x)` is given what `find x` lists. */
function withListed(word: string): string[] {
  const inner = word.length > LONGEST_VALUE ? undefined : /^(?:\$\(|`)(.*)[)`]$/s.exec(word)?.[1];
  const listed = inner ? listedBy(splitCommands(inner)[0]?.words ?? []) : [];
  return listed.length > 0 ? listed : [word];
}

function readProgram([first = "", ...args]: string[], text: string, scope: Scope, effects: Effects): void {
  const program = programOf(first);
  const [operand] = operandsOf(args);
  if (/^(cd|pushd|popd|set-location)$/.test(program)) changeFolder(program, args, scope);
  else if (program === "for") setVariable(scope, args[0] ?? "", args.slice(2));
  else if (program === "eval") readScript(args.join(" "), scope, effects);
  else if (SHELL.test(program)) {
    const flag = args.findIndex((arg) => /^(-[a-z]*c[a-z]*|\/c)$/.test(arg.replace(/^-Command$/, "-c")));
    const script = args.slice(flag + 1).filter((arg) => arg !== "--");
    // A POSIX shell takes one word for its script, and those of Windows all that follow.
    const isPosix = !/^(p|cmd)/.test(program);
    readScript(flag < 0 ? text : script.slice(0, isPosix ? 1 : undefined).join(" "), scope, effects, isPosix);
  } else if (CMAP.test(program) || isCmapScript(first, scope.cwd)) effects.cmapCalls.push(args);
  else if (program === "node" && operand && isCmapScript(operand, scope.cwd)) {
    effects.cmapCalls.push(args.slice(args.indexOf(operand) + 1));
  } else if (program === "git") readGit(args, text, scope.cwd, effects);
  else if (program === "find" && args.some((arg) => /^-exec(dir)?$/.test(arg)) && scope.nesting <= DEEPEST) {
    const run = args.slice(args.findIndex((arg) => arg.startsWith("-exec")) + 1);
    const end = run.findIndex((arg) => arg === ";" || arg === "+");
    const words = appliedTo(end < 0 ? run : run.slice(0, end), listedBy([program, ...args]));
    readProgram(unwrap(words, scope), "", { ...scope, nesting: scope.nesting + 1 }, effects);
  } else record(effects, useOf(program, args, text), scope.cwd);
}

function readCommand(command: SimpleCommand, before: SimpleCommand | undefined, scope: Scope, effects: Effects): void {
  const expanded = (words: string[]): string[] => words.flatMap((word) => expand(word, scope));
  // In `[[ a > b ]]` the sign compares.
  if (/^((if|elif|while|!) )*\[\[ /.test(command.words.slice(0, 4).join(" "))) return;
  record(effects, { reads: expanded(command.inputs), writes: expanded(command.outputs) }, scope.cwd);
  const [first = "", ...rest] = command.words;
  // `CMAP="npx cmap"; $CMAP …`
  const start = /^\$\{?\w+\}?$/.test(first) ? expanded([first]).flatMap((word) => word.split(" ")) : expanded([first]);
  const words = unwrap([...start, ...expanded(rest)], scope).flatMap(withListed);
  // npm runs the word after `-c` in a shell.
  if (/^np[xm]$/.test(first) && /^(-c|--call)$/.test(rest.at(-2) ?? "")) readScript(rest.at(-1) ?? "", scope, effects);
  const fed = command.piped ? before : undefined;
  const text = command.text || fed?.text || (fed?.words[0] === "echo" ? fed.words.slice(1).join(" ") : "");
  const searches = effects.searches.length;
  if (fed && command.words.includes("xargs")) {
    return readProgram(appliedTo(words, listedBy(expanded(fed.words))), "", scope, effects);
  }
  readProgram(words, text, scope, effects);
  // `npm test | grep failed` filters output; it looks for no symbol.
  if (fed) effects.searches.length = searches;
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
