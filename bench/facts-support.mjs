// Facts made from a repository's own commits, and the hooks' answers about them.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const MOST_FILES = 8;
const MOST_OF_A_COMMIT = 3;
const [FEWEST_WORDS, LONGEST] = [5, 240];
const CODE = /\.[cm]?[jt]sx?$/;

/** What is left of a text however it is escaped. */
export const gistOf = (text) => text.toLowerCase().replace(/[^a-z\d]/g, "");

function sentencesOf(message) {
  return message
    .split(/\n\s*\n|\n\s*[-*] /)
    .flatMap((paragraph) => paragraph.replace(/\s+/g, " ").split(/(?<=[.!?]) (?=[A-Z])/))
    .map((text) => text.replace(/^[-* ]*(\w+(\([^)]*\))?!?: )?|\s*\((\w+ )?#\d+\)/g, "").trim())
    .filter((text) => /^[A-Za-z]/.test(text) && !/@\w+\.|<|```|https?:/.test(text))
    .filter((text) => text.split(" ").length >= FEWEST_WORDS && text.length <= LONGEST);
}

/** `{ text, files }` from the newest commits that changed a few files, some of them code. Files that have gone are left out. */
export function factsFromCommits(repo, count) {
  const git = (...args) => execFileSync("git", args, { cwd: repo, maxBuffer: 1 << 28, encoding: "utf8" });
  const present = new Set(git("ls-files").split("\n"));
  const log = git("log", "-4000", "--no-merges", "--no-renames", "--name-only", "--format=%x00%B%x01");
  const facts = new Map();
  for (const [message, names = ""] of log.split("\0").map((entry) => entry.split("\x01"))) {
    const changed = names.split("\n").filter(Boolean);
    const files = changed.filter((file) => present.has(file) && /^[\w./-]+$/.test(file));
    if (changed.length > MOST_FILES || !files.some((file) => CODE.test(file))) continue;
    for (const text of sentencesOf(message).slice(0, MOST_OF_A_COMMIT))
      if (!facts.has(gistOf(text))) facts.set(gistOf(text), { text, files });
  }
  const real = [...facts.values()];
  // No history has 10,000 such sentences, so past its end they come round again, numbered.
  return Array.from({ length: count }, (_, at) => {
    const [{ text, files }, round] = [real[at % real.length], Math.floor(at / real.length)];
    return { text: round > 0 ? `Round ${round}: ${text}` : text, files };
  });
}

/**
 * Writes facts into the docs, and gives a function that takes them out again. A scope that no one module holds goes in
 * BRIEF.md. For a build that knows no scopes, a fact is a plain item under the first module that owns one of its files.
 */
export function writeFacts(repo, facts, ownerOf, { scoped = true } = {}) {
  const items = new Map();
  for (const { text, files } of facts) {
    const owners = [...new Set(files.map((file) => ownerOf(file)))];
    const home = scoped ? owners.length === 1 && owners[0] : owners.find(Boolean);
    const doc = path.join(repo, ".context", home ? `modules/${home}.md` : "BRIEF.md");
    const scope = scoped ? `  - Applies to: ${files.map((file) => `\`${file}\``).join(", ")}\n` : "";
    items.set(doc, `${items.get(doc) ?? ""}- ${text}\n${scope}`);
  }
  const before = [...items.keys()].map((doc) => [doc, readFileSync(doc, "utf8")]);
  for (const [doc, text] of before)
    writeFileSync(
      doc,
      text.replace("## Constraints\n", (heading) => `${heading}\n${items.get(doc)}`),
    );
  return () => before.forEach(([doc, text]) => writeFileSync(doc, text));
}

/** The facts in a hook's answer, in its order. */
export function factsIn(answer, facts) {
  const byGist = new Map(facts.map((fact) => [(fact.gist ??= gistOf(fact.text)), fact]));
  return (answer.match(/^- [^`].*/gm) ?? []).flatMap((line) => {
    // Remarks follow a fact's words, so it is the longest one that the line starts with.
    for (let gist = gistOf(line); gist; gist = gist.slice(0, -1)) if (byGist.has(gist)) return [byGist.get(gist)];
    return [];
  });
}
