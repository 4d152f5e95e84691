// Drift by syntax in Python, Go, Rust and Java. Fails if a formatter or a comment moves a fingerprint, or if
// `verify --drift` misses a seeded break. The formatter is a shell command that rewrites the files given to it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Language, Parser } from "web-tree-sitter";
import { markReviewed, readMemory } from "../dist/lib/index.js";
import { Clone, shuffled } from "./drift-support.mjs";
import { CLI } from "./ratio.mjs";

const [source, extension, formatter] = process.argv.slice(2);
const GRAMMAR = { py: "python", go: "go", rs: "rust", java: "java" }[extension];
if (!GRAMMAR) throw new Error("Usage: node bench/language-drift.mjs REPOSITORY py|go|rs|java [FORMATTER]");
const SEEDS_OF_EACH_KIND = Number(process.env.SEEDS ?? 10);
const own = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

// The library does not export fingerprints, so their module is bundled where it finds the grammars.
const bundle = own(`dist/lib/fingerprints-${extension}.mjs`);
await build({
  entryPoints: [own("src/languages/versions.ts")],
  outfile: bundle,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const { fingerprintsOf } = await import(bundle).finally(() => fs.rmSync(bundle));
await Parser.init();
const parser = new Parser().setLanguage(await Language.load(own(`dist/grammars/tree-sitter-${GRAMMAR}.wasm`)));

function withTree(text, look) {
  const tree = parser.parse(text);
  const result = look(tree.rootNode);
  tree.delete();
  return result;
}

/** Changes each line that opens with code, and so is not inside a string or a comment. */
function eachLine(text, change) {
  return withTree(text, (root) => {
    const spans = root.descendantsOfType(
      ["string", "string_literal", "raw_string_literal", "comment", "block_comment"].filter((type) =>
        parser.language.idForNodeType(type, true),
      ),
    );
    const inside = new Set();
    for (const { startPosition, endPosition } of spans)
      for (let row = startPosition.row + 1; row <= endPosition.row; row++) inside.add(row);
    return text
      .split("\n")
      .map((line, row, lines) =>
        inside.has(row) || !line.trim() || lines[row - 1]?.endsWith("\\") ? line : change(line),
      )
      .join("\n");
  });
}

async function printsOf(file, text) {
  const outline = await fingerprintsOf(file, text);
  const symbols = outline.symbols().map(({ symbol, print }) => [symbol, print]);
  return new Map([...symbols, ["(file)", outline.surface().print]]);
}

async function harmless(clone, files) {
  const texts = new Map(files.map((file) => [file, clone.read(file)]));
  const before = new Map();
  for (const [file, text] of texts) before.set(file, await printsOf(file, text));
  const comment = extension === "py" ? "# Noted." : "// Noted.";
  const changes = {
    formatter() {
      // gofmt has no settings, so it is given something to do: one blank line before each line, and no indentation.
      if (extension === "go")
        for (const file of files) clone.edit(file, (text) => eachLine(text, (line) => `\n${line.trimStart()}`));
      spawnSync("sh", ["-c", `${formatter} "$@"`, "sh", ...files], { cwd: clone.root, stdio: "ignore" });
    },
    comments: () =>
      files.forEach((file) => clone.edit(file, (text) => eachLine(text, (line) => `${comment}\n${line}`))),
  };
  const results = { declarations: [...before.values()].reduce((sum, { size }) => sum + size - 1, 0) };
  for (const [name, change] of Object.entries(changes)) {
    change();
    const rewritten = files.filter((file) => clone.read(file) !== texts.get(file));
    if (rewritten.length === 0) throw new Error(`The change "${name}" rewrote no file.`);
    const alarms = [];
    for (const file of rewritten) {
      const after = await printsOf(file, clone.read(file));
      for (const [symbol, print] of before.get(file)) if (after.get(symbol) !== print) alarms.push(`${file} ${symbol}`);
    }
    results[name] = { files: rewritten.length, alarms };
    if (alarms.length > 0) process.exitCode = 1;
    clone.git("reset", "-q", "--hard");
  }
  return results;
}

/** Each captures the name, and ends where a digit can be added to the value. */
const CONSTANT = {
  py: /^(_?[A-Z][A-Z_]+)(?:: .+?)? = (?:\d|"(?!"))/gm,
  go: /^(?:const |(?<=^const \(\n)\t)(\w+)(?: \w+)? += [\d"]/gm,
  rs: /\bconst ([A-Z_]+): .+? = [\d"]/g,
  java: /\bstatic final \w+ ([A-Z_]+) = [\d"]/g,
}[extension];

const isLocal = (node) => !!node && (node.type === "block" || isLocal(node.parent));

/** The functions of a file, with the span of each part that a break changes. */
function functionsIn(text) {
  const span = (node) => node && [node.startIndex, node.endIndex];
  const constants = [...text.matchAll(CONSTANT)].map((found) => [found[1], found.index + found[0].length]);
  return withTree(text, (root) =>
    root
      .descendantsOfType(["function_definition", "function_declaration", "method_declaration", "function_item"])
      .filter((node) => node.childForFieldName("body")?.namedChildCount > 0)
      .map((node) => {
        const [name, body] = [node.childForFieldName("name"), node.childForFieldName("body")];
        const marks = [node.previousNamedSibling, node.firstNamedChild.firstNamedChild];
        const read = body.descendantsOfType("identifier").map((one) => one.text);
        const [, valueAt] =
          constants.find(([word, at]) => read.includes(word) && !isLocal(root.descendantForIndex(at))) ?? [];
        return {
          constant: valueAt && [valueAt, valueAt],
          name: name.text,
          nameAt: span(name),
          whole: span(node.parent.type === "decorated_definition" ? node.parent : node),
          start: body.startIndex + Number(extension !== "py"),
          mark: span(
            marks.find(
              (mark) =>
                /^(decorator|attribute_item|(marker_)?annotation)$/.test(mark?.type) && !mark.text.startsWith("#[doc"),
            ),
          ),
          indent: " ".repeat(body.startPosition.column),
        };
      }),
  );
}

/** By name: the grade that it must get, and the span with what replaces it. */
const BREAKS = {
  renamed: ["broken", ({ name, nameAt }) => [nameAt, `${name}Next`]],
  deleted: ["broken", ({ whole }) => [whole, extension === "py" ? "pass" : ""]],
  "body changed": [
    "changed",
    ({ start, indent }) => [[start, start], extension === "py" ? `seeded()\n${indent}` : "seeded();"],
  ],
  "decorator removed": ["changed", ({ mark }) => [mark, ""]],
  "constant changed": ["changed", ({ constant }) => [constant, "1"]],
};

/** One fact in each of some files, on a function whose name is declared once. All are broken together. */
async function seeded(clone, files) {
  clone.cmap("adopt");
  clone.cmap("inbox", "accept", "--all", "--reviewer", "Bench");
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  const { modules } = await readMemory(clone.project);
  const docs = new Map(
    modules.flatMap(({ id, docPath }) => Object.keys(clone.record(id).files).map((file) => [file, docPath])),
  );
  const all = files.flatMap((file) =>
    functionsIn(clone.read(file)).map((one) => ({ ...one, file, doc: docs.get(file) })),
  );
  const counts = new Map();
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
  const candidates = shuffled(all.filter(({ name, doc }) => doc && counts.get(name) === 1));
  const facts = [];
  for (const [change, [grade, edit]] of Object.entries(BREAKS).reverse()) {
    const free = candidates.filter((one) => edit(one)[0] && !facts.some(({ file }) => file === one.file));
    const chosen = [...new Map(free.map((one) => [one.file, one])).values()].slice(0, SEEDS_OF_EACH_KIND);
    facts.push(
      ...chosen.map((one) => ({
        ...one,
        change,
        grade,
        edit: edit(one),
        text: `- Callers rely on how \`${one.name}()\` behaves.`,
      })),
    );
  }
  for (const { doc, text } of facts)
    clone.edit(doc, (old) => old.replace("## Constraints\n", () => `## Constraints\n\n${text}\n`));
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  clone.commit();
  for (const {
    file,
    edit: [[start, end], text],
  } of facts)
    clone.edit(file, (old) => old.slice(0, start) + text + old.slice(end));
  const { stdout } = spawnSync(process.execPath, [CLI, "verify", "--drift", "--json"], {
    cwd: clone.root,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const { issues: findings } = JSON.parse(stdout);
  const misses = facts.flatMap(({ doc, text, grade, change, file, name }) => {
    const line = clone.read(doc).split("\n").indexOf(text) + 1;
    const grades = findings.filter((one) => one.path === doc && one.line === line).map((one) => one.grade);
    return grades.includes(grade) ? [] : `${change}: ${file} ${name} (${grades.join() || "nothing"})`;
  });
  if (misses.length > 0) process.exitCode = 1;
  const kinds = Object.keys(BREAKS).map((kind) => [kind, facts.filter(({ change }) => change === kind).length]);
  return { seeded: Object.fromEntries(kinds), caught: facts.length - misses.length, misses };
}

const clone = new Clone(path.resolve(source));
try {
  const files = clone.git("ls-files", `*.${extension}`).split("\n");
  const results = { repository: path.basename(source), ...(formatter && (await harmless(clone, files))) };
  console.log(JSON.stringify({ ...results, ...(SEEDS_OF_EACH_KIND > 0 && (await seeded(clone, files))) }, null, 2));
} finally {
  clone.discard();
}
