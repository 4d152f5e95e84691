// Files that a program writes, so that an edit by hand is lost.
import { codeSpan } from "../../context/syntax/escape.js";
import { covers } from "../../graph/ownership.js";
import { isFixture } from "../../context/usual-roles.js";
import { groupBy, unique } from "../../platform/order.js";
import { foldersAbove, isWithin, nameOf, normalisePath, parentOf } from "../../platform/paths.js";
import { hasComments } from "./comment-blocks.js";
import { generatorOf } from "./generators.js";
import type { Lesson } from "./lesson.js";
import { paragraphsOf } from "./passages.js";
import { isLockfile, isOwnWork, isVendored, type Sources } from "./sources.js";

interface Notice {
  path: string;
  line: number;
  sentences: string[];
}

const HEADER_LINES = 12;
const LONGEST_NOTICE = 240;
const MOST_LISTED = 8;

const GENERATED =
  /@generated\b|^\W*(?:auto(?:matically)?[- ]?)?generated (?:code|file|by|from|with|using|via)\b|^\W*auto[- ]?generated\b|\b(?:this|the following)\b[\w ]{0,30}\b(?:is|was|been|are) (?:an? )?(?:auto(?:matically)?[- ]?)?generated\b|^code generated\b/i;
const HANDS_OFF =
  /\b(?:do not|don['’]t|never) (?:manually |hand-)?(?:edit|modify|change)\b|\bwill be (?:overwritten|lost)\b/i;
const REMAKE = /\b(?:regenerate|re-generate|to update|run(?:ning)?)\b.*`/i;

function noticeIn(sources: Sources, path: string): Notice | undefined {
  if (!/generated/i.test(sources.textOf(path).slice(0, 2000))) return undefined;
  const paragraphs = sources
    .commentsOf(path)
    .filter(({ line }) => line <= HEADER_LINES)
    .flatMap((block) =>
      paragraphsOf({ ...block, lines: block.lines.map((line) => line.replace(/^@generated/, " $&")) }),
    );
  const first = paragraphs.find(({ sentences }) => sentences.some((sentence) => GENERATED.test(sentence)));
  const sentences = paragraphs
    .flatMap((paragraph) => paragraph.sentences)
    .filter((sentence) => [GENERATED, HANDS_OFF, REMAKE].some((form) => form.test(sentence)))
    // What follows the order differs from file to file: a hash, or the versions of the tools.
    .map((sentence) => sentence.replace(/ \(hash: \w+\).*| versions:.*/, ""))
    .filter((sentence) => sentence.length <= LONGEST_NOTICE);
  return first && sentences.length > 0
    ? { path, line: first.line, sentences: unique(sentences).slice(0, 3) }
    : undefined;
}

/** The files themselves or, where they are many, a glob that covers them and nothing written by hand. */
function scopeOf({ paths }: Sources, files: string[], generated: ReadonlySet<string>): string[] {
  if (files.length <= 2) return files;
  const folder =
    foldersAbove(parentOf(files[0] ?? "")).find((one) => files.every((file) => isWithin(file, one))) ?? ".";
  const endings = unique(files.map((file) => /[._][^._]+\.\w+$|\.\w+$/.exec(nameOf(file))?.[0] ?? nameOf(file)));
  const globs = [unique(files.map(nameOf)), endings.map((ending) => `*${ending}`)]
    .filter(({ length }) => length <= 2)
    .map((names) => names.map((name) => normalisePath(`${folder}/**/${name}`)));
  const isExact = (scope: string[]): boolean =>
    [...paths].every((path) => generated.has(path) || !scope.some((pattern) => covers(pattern, path)));
  const folders = unique(files.map(parentOf)).flatMap((one) =>
    isExact([one]) ? one : files.filter((file) => parentOf(file) === one),
  );
  return [[folder], ...(folders.length > MOST_LISTED ? globs : [])].find(isExact) ?? folders;
}

function subjectOf(scope: string[]): string {
  const isFile = (path: string): boolean => /^[^*]*\.\w+$/.test(path);
  const names = unique(scope.map((path) => (scope.length > 1 && isFile(path) ? nameOf(path) : path)));
  const shown = names.length > 3 ? names.slice(0, 2) : names;
  return shown.map(codeSpan).join(", ") + (shown === names ? "" : ` and ${names.length - shown.length} more`);
}

function fromNotices(sources: Sources, notices: Notice[], generated: ReadonlySet<string>): Lesson[] {
  const made = notices.map((notice) => ({
    ...notice,
    generator: generatorOf(sources, notice.path, notice.sentences),
  }));
  // The arguments of a command name each file, and the same program still makes them all.
  const groups = groupBy(
    made,
    ({ sentences, generator }) => `${sentences[0]?.replace(/(`\S+ \w+) [^`]*`/, "$1")} ${generator?.command}`,
  );
  return [...groups.values()].flatMap((group): Lesson[] => {
    const [{ path, line, sentences, generator }] =
      [...groupBy(group, (one) => one.sentences.join())].sort(([, a], [, b]) => b.length - a.length)[0]?.[1] ?? group;
    const words = sentences.join(" ");
    const isForbidden = HANDS_OFF.test(words);
    // Without an order or a command, the file may have been generated once and kept by hand since.
    if (!isForbidden && !generator && !REMAKE.test(words)) return [];
    const appliesTo = scopeOf(
      sources,
      group.map((one) => one.path),
      generated,
    );
    const how = generator && !words.includes(generator.command) ? ` Made by ${codeSpan(generator.command)}.` : "";
    const quotes = sentences.map((text, at) => ({ source: at === 0 ? `${path}:${line}` : path, text }));
    return [
      {
        kind: "constraint",
        origin: "generated",
        text: `${subjectOf(appliesTo)}: ${words}${how && !/[.!]$/.test(words) ? "." : ""}${how}`,
        appliesTo,
        source: path,
        quotes: [...quotes, ...(generator ? [generator.quote] : [])],
        score:
          (generator || /`/.test(words) ? 0.88 : 0.72) - (group.some((one) => isOwnWork(sources, one.path)) ? 0 : 0.2),
      },
    ];
  });
}

function fromAttributes(
  sources: Sources,
  path: string,
  noticed: ReadonlySet<string>,
): (Lesson & { files: string[] })[] {
  return sources
    .textOf(path)
    .split("\n")
    .flatMap((text, at) => {
      const pattern = /^([^\s#]\S*)\s(?:.*\s)?linguist-generated(?:=true)?(?:\s|$)/.exec(text)?.[1];
      if (!pattern) return [];
      const glob = normalisePath(`${parentOf(path)}/${pattern.includes("/") ? "" : "**/"}${pattern}`);
      const files = [...sources.paths].filter((file) => covers(glob, file) && !isLockfile(file) && !noticed.has(file));
      const [first] = files;
      if (first === undefined) return [];
      const scope = files.length === 1 && !pattern.includes("*") ? first : glob;
      const generator = generatorOf(sources, first, []);
      return {
        kind: "constraint" as const,
        origin: "generated" as const,
        text: `${codeSpan(scope)} is marked as generated.${generator ? ` Made by ${codeSpan(generator.command)}.` : ""}`,
        appliesTo: [scope],
        source: path,
        quotes: [{ source: `${path}:${at + 1}`, text: text.trim() }, ...(generator ? [generator.quote] : [])],
        score: generator ? 0.82 : 0.6,
        files,
      };
    });
}

/** By their headers, and by `linguist-generated` in `.gitattributes`. Everyone knows it of lockfiles. */
export function findGenerated(sources: Sources): { lessons: Lesson[]; files: Set<string> } {
  const paths = [...sources.paths];
  const notices = paths
    .filter((path) => hasComments(path) && !isLockfile(path))
    .flatMap((path) => noticeIn(sources, path) ?? []);
  const noticed = new Set(notices.map(({ path }) => path));
  const marked = paths
    .filter((path) => nameOf(path) === ".gitattributes")
    .flatMap((path) => fromAttributes(sources, path, noticed));
  const kept = notices.filter(({ path }) => !isVendored(path) && !isFixture(path));
  const files = new Set(noticed);
  const lessons = marked.map(({ files: covered, ...lesson }) => {
    for (const file of covered) files.add(file);
    return lesson;
  });
  return { lessons: [...fromNotices(sources, kept, noticed), ...lessons], files };
}
