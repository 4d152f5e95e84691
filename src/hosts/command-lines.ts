// The commands that go into a team's settings. `uninstall` knows cmap's entries by their text, and Codex asks each
// user to approve a hook again when it changes, so a form that has been released must stay known here.
//
// Each takes the nearest `node_modules/.bin/cmap`, else the one on the PATH. Each hook line exits 0 in silence where
// there is none or an older one, since hosts read other codes as "block". Replies travel on stdout alone.

const SH_PATH = 'd=$PWD p=; while [ "$d" ]; do p=$p$d/node_modules/.bin:; d=${d%/*}; done; PATH=$p$PATH';

/** For a key that only a POSIX shell reads. cmap 0.3 wrote it for every host. */
export function shLine(args: string): string {
  return `${SH_PATH} cmap hooks ${args} 2>/dev/null || true`;
}

/**
 * For PowerShell 5.1 and later. It asks for an application, as the execution policy may forbid npm's `cmap.ps1`.
 * cmap inherits standard input, unless the host has piped the payload into `$_in`.
 */
export function powerShellLine(args: string): string {
  return [
    'try { for ($_d = [IO.DirectoryInfo]"."; $_d; $_d = $_d.Parent)',
    '{ $_p += $_d.FullName + "/node_modules/.bin" + [IO.Path]::PathSeparator };',
    "${env:PATH} = $_p + ${env:PATH}; $_c = @(gcm cmap -Type Application -ea Stop)[0];",
    `$_a = -split "hooks ${args}";`,
    "if ($_in) { $_in | & $_c $_a 2>$null } else { & $_c $_a 2>$null } } catch {}; exit 0",
  ].join(" ");
}

/**
 * For a key that either shell may read. sh escapes with a backslash and PowerShell with a backtick, so only sh takes
 * the PowerShell code for a quoted string; PowerShell has exited before it comes to `eval`.
 *
 * Cursor pipes the payload into the first command (`set` keeps it), or appends a here-document to the last.
 * Gemini pastes in the value of each `$NAME` or `${NAME}` that is set, so PWD and PATH are spelled otherwise.
 */
export function eitherShellLine(args: string): string {
  const path = '_d=${PWD%/} _p=; while [ "$_d" ]; do _p=$_p$_d/node_modules/.bin:; _d=${_d%/*}; done; PATH=$_p${PATH-}';
  const sh = `${path} cmap hooks ${args} 2>/dev/null || true`;
  return `set _in; set _quote \\\`'; ${powerShellLine(args)}; echo \`'; eval '${sh}'`;
}

/** For `node -e`. It holds nothing that sh, PowerShell or cmd would read between double quotes, or a host paste into. */
function nodeScript(command: string, stdio: string): string {
  const folders = "process.cwd().split(path.sep).map((_,i,a)=>a.slice(0,a.length-i).concat('node_modules','.bin')";
  const setPath = `process.env.PATH=${folders}.join(path.sep)).concat(process.env.PATH).join(path.delimiter)`;
  return `${setPath};const run=child_process.spawnSync('${command}',{shell:true,stdio:${stdio}})`;
}

/** For a key that PowerShell or cmd may read. It starts Node twice. */
export function windowsLine(args: string): string {
  return `node -e "${nodeScript(`cmap hooks ${args}`, "[0,1,'ignore']")}"`;
}

/**
 * For git, which runs it in sh from the top of the repository; `folder` leads from there to the project. Where no cmap
 * is found, or it cannot read a version, git merges by lines as it would have.
 */
export function mergeDriverLine(folder: string): string {
  const cmap = `${SH_PATH.replace("$PWD", () => `$PWD/${folder}`)} cmap resolve --driver %O %A %B %P`;
  const byLines = "git merge-file -L ours -L base -L theirs %A %O %B";
  // cmap exits 1 once it has written markers, and so does a Node that could not start.
  return `${cmap} || { ! grep -q '^<<<<<<< ours' %A && ${byLines}; }`;
}

/** What follows `cmap hooks` in a line that any version of cmap wrote; undefined for anyone else's. */
export function hookArguments(line: unknown): string | undefined {
  if (typeof line !== "string") return undefined;
  const args = /\bhooks (ingest(?: --[a-z]+(?: [A-Za-z]+)?)*)/.exec(line)?.[1];
  const forms = [shLine, powerShellLine, eitherShellLine, windowsLine, (rest: string) => `cmap hooks ${rest}`];
  return args && forms.some((form) => form(args) === line) ? args : undefined;
}

/** Hosts start a server without a shell. `shOnly` is what cmap 0.3 wrote for `local`. */
export const MCP_COMMANDS = {
  global: ["cmap", "mcp"],
  local: ["node", "-e", `${nodeScript("cmap mcp", "'inherit'")};process.exit(run.status??1)`],
  shOnly: ["sh", "-c", `${SH_PATH} exec cmap mcp`],
} as const;

export type McpCommand = keyof typeof MCP_COMMANDS;
