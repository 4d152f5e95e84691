// Starting programs on Windows, which looks in the current folder first, and where Node does not start a `.cmd`.
import fs from "node:fs";
import path from "node:path";

export interface Invocation {
  file: string;
  args: string[];
  options?: { windowsVerbatimArguments: true; env: NodeJS.ProcessEnv };
}

/** Never in the current folder: that is the project, and a cloned one may hold a `git.exe`. */
function findOnPath(name: string): string {
  const isBare = !/[\\/]/.test(name);
  const folders = (process.env.PATH ?? "")
    .replaceAll('"', "")
    .split(";")
    .filter((folder) => path.isAbsolute(folder));
  const endings = /\.(exe|com|cmd|bat)$/i.test(name) ? [""] : [".exe", ".com", ".cmd", ".bat"];
  const places = (isBare ? folders.map((folder) => path.join(folder, name)) : [name]).flatMap((place) =>
    endings.map((ending) => place + ending),
  );
  // A path that is not there fails as a missing program does.
  return places.find((place) => fs.existsSync(place)) ?? places[0] ?? path.join(path.sep, name);
}

/** What to give `spawn` so that it runs `program` with just these arguments. A batch file gets them without any `"`. */
export function invocationOf(program: string, args: string[], env = process.env): Invocation {
  if (process.platform !== "win32") return { file: program, args };
  const file = findOnPath(program);
  if (!/\.(cmd|bat)$/i.test(file)) return { file, args };
  // cmd.exe expands a variable once, so a `%` or `&` in its value stays text.
  const words = Object.fromEntries([file, ...args].map((word, at) => [`CMAP_WORD_${at}`, word.replaceAll('"', "")]));
  const line = Object.keys(words).map((name) => `"%${name}%"`);
  return {
    file: findOnPath("cmd.exe"),
    args: ["/d", "/s", "/v:off", "/c", `"${line.join(" ")}"`],
    options: { windowsVerbatimArguments: true, env: { ...env, ...words } },
  };
}
