// What common programs do with their arguments. A guess from the usual forms, never a proof.

export interface Use {
  reads?: string[];
  writes?: string[];
  /** A pattern that it looks for in files. */
  search?: string;
}

/** The arguments that are not options. `valued` names the options that take the next word. */
export function operandsOf(args: string[], valued?: RegExp): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.filter((arg, at) => at > end || (!arg.startsWith("-") && !valued?.test(args[at - 1] ?? "")));
}

function valueOf(args: string[], option: RegExp): string | undefined {
  const at = args.findIndex((arg) => option.test(arg.replace(/=.*/s, "")));
  return at < 0 ? undefined : (/=(.*)/s.exec(args[at] ?? "")?.[1] ?? args[at + 1]);
}

/** The files that a patch changes: one of `apply_patch`, or a unified diff. */
export function patchedFiles(patch: string): string[] {
  const header = /^[ \t]*\*\*\* Begin Patch/m.test(patch)
    ? /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm
    : /^(?:---|\+\+\+) (?:[ab]\/)?([^\t\r\n]+)/gm;
  return [...patch.matchAll(header)].map(([, file = ""]) => file.trim());
}

const TARGET = /^(-t|--target-directory)$/;

function copying(args: string[]): Use {
  const sources = operandsOf(args, /^(-t|--target-directory|-m|--exclude)$/);
  const target = valueOf(args, TARGET) ?? sources.pop() ?? "";
  // A source that ends in a slash stands for what it holds.
  const inside = sources.map((source) => `${target}/${source.replace(/^.*[\\/]/s, "")}`);
  // Only a name with an extension is taken for a file; any other is a folder that receives the sources.
  return { writes: /[^./\\]\.\w+$/.test(target) ? [target] : inside };
}

function moving(args: string[]): Use {
  const sources = operandsOf(args, TARGET);
  if (valueOf(args, TARGET) === undefined) sources.pop();
  return { writes: [...sources, ...(copying(args).writes ?? [])] };
}

function streamEditing(args: string[], inPlace: RegExp, script: RegExp): Use {
  const operands = operandsOf(args, new RegExp(`${script.source}|^-[vF]$`)).filter(Boolean);
  const files = valueOf(args, script) !== undefined ? operands : operands.slice(1);
  return args.some((arg) => inPlace.test(arg)) ? { writes: files } : { reads: files };
}

function searching(args: string[]): Use {
  const valued = /^(-[efgtTABCmM]|--(regexp|file|glob|iglob|type|type-not|include|exclude(-dir)?|max-count|context))$/;
  const operands = operandsOf(args, valued);
  return { search: valueOf(args, /^(-e|--regexp)$/) ?? operands.shift(), reads: operands };
}

const QUOTED_PATH = /["'`]([^\s"'`]{0,300}\.context\/[^\s"'`]{1,300})["'`]/g;
const WRITING_CALL =
  /write_?(text|bytes|file)|appendFile|(File|Bun)\.write|unlink|rmSync|os\.remove|,\s*(mode=)?["'][wa]\+?b?["']/i;
/** A path that is read where it stands: `readFileSync("…")`, `open("…")`, `Path("…").read_text()`. */
const READING_CALL =
  /(readFile(Sync)?|File\.read)\([^,)]{1,600}|\bopen\([^,)]{1,600}(,\s*(["']rb?["']|encoding=[^,)]{1,20}))*\)|\([^()]{1,600}\)\.read_/g;

/** Inline code is not read, beyond a call that writes beside a path under `.context/`. */
function interpreting(args: string[], text: string): Use {
  const code = [...args, text].join("\n");
  const paths = WRITING_CALL.test(code) ? [...code.replace(READING_CALL, "").matchAll(QUOTED_PATH)] : [];
  return { writes: paths.map(([, path = ""]) => path) };
}

/** Perl and Ruby take the same switches. */
function scripting(args: string[], text: string): Use {
  const { reads, writes = [] } = streamEditing(args, /^-[\dlnpaw]*i/, /^-[\dlnpawi]*[eE]$/);
  return { reads, writes: [...writes, ...(interpreting(args, text).writes ?? [])] };
}

function patching(args: string[], text: string): Use {
  if (args.includes("--dry-run")) return {};
  const named = operandsOf(args, /^-[ip]$/).filter((arg) => !arg.includes("\n"));
  return { writes: [...patchedFiles([...args, text].join("\n")), ...named] };
}

/** The places whose files a command lists, for another to work on. */
export function listedBy([program = "", ...args]: string[]): string[] {
  if (program === "git") return /^(ls-files|grep)$/.test(args[0] ?? "") ? listedBy(args) : [];
  if (/^(grep|rg)$/.test(program)) return searching(args).reads ?? [];
  if (program !== "find") return /^(ls|ls-files|echo)$/.test(program) ? operandsOf(args) : [];
  const firstOption = args.findIndex((arg) => /^[-(!]/.test(arg));
  return firstOption < 0 ? args : args.slice(0, firstOption);
}

const PROGRAMS: [names: RegExp, use: (args: string[], text: string) => Use][] = [
  [/^(cat|head|tail|less|more|nl|bat|tac|get-content|gc)$/, (args) => ({ reads: operandsOf(args, /^-[nc]$/) })],
  [/^(grep|egrep|fgrep|rg|ugrep|ag|ack|select-string)$/, searching],
  [/^g?sed$/, (args) => streamEditing(args, /^(-[a-zE]*i|--in-place)/, /^(-[nErsz]*[ef]|--expression|--file)$/)],
  [
    /^g?awk$/,
    (args) =>
      streamEditing(
        args.filter((arg) => arg !== "inplace"),
        /^-i(nplace)?$/,
        /^-f$/,
      ),
  ],
  [/^(perl|ruby)$/, scripting],
  [/^yq$/, (args) => streamEditing(args, /^(-i|--inplace)$/, /^--from-file$/)],
  [/^prettier$/, (args) => ({ writes: args.some((arg) => /^(-w|--write)$/.test(arg)) ? operandsOf(args) : [] })],
  [/^(cp|install|rsync|ln|copy-item)$/, copying],
  [/^(mv|move-item)$/, moving],
  [
    /^(tee|sponge|rm|unlink|shred|truncate|touch|ed|ex|vim?|nano|(set|add|clear)-content|out-file|(remove|new)-item)$/,
    (args) => ({ writes: operandsOf(args, /^-(value|encoding|itemtype)$/i) }),
  ],
  [/^dd$/, (args) => ({ writes: args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []) })],
  [/^(sort|curl|wget)$/, (args) => ({ writes: [valueOf(args, /^(-[oO]|--output)$/) ?? ""] })],
  [/^(apply_?patch|patch)$/, patching],
  [/^(python[\d.]*|node|deno|bun)$/, interpreting],
  [/^find$/, (args) => ({ writes: args.includes("-delete") ? listedBy(["find", ...args]) : [] })],
];

/** What `program` does with `args` and with `text` on its standard input. */
export function useOf(program: string, args: string[], text: string): Use {
  return PROGRAMS.find(([names]) => names.test(program))?.[1](args, text) ?? {};
}

/** As {@link useOf}, for what follows `git` and its own options. */
export function gitUse([verb = "", ...args]: string[], text: string): Use {
  if (verb === "grep") return searching(args);
  if (verb === "apply") return { writes: patchedFiles(text) };
  if (verb === "mv") return useOf("mv", args, text);
  const indexOnly = args.some((arg) => /^--(cached|staged)$/.test(arg)) && !args.includes("--worktree");
  if (indexOnly || args.some((arg) => /^(-n|--dry-run)$/.test(arg))) return {};
  return /^(rm|restore|checkout)$/.test(verb) ? { writes: operandsOf(args, /^(-[bBs]|--source)$/) } : {};
}
