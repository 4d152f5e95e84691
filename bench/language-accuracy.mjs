// Declarations, importers, call sites and speed in Python, Go, Rust or Java, against a language server that shares nothing with cmap.
//
//   node bench/language-accuracy.mjs REPO --extension .py --server "pyright-langserver --stdio" [--codegraph COMMAND]
//
// For each sampled function or method, the server is asked where every `name(` of the repository is defined. A place
// that it cannot resolve counts neither way, nor does a call that cmap finds under another name or through an override.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { parse } from "shell-quote";
import { callersOf, findSymbols, openProject, relatesTo } from "../dist/lib/index.js";
import { copyOf, measure, output, PEER_OPTIONS, toolsFrom } from "./code-tools.mjs";
import { startServer } from "./language-server.mjs";
import { median } from "./ratio.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const options = {
  ...PEER_OPTIONS,
  extension: { type: "string" },
  server: { type: "string" },
  settings: text("{}"),
  sample: text("40"),
  seed: text("1"),
  wait: text("0"),
  misses: { type: "boolean" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!positionals[0] || !values.extension || !values.server) throw new Error("usage: see the head of this file");

/** A name that is called more often than this is asked about at an even sample of its places. */
const MOST_PLACES = 60;
const IMPORTS = {
  ".py": /^ *(from [\w.]+ )?import (\([^)]*\)|.*)/gm,
  ".go": /^(import |\t)(\w+ )?"[^"\s]+"$/gm,
  ".rs": /^(pub )?use [^;]+;/gm,
  ".java": /^import .*;/gm,
};
const LAST_NAMES = {
  ".py": /(?<=(import \(?|,)\s*([\w.]+\.)?)\b\w+(?![\w.])/g,
  ".go": /(?<=")\w/g,
  ".rs": /\b\w+(?=\s*[,;}]| as )/g,
  ".java": /\b\w+(?=;)/g,
};
const root = copyOf(path.resolve(positionals[0]));
const project = openProject(root);
const tools = toolsFrom(values);
const files = output(root, ["git", "ls-files", "-z", `*${values.extension}`])
  .split("\0")
  .filter(Boolean);
const linesOf = new Map(files.map((file) => [file, fs.readFileSync(path.join(root, file), "utf8").split("\n")]));

function costsOf([tool, { cache, index, refresh, find }], symbol) {
  const where = { cwd: root };
  const middle = (run) => Math.round(median([1, 2, 3].map(() => run().ms)));
  fs.rmSync(path.join(root, cache), { recursive: true, force: true });
  const { ms, mb } = measure(where, index);
  const warm = middle(() => measure(where, find(symbol)));
  const edited = middle(
    () => (fs.appendFileSync(path.join(root, symbol.path), "\n"), measure(where, refresh, find(symbol))),
  );
  return { tool, "cold index ms": Math.round(ms), MB: Math.round(mb), "warm find ms": warm, "edit, find ms": edited };
}

function evenly(items, count, start = 0) {
  const step = Math.max(1, items.length / count);
  return Array.from(
    { length: Math.min(count, items.length) },
    (_, at) => items[Math.floor(at * step + start) % items.length],
  );
}

function placesOf(name) {
  const pattern = new RegExp(`\\b${name}(?=(::<.*?>)?\\()`, "g");
  const all = [...linesOf].flatMap(([file, lines]) =>
    lines.flatMap((line, at) =>
      line.includes(name) && !/^\s*(\/\/|\/?\*|#(?!\[))/.test(line)
        ? [...line.matchAll(pattern)].map(({ index }) => ({ file, line: at + 1, index }))
        : [],
    ),
  );
  return all.filter(
    ({ file, line, index }) => !/\b(def|fn|func( \(.*\))?) $/.test(linesOf.get(file)[line - 1].slice(0, index)),
  );
}

const { matches: everything } = await findSymbols(project, "a|e|i|o|u", { limit: 0 });
const { matches } = await findSymbols(project, "a|e|i|o|u", { kind: "function,method", limit: 0 });
const product = matches.filter(
  ({ path: file, name, container = "" }) =>
    linesOf.has(file) && !/test|example|bench/i.test(`${file} ${container}`) && /^(?!__)\w+$/.test(name),
);
const sample = evenly(
  product.toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line),
  Number(values.sample),
  Number(values.seed),
);
const costs = Object.entries(tools).map((entry) => costsOf(entry, sample[0]));
const server = await startServer(parse(values.server), root, JSON.parse(values.settings));
await new Promise((resolve) => setTimeout(resolve, 1000 * Number(values.wait)));

const counts = Object.fromEntries(
  [...Object.keys(tools), "cmap, with unconfirmed"].map((tool) => [tool, { right: 0, wrong: 0, missed: 0 }]),
);
const defined = new Map();
let [resolved, asked] = [0, 0];
for (const symbol of sample) {
  const home = `${symbol.path}:${symbol.line}`;
  const truth = new Map();
  const places = placesOf(symbol.name);
  for (const { file, line, index } of evenly(places, MOST_PLACES)) {
    const [place, definitions] = [`${file}:${line}`, await server.definitionsAt(file, line, index)];
    asked++;
    if (definitions.length === 0 || definitions.includes(place)) continue;
    resolved++;
    if (definitions.length === 1 && linesOf.has(definitions[0].replace(/:\d+$/, "")))
      defined.set(definitions[0], symbol.name);
    truth.set(place, truth.get(place) || definitions.includes(home));
  }
  // Answers go by line, so a line that has the name twice is left out unless it holds the call.
  for (const [place, isCall] of truth)
    if (!isCall && places.filter(({ file, line }) => `${file}:${line}` === place).length > 1) truth.delete(place);
  const { callers, unconfirmed } = await callersOf(project, symbol.name, { in: home, limit: 0 });
  const lines = (sites) => sites.map((site) => `${site.path}:${site.line}`);
  const direct = lines(callers.filter(({ via }) => !via));
  const answers = { cmap: direct, "cmap, with unconfirmed": [...direct, ...lines(unconfirmed)] };
  if (tools.codegraph) {
    const printed = output(root, [...tools.codegraph.callers(symbol), ...tools.codegraph.json]);
    answers.codegraph = printed.startsWith("{")
      ? tools.codegraph.read.callers({ definitions: [], ...JSON.parse(printed) })
      : [];
  }
  for (const [tool, answer] of Object.entries(answers)) {
    for (const [place, isCall] of truth) {
      const verdict = answer.includes(place) ? (isCall ? "right" : "wrong") : isCall && "missed";
      if (verdict) counts[tool][verdict]++;
      if (values.misses && tool === "cmap" && verdict && verdict !== "right")
        console.error(verdict, symbol.name, place);
    }
  }
}

/** For each file, the files that the names in its import statements are defined in. */
async function importsByServer(file) {
  const source = linesOf.get(file).join("\n");
  const statements = [...source.matchAll(IMPORTS[values.extension])];
  const homes = new Set();
  for (const { 0: statement, index: start } of statements) {
    for (const { index } of statement.matchAll(LAST_NAMES[values.extension])) {
      const before = source.slice(0, start + index).split("\n");
      for (const home of await server.definitionsAt(file, before.length, before.at(-1).length))
        homes.add(home.replace(/:\d+$/, ""));
    }
  }
  return [...homes].filter((home) => home !== file && linesOf.has(home));
}

/** Whether the server leads from a name in `file` to `home`, as for a class of the same package or a module on a path. */
async function leadsTo(file, home) {
  const { name, dir } = path.parse(home);
  const declared = everything.filter((symbol) => symbol.path === home);
  const names = new Set([name, path.basename(dir), ...declared.map((symbol) => symbol.name)]);
  const places = linesOf
    .get(file)
    .flatMap((line, at) =>
      [...line.matchAll(/\w+/g)].flatMap((word) => (names.has(word[0]) ? [[at + 1, word.index]] : [])),
    );
  for (const [line, index] of places.slice(0, MOST_PLACES))
    if ((await server.definitionsAt(file, line, index)).some((found) => found.startsWith(`${home}:`))) return true;
  return false;
}

const imports = { right: 0, missed: 0, given: 0, unfounded: 0 };
for (const file of evenly(files, Number(values.sample), Number(values.seed))) {
  const truth = await importsByServer(file);
  // Where the server resolves none of a file's imports, it cannot judge cmap's.
  for (const home of truth.length > 0 ? (await relatesTo(project, file, { limit: 0 })).imports : []) {
    imports.given++;
    if (truth.includes(home) || (await leadsTo(file, home))) continue;
    imports.unfounded++;
    if (values.misses) console.error("unfounded import", file, "of", home);
  }
  for (const home of truth) {
    const { dependents, typeOnlyDependents, throughBarrels } = await relatesTo(project, home, { limit: 0 });
    const isFound = [...dependents, ...typeOnlyDependents, ...throughBarrels].includes(file);
    imports[isFound ? "right" : "missed"]++;
    if (values.misses && !isFound) console.error("missed importer", file, "of", home);
  }
}

// The declarations are those that the server gave for a call, so cmap's own list plays no part.
let [first, declarations] = [0, 0];
for (const [home, name] of defined) {
  const [, homeFile, homeLine] = /(.*):(\d+)$/.exec(home);
  // A function's own variable, as in `pop = stack.pop`, declares nothing.
  if (new RegExp(`^\\s+(let )?${name} :?= `).test(linesOf.get(homeFile)[homeLine - 1])) continue;
  const { matches: found } = await findSymbols(project, name, { exact: true, limit: 0 });
  const isHome = ({ path: file, line }) => `${file}:${line}` === home;
  const holder = found.find(isHome)?.container;
  const rivals = holder
    ? (await findSymbols(project, `${holder}.${name}`, { exact: true, limit: 0 })).matches
    : found.filter(({ container }) => !container);
  if (rivals.length > 1 && rivals.some(isHome)) continue;
  declarations++;
  const [best] = (await findSymbols(project, holder ? `${holder}.${name}` : name)).matches;
  if (best && isHome(best)) first++;
  else if (values.misses) console.error("not first", name, home);
}
server.stop();

const percent = (part, rest) => Number(((100 * part) / (part + rest)).toFixed(1));
console.log(`${sample.length} functions and methods; the server resolved ${resolved} of ${asked} places.`);
console.table(
  Object.entries(counts).map(([tool, { right, wrong, missed }]) => ({
    tool,
    calls: right + missed,
    recall: percent(right, missed),
    precision: percent(right, wrong),
  })),
);
console.log(
  `Declaration first: ${first} of ${declarations}. Importers found: ${imports.right} of ${imports.right + imports.missed}.`,
);
console.log(`Imports given that the server confirms: ${imports.given - imports.unfounded} of ${imports.given}.`);
console.table(costs);
