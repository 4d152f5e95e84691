import { PATHS } from "../../context/layout.js";
import { findManagedBlock } from "../../context/syntax/managed-block.js";
import type { Draft } from "../../context/writer/draft.js";
import { checkScripts, packageManager, readManifest, scriptCommand } from "../../platform/manifest.js";
import { lineAt } from "../../platform/text.js";
import { warning, type Check } from "./check.js";
import { whereIs } from "./references.js";

export const listedScripts: Check = {
  ok: "VERIFY.md lists the project's check scripts",
  run({ draft, context }) {
    if (!draft.exists(PATHS.verify) || context.problems.some(({ path }) => path === PATHS.verify)) return [];
    const words = new Set(context.requiredCommands.flatMap(({ command }) => command.split(/[\s;&]+/)));
    return checkScripts(readManifest(draft.root))
      .filter((script) => !words.has(script))
      .map((script) =>
        warning("unlisted-script", {
          message: `The package script "${script}" is not in Required Commands.`,
          path: PATHS.verify,
          fix: `Add a row for \`${scriptCommand(packageManager(draft.root), script)}\`.`,
        }),
      );
  },
};

function blockOf(draft: Draft, path: string): { text: string; line: number } | undefined {
  const text = (whereIs(draft, path) === "present" && draft.read(path, Infinity)) || "";
  const block = findManagedBlock(text, path);
  return block && { text: text.slice(block.start, block.end), line: lineAt(text, block.start) };
}

export const matchingEntrypoints: Check = {
  ok: "AGENTS.md and CLAUDE.md do not disagree about cmap",
  run({ draft }) {
    const [agents, claude] = [blockOf(draft, "AGENTS.md"), blockOf(draft, "CLAUDE.md")];
    if (!agents || !claude || agents.text === claude.text) return [];
    const message = "The cmap blocks of CLAUDE.md and AGENTS.md differ.";
    return [
      warning("entrypoints-differ", {
        message,
        path: "CLAUDE.md",
        line: claude.line,
        fix: "Run: cmap install --host both",
      }),
    ];
  },
};
