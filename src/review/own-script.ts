// `finish --run` executes verify commands, so `accept --all` takes only those that run one of the project's own
// scripts, or its tests as cmap would. This is judged from the manifests in the tree: a candidate's word counts for nothing.
import path from "node:path";
import { buildTools } from "../evidence/queries/build-tools.js";
import { listProjectFiles } from "../platform/list-files.js";
import { readManifest, type Manifest } from "../platform/manifest.js";
import { isWithin, nameOf, normalisePath, parentOf } from "../platform/paths.js";

interface Package extends Manifest {
  folder: string;
}

/** Plain words and single-quoted ones: nothing that a shell would expand, redirect or chain. */
const WORD = /'[^'%&|<>^"\n]+'|[\p{L}\p{N}_@+=:,./-]+/gu;

/** By package manager, the flags that choose another package. */
const SELECTORS = new Map([
  ["npm", ["--prefix", "--workspace", "-w"]],
  ["pnpm", ["--dir", "-C", "--filter", "-F"]],
  ["yarn", ["--cwd", "workspace"]],
  ["bun", ["--cwd", "--filter"]],
]);

/** Without `run`, a manager's own command wins over a script of that name. None of theirs looks like this. */
const NEVER_BUILT_IN = /:|^(test|lint|build|type|tsc|format|fmt|smoke|e2e|coverage|verify|validate)/;

function wordsOf(command: string): string[] | undefined {
  const words = command.match(WORD) ?? [];
  return words.join(" ") === command.trim().replace(/ +/g, " ")
    ? words.map((word) => word.replaceAll("'", ""))
    : undefined;
}

/** Takes `--flag value` or `--flag=value` out of `words`, before any `--`, and gives the value. */
function takeSelector(words: string[], flags: string[], manager: string): string | undefined {
  // Only npm reads its own flags after the script's name; the others pass them on to the script.
  const end = manager === "npm" ? (words.includes("--") ? words.indexOf("--") : words.length) : 1;
  const at = words.slice(0, end).findIndex((word) => flags.includes(word.split("=")[0] ?? ""));
  if (at < 0) return undefined;
  const [flag = ""] = words.splice(at, 1);
  return flag.includes("=") ? flag.slice(flag.indexOf("=") + 1) : (words.splice(at, 1)[0] ?? "");
}

function takeScript(words: string[], manager: string): string | undefined {
  const first = words.shift() ?? "";
  if (first === "run" || (first === "run-script" && manager === "npm")) return words.shift();
  if (manager === "npm") return first === "test" ? first : undefined;
  return manager !== "bun" && NEVER_BUILT_IN.test(first) ? first : undefined;
}

/** Tells whether a command runs a script of the project, with at most paths of the project's files after it. */
export function ownScriptJudge(root: string): (command: string) => boolean {
  let tree: { files: string[]; packages: Package[] } | undefined;
  return (command) => {
    const [manager = "", ...words] = wordsOf(command) ?? [];
    const flags = SELECTORS.get(manager);
    if (!/^(pytest|go|cargo|mvn|gradle|\S*\/(mvnw|gradlew))$/.test(manager) && !flags) return false;
    if (!tree) {
      const files = listProjectFiles(root).map((file) => file.path);
      const folders = files.filter((file) => nameOf(file) === "package.json").map(parentOf);
      tree = { files, packages: folders.map((folder) => ({ folder, ...readManifest(path.join(root, folder)) })) };
    }
    const { files, packages } = tree;
    if (!flags) return buildTools(root, files).derives(command);
    const selector = takeSelector(words, flags, manager) ?? ".";
    if (/^\/|(^|\/)\.\.(\/|$)/.test(selector)) return false;
    const chosen = packages.find(({ folder, name }) => folder === normalisePath(selector) || name === selector);
    const script = takeScript(words, manager);
    if (!chosen || !script || script.startsWith("-") || !Object.hasOwn(chosen.scripts, script)) return false;
    const isProjectPath = (word: string): boolean =>
      !/^[-/]/.test(word) && files.some((file) => isWithin(file, normalisePath(`${chosen.folder}/${word}`)));
    return words.slice(words[0] === "--" ? 1 : 0).every(isProjectPath);
  };
}
