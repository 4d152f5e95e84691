// Seeds each kind of breakage, and each kind of harmless change, and fails if drift misses one or rings for the other.
import fs from "node:fs";
import path from "node:path";
import prettier from "prettier";
import ts from "typescript";
import { draftFixes, driftReport, readMemory } from "../dist/lib/index.js";
import { adoptWithFacts, Clone, forEachRepository, isScript, parse, shuffled, symbolsIn } from "./drift-support.mjs";

const SEEDS_OF_EACH_KIND = Number(process.env.SEEDS ?? 10);

const nodesOf = (clone, { file, name }) => symbolsIn(file, clone.read(file)).get(name);

function rename(clone, fact) {
  const old = fact.name.split(".").at(-1);
  clone.edit(fact.file, (text) =>
    text.replace(new RegExp(`(?<![\\w$])${old.replaceAll("$", "\\$")}(?![\\w$])`, "g"), () => `${old}Next`),
  );
  return `${fact.name}Next`;
}

function move(clone, file, name = path.basename(file)) {
  const to = path.join(path.dirname(file), "moved", name);
  clone.write(
    to,
    clone.read(file).replace(/(from ["'])\.(\.?)\//g, (_, lead, up) => `${lead}../${up ? "../" : ""}`),
  );
  clone.git("rm", "-q", file);
  return to;
}

function editScripts(clone, change) {
  clone.edit("package.json", (text) => {
    const manifest = JSON.parse(text);
    change(manifest.scripts);
    return JSON.stringify(manifest, null, 2);
  });
}

/** By name: the kind of fact that it breaks, and the change. A move or rename gives what the fix must say. */
const BREAKS = {
  "symbol deleted": [
    "symbol",
    (clone, fact) => {
      for (const { pos, end } of nodesOf(clone, fact).reverse())
        clone.edit(fact.file, (text) => text.slice(0, pos) + text.slice(end));
    },
  ],
  "symbol renamed": ["symbol", rename],
  "symbol renamed and edited": [
    "symbol",
    (clone, fact) => {
      const node = nodesOf(clone, fact).at(-1);
      const block = (one) => (ts.isBlock(one) ? one : ts.forEachChild(one, block));
      const at = block(node)?.getStart();
      if (at) clone.edit(fact.file, (text) => `${text.slice(0, at + 1)} console.log(1);${text.slice(at + 1)}`);
      return rename(clone, fact);
    },
  ],
  "file deleted": ["file", (clone, { file }) => void clone.git("rm", "-q", file)],
  "file moved": ["file", (clone, { file }) => move(clone, file)],
  "file renamed": ["file", (clone, { file }) => move(clone, file, `other${path.extname(file)}`)],
  "link target moved": ["link", (clone, { file }) => `../../${move(clone, file)}`],
  "module path moved": [
    "path",
    (clone, { file }) => {
      const to = path.join(path.dirname(file), `moved-${path.basename(file)}`);
      fs.renameSync(path.join(clone.root, file), path.join(clone.root, to));
      return to;
    },
  ],
  "script deleted": ["script", (clone, { name }) => editScripts(clone, (scripts) => delete scripts[name])],
  "script renamed": [
    "script",
    (clone, { name }) => {
      editScripts(clone, (scripts) => Object.assign(scripts, { [`${name}:next`]: scripts[name], [name]: undefined }));
      return `run ${name}:next`;
    },
  ],
  "forbidden import": [
    "rule",
    (clone, { file, imported }) =>
      clone.edit(file, (text) => `${text}\nimport "./${path.relative(path.dirname(file), imported)}";\n`),
  ],
};

async function seedBreaks(clone, facts) {
  const start = clone.git("rev-parse", "HEAD");
  const results = {};
  const misses = [];
  for (const [seed, [name, [kind, change]]] of Object.entries(BREAKS).entries()) {
    const result = (results[name] = { seeded: 0, caught: 0 });
    for (const fact of shuffled(
      facts.filter((one) => one.kind === kind),
      seed + 1,
    ).slice(0, SEEDS_OF_EACH_KIND)) {
      const expected = change(clone, fact);
      // Half are committed, and half are still in the work tree.
      if (result.seeded++ % 2) clone.commit();
      const line =
        fact.line ??
        clone
          .read(fact.docPath)
          .split("\n")
          .findIndex((text) => text.includes(fact.text)) + 1;
      const { findings } = await driftReport(clone.project);
      if (findings.some((one) => one.grade === "broken" && one.path === fact.docPath && one.line === line))
        result.caught++;
      else misses.push({ change: name, ...fact });
      if (expected) {
        const fixes = (await draftFixes(clone.project)).filter(({ evidence }) =>
          evidence[0].startsWith(`${fact.docPath}:${line}:`),
        );
        const right = fixes.some(({ change: fix }) => (fix.to ?? fix.replacement) === expected);
        Object.assign(result, {
          proposed: (result.proposed ?? 0) + Number(fixes.length > 0),
          right: (result.right ?? 0) + Number(right),
        });
        if (!right) misses.push({ change: name, ...fact, expected, fix: fixes[0]?.change ?? null });
      }
      clone.git("reset", "-q", "--hard", start);
      clone.git("clean", "-qfd");
    }
  }
  return { results, misses };
}

/** Swaps neighbouring functions, and neighbouring methods, that have different names and no overloads. */
function reorder(file, text) {
  const { statements } = parse(file, text);
  const swaps = [statements, ...statements.filter(ts.isClassDeclaration).map(({ members }) => members)].flatMap(
    (list) => {
      const once = (node) => list.filter((other) => other.name?.getText() === node.name?.getText()).length === 1;
      const movable = list.filter(
        (node) => (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) && once(node),
      );
      return movable.map((node, at) => [node, movable[at ^ 1] ?? node]);
    },
  );
  swaps.sort(([a], [b]) => b.pos - a.pos);
  return swaps.reduce(
    (out, [node, other]) => out.slice(0, node.getStart()) + other.getText() + out.slice(node.end),
    text,
  );
}

function comment(file, text) {
  const starts = [];
  const visit = (node) => {
    if (ts.isReturnStatement(node) || ts.isClassElement(node) || node.parent?.kind === ts.SyntaxKind.SourceFile)
      starts.push(node.getStart());
    ts.forEachChild(node, visit);
  };
  visit(parse(file, text));
  return starts.sort((a, b) => b - a).reduce((out, at) => `${out.slice(0, at)}/* Noted. */ ${out.slice(at)}`, text);
}

const OTHER_STYLE = {
  printWidth: 50,
  useTabs: true,
  arrowParens: "avoid",
  trailingComma: "none",
  quoteProps: "consistent",
  bracketSameLine: true,
};

const HARMLESS = {
  prettier: (file, text) => {
    const flipped = {
      semi: !/;\n/.test(text),
      singleQuote: text.includes('from "'),
      jsxSingleQuote: text.includes('="'),
    };
    return prettier.format(text, { filepath: file, ...OTHER_STYLE, ...flipped }).catch(() => text);
  },
  crlf: (_, text) => text.replace(/\r?\n/g, "\r\n"),
  comments: comment,
  "reordered functions": reorder,
};

async function alarmsIn({ project }) {
  const { findings, modules } = await driftReport(project);
  return { alarms: findings.map(({ message }) => message), touched: modules.flatMap(({ touched }) => touched) };
}

async function seedHarmless(clone) {
  const fresh = new Clone(clone.root);
  const results = { "fresh clone": await alarmsIn(fresh).finally(() => fresh.discard()) };
  for (const [name, change] of Object.entries(HARMLESS)) {
    let files = 0;
    for (const file of clone.git("ls-files").split("\n").filter(isScript)) {
      const [before, after] = [clone.read(file), await change(file, clone.read(file))];
      if (before !== after && ++files) clone.write(file, after);
    }
    results[name] = { files, ...(await alarmsIn(clone)) };
    clone.git("reset", "-q", "--hard");
  }
  return results;
}

await forEachRepository("node bench/drift.mjs REPOSITORY...", async (clone) => {
  const facts = await adoptWithFacts(clone);
  clone.commit();
  for (const { paths, pathLines, docPath } of (await readMemory(clone.project)).modules) {
    if (!/[*?{]|^\.$/.test(paths[0])) facts.push({ kind: "path", file: paths[0], line: pathLines[0], docPath });
  }
  const { results: broken, misses } = await seedBreaks(clone, facts);
  const harmless = await seedHarmless(clone);
  const sum = (key, only = () => true) =>
    Object.values(broken)
      .filter(only)
      .reduce((all, one) => all + (one[key] ?? 0), 0);
  const totals = {
    seeded: sum("seeded"),
    caught: sum("caught"),
    movesAndRenames: sum("seeded", (one) => "right" in one),
    fixesProposed: sum("proposed"),
    fixesRight: sum("right"),
  };
  const falseAlarms = Object.values(harmless).flatMap(({ alarms }) => alarms).length;
  if (totals.caught < totals.seeded || totals.fixesRight < 0.9 * totals.movesAndRenames || falseAlarms > 0)
    process.exitCode = 1;
  return { facts: facts.length, ...totals, falseAlarms, broken, misses, harmless };
});
