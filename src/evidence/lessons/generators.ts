// The command that makes a generated file.
import { packageManager, readManifest, scriptCommand } from "../../platform/manifest.js";
import { foldersAbove, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { shellQuote } from "../../platform/text.js";
import type { Lesson } from "./lesson.js";
import { filesNamedIn } from "./mentions.js";
import type { Sources } from "./sources.js";

export interface Generator {
  /** A command, or the path of a program. */
  command: string;
  quote: Lesson["quotes"][number];
}

/** Any generator may write a header that is shorter. */
const SHORTEST_HEADER = 35;
const MAKES = /gen|build|compile|update|sync|schema|types|--out|\s-o\s|>/i;
const CHECKS = /lint|format|prettier|check|test|clean|\brm\b|rimraf/i;

function fromGoDirective({ paths, textOf }: Sources, path: string): Generator | undefined {
  const folders = foldersAbove(parentOf(path)).slice(0, 2);
  for (const file of paths) {
    if (!file.endsWith(".go") || !folders.includes(parentOf(file))) continue;
    const makesIt = (line: string): boolean =>
      line.startsWith("//go:generate ") &&
      line.split(/[\s=]/).some((word) => normalisePath(`${parentOf(file)}/${word}`) === path);
    const lines = textOf(file).split("\n");
    const at = lines.findIndex(makesIt);
    if (at >= 0) return { command: "go generate ./...", quote: { source: `${file}:${at + 1}`, text: lines[at] ?? "" } };
  }
  return undefined;
}

/** A package script that names the file, or the program that its header names. */
function fromScript({ index, paths }: Sources, path: string, programs: string[]): Generator | undefined {
  for (const folder of foldersAbove(parentOf(path))) {
    const manifest = normalisePath(`${folder}/package.json`);
    if (!paths.has(manifest)) continue;
    const found = Object.entries(readManifest(`${index.root}/${folder}`).scripts).find(([name, command]) => {
      const named = command.split(/[\s="'>]+/).map((word) => normalisePath(`${folder}/${word}`));
      const writes = (named.includes(path) || named.includes(parentOf(path))) && parentOf(path) !== folder;
      return (
        programs.some((program) => named.includes(program)) ||
        (writes && MAKES.test(`${name} ${command}`) && !CHECKS.test(name))
      );
    });
    if (!found) continue;
    const run = scriptCommand(packageManager(index.root), found[0]);
    return {
      command: folder === "." ? run : `cd ${shellQuote(folder)} && ${run}`,
      quote: { source: manifest, text: found[1] },
    };
  }
  return undefined;
}

/** A target of the Makefile whose recipe names the file, or the program that its header names. */
function fromMakefile({ textOf }: Sources, path: string, programs: string[]): Generator | undefined {
  for (const [, target = "", recipe = ""] of textOf("Makefile").matchAll(/^([\w./-]+):(?!=).*\n((?:\t.*\n?)+)/gm)) {
    const line = recipe.split("\n").find((one) => [path, ...programs].some((name) => one.includes(name)));
    if (CHECKS.test(target) || (line === undefined && target !== path)) continue;
    return { command: `make ${target}`, quote: { source: "Makefile", text: line?.trim() ?? `${target}:` } };
  }
  return undefined;
}

/** A script such as `generate.sh` near the file, which runs the tool that the header names. */
function fromScriptNearby({ paths, textOf }: Sources, path: string, notice: string): Generator | undefined {
  const tool = /\b(?:by|with|using) `?([a-z][a-z\d]{2,})/.exec(notice)?.[1];
  const folders = foldersAbove(parentOf(path)).slice(0, 2);
  for (const file of tool ? paths : []) {
    if (!/^(?:re)?gen\w*\.sh$/.test(nameOf(file)) || !folders.includes(parentOf(file))) continue;
    const lines = textOf(file).split("\n");
    const at = lines.findIndex((line) => line.trim().startsWith(`${tool} `) && !line.includes("--version"));
    if (at >= 0) return { command: file, quote: { source: `${file}:${at + 1}`, text: lines[at]?.trim() ?? "" } };
  }
  return undefined;
}

/** The one program whose code holds a header's words, and so writes them. */
function writerOf({ filesWith, textOf, commentsOf }: Sources, [words = ""]: string[]): Generator | undefined {
  const writers = (words.length < SHORTEST_HEADER ? [] : filesWith(/generated/i.exec(words)?.[0] ?? "")).flatMap(
    (file) => {
      const isInCode = (at: number): boolean =>
        !commentsOf(file).some(({ line, endLine }) => line <= at + 1 && at < endLine);
      const lines = textOf(file).split("\n");
      const at = lines.findIndex((line, index) => line.includes(words) && isInCode(index));
      return at < 0 ? [] : [{ command: file, quote: { source: `${file}:${at + 1}`, text: words } }];
    },
  );
  return writers.length === 1 ? writers[0] : undefined;
}

/** `sentences` are what the file's header says. */
export function generatorOf(sources: Sources, path: string, sentences: string[]): Generator | undefined {
  const notice = sentences.join(" ");
  const writer = writerOf(sources, sentences);
  const named = filesNamedIn(notice)
    .filter((mention) => /\.([cm]?[jt]s|py|rb|sh|go)$/.test(mention))
    .flatMap((mention) => sources.fileCalled(mention, path) ?? []);
  const programs = named.length > 0 || !writer ? named : [writer.command];
  return (
    fromGoDirective(sources, path) ??
    fromScript(sources, path, programs) ??
    fromMakefile(sources, path, programs) ??
    fromScriptNearby(sources, path, notice) ??
    (named.length > 0 ? undefined : writer)
  );
}
