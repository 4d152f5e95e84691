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

function copying(args: string[]): Use {
  const sources = operandsOf(args, /^(-t|--target-directory|-m|--exclude)$/);
  const target = valueOf(args, /^(-t|--target-directory)$/) ?? sources.pop() ?? "";
  const inside = sources.map((source) => `${target}/${source.replace(/^.*[\\/](?=.)/s, "")}`);
  // Only a name with an extension is taken for a file; any other is a folder that receives the sources.
  return { writes: /[^./\\]\.\w+$/.test(target) ? [target] : inside };
}

function streamEditing(args: string[], inPlace: RegExp, script: RegExp): Use {
  const operands = operandsOf(args, new RegExp(`${script.source}|^-[vF]$`)).filter(Boolean);
  const files = args.some((arg) => script.test(arg)) ? operands : operands.slice(1);
  return args.some((arg) => inPlace.test(arg)) ? { writes: files } : { reads: files };
}

function searching(args: string[]): Use {
  const valued = /^(-[efgtTABCmM]|--(regexp|file|glob|iglob|type|type-not|include|exclude(-dir)?|max-count|context))$/;
  const operands = operandsOf(args, valued);
  return { search: valueOf(args, /^(-e|--regexp)$/) ?? operands.shift(), reads: operands };
}

/** Inline code is not read, beyond a call that writes beside a path under `.context/`. */
function interpreting(args: string[], text: string): Use {
  const code = [...args, text].join("\n");
  const writes =
    /write_?(text|bytes|file)|appendFile|File\.write|unlink|rmSync|os\.remove|,\s*(mode=)?["'][wa]\+?b?["']/i;
  const paths = writes.test(code) ? [...code.matchAll(/["'`]([^\s"'`]{0,300}\.context\/[^\s"'`]{1,300})["'`]/g)] : [];
  return { writes: paths.map(([, path = ""]) => path) };
}

function patching(args: string[], text: string): Use {
  const named = operandsOf(args, /^-[ip]$/).filter((arg) => !arg.includes("\n"));
  return { writes: [...patchedFiles([...args, text].join("\n")), ...named] };
}

function finding(args: string[]): Use {
  const changes = args.includes("-delete") || /-exec(dir)? (rm|mv|sed -i|perl -\w*i)/.test(args.join(" "));
  const firstOption = args.findIndex((arg) => arg.startsWith("-"));
  return { writes: changes ? args.slice(0, firstOption) : [] };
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
  [/^perl$/, (args) => streamEditing(args, /^-[\dlnpaw]*i/, /^-[\dlnpawi]*[eE]$/)],
  [/^(cp|install|rsync|ln|copy-item)$/, copying],
  [/^(mv|move-item)$/, (args) => ({ writes: [...operandsOf(args).slice(0, -1), ...(copying(args).writes ?? [])] })],
  [
    /^(tee|sponge|rm|unlink|shred|truncate|touch|ed|ex|vim?|nano|(set|add|clear)-content|out-file|(remove|new)-item)$/,
    (args) => ({ writes: operandsOf(args, /^-(value|encoding|itemtype)$/i) }),
  ],
  [/^dd$/, (args) => ({ writes: args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []) })],
  [/^(sort|curl|wget)$/, (args) => ({ writes: [valueOf(args, /^(-[oO]|--output)$/) ?? ""] })],
  [/^(apply_?patch|patch)$/, patching],
  [/^(python[\d.]*|node|ruby|deno|bun)$/, interpreting],
  [/^find$/, finding],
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
  return /^(rm|restore|checkout)$/.test(verb) && !indexOnly ? { writes: operandsOf(args, /^(-[bBs]|--source)$/) } : {};
}
