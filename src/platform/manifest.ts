import { existsSync } from "node:fs";
import path from "node:path";
import { parse as parseToml } from "smol-toml";
import { readText } from "./files.js";
import { shellQuote } from "./text.js";

/** What a folder's package.json, pyproject.toml or Cargo.toml states. */
export interface Manifest {
  /** The file's name; absent if there is none that can be read. */
  file?: string;
  name?: string;
  description?: string;
  scripts: Record<string, string>;
}

type Table = Record<string, unknown> | undefined;

type Source = [file: string, parse: (text: string) => Table];

const PACKAGE_JSON: Source = ["package.json", (text) => JSON.parse(text) as Table];
const SOURCES: Source[] = [
  PACKAGE_JSON,
  ["pyproject.toml", (text) => parseToml(text).project as Table],
  ["Cargo.toml", (text) => parseToml(text).package as Table],
];

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

/** The scripts that a change is expected to pass. */
const CHECK_SCRIPTS = ["test", "typecheck", "lint", "build", "smoke"];

function readTable(folder: string, [file, parse]: Source): Table {
  try {
    return parse(readText(path.join(folder, file)) ?? "");
  } catch {
    // A broken manifest is the package manager's to report.
    return undefined;
  }
}

function textIn(table: Table, key: string): string | undefined {
  const value = table?.[key];
  return (typeof value === "string" && value.trim()) || undefined;
}

export function readManifest(folder: string, only?: string): Manifest {
  for (const source of SOURCES.filter(([file]) => file === (only ?? file))) {
    const table = readTable(folder, source);
    if (!table) continue;
    const entries = source === PACKAGE_JSON ? Object.entries((table.scripts as Table) ?? {}) : [];
    const scripts = Object.fromEntries(
      entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
    );
    return { file: source[0], name: textIn(table, "name"), description: textIn(table, "description"), scripts };
  }
  return { scripts: {} };
}

export function packageManager(root: string): string {
  const stated = /^(npm|pnpm|yarn|bun)@/.exec(textIn(readTable(root, PACKAGE_JSON), "packageManager") ?? "");
  return stated?.[1] ?? Object.entries(LOCKFILES).find(([file]) => existsSync(path.join(root, file)))?.[1] ?? "npm";
}

/** How a person runs a script. `bun test` is Bun's own runner, so Bun always needs `run`. */
export function scriptCommand(manager: string, script: string): string {
  return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${shellQuote(script)}`;
}

/** The check scripts that the project has, leaving out the `test` that `npm init` writes. */
export function checkScripts({ scripts }: Manifest): string[] {
  return CHECK_SCRIPTS.filter((name) => scripts[name] && !scripts[name].includes("no test specified"));
}
