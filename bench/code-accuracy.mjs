// Scores answers against TypeScript's language service, on a seeded sample, with the tokens that each answer costs.
//   node bench/code-accuracy.mjs REPO... [--sample 40] [--seed 1] [--agentmap CMD] [--codegraph CMD] [--misses]
// --entry PACKAGE=FILE tells the language service the source of a workspace package that has not been built.
import path from "node:path";
import { parseArgs } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { openOracle } from "./code-oracle.mjs";
import { copyOf, output, PEER_OPTIONS, toolsFrom } from "./code-tools.mjs";
import { median } from "./ratio.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...PEER_OPTIONS,
    sample: { type: "string", default: "40" },
    seed: { type: "string", default: "1" },
    entry: { type: "string", multiple: true, default: [] },
    misses: { type: "boolean" },
    "no-tokens": { type: "boolean" },
  },
});
if (positionals.length === 0) throw new Error("Name at least one repository.");

const isProduction = (file) =>
  !/(^|\/)(__\w+__|tests?|[\w-]+-tests|fixtures|playground)\/|\.(test|spec)[.-]/.test(file);

function sample(items) {
  let state = Number(values.seed);
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
  const shuffled = items.map((item) => [random(), item]).sort(([a], [b]) => a - b);
  return shuffled.slice(0, Number(values.sample)).map(([, item]) => item);
}

/** Each question has the tool's command to use, its subject, and the set of right answers. */
function questionsFor(root) {
  const entries = values.entry.map((entry) => entry.split("="));
  const { declarations, dependents, callSites } = openOracle(root, Object.fromEntries(entries));
  const homes = new Map();
  for (const { name, path: file } of declarations) homes.set(name, (homes.get(name) ?? new Set()).add(file));
  const own = declarations.filter((each) => isProduction(each.path));
  const calls = (role) =>
    sample(own.filter((each) => each.role === role)).map((subject) => {
      const sites = callSites(subject);
      return { command: "callers", subject, truth: sites.own, unfiltered: sites.all };
    });
  return {
    declarations: sample(own.filter(({ name }) => homes.get(name).size === 1)).map((subject) => ({
      command: "find",
      subject,
      truth: new Set([subject.path]),
    })),
    dependents: sample([...dependents].filter(([file, users]) => isProduction(file) && users.size > 0)).map(
      ([subject, truth]) => ({ command: "relates", subject, truth }),
    ),
    "function calls": calls("function"),
    "method calls": calls("method"),
  };
}

function ask(tool, cwd, { command, subject }) {
  const line = tool[command](subject);
  const text = values["no-tokens"] && !tool.readText?.[command] ? "" : output(cwd, line);
  let found;
  try {
    found = tool.readText?.[command]?.(text) ?? tool.read[command](JSON.parse(output(cwd, [...line, ...tool.json])));
  } catch {
    // An error in place of an answer finds nothing.
  }
  // The language service cannot see into Vue files.
  const answers = [found ?? []].flat().filter((answer) => !/\.vue(:\d+)?$/.test(answer));
  return { found: new Set(answers), tokens: countTokens(text, { disallowedSpecial: new Set() }) };
}

function score(results) {
  const sum = (count) => results.reduce((total, result) => total + count(result), 0);
  const percent = (part, whole) => (whole === 0 ? null : Math.round((1000 * part) / whole) / 10);
  const hits = (key) =>
    sum((result) => [...result.found].filter((answer) => (result[key] ?? result.truth).has(answer)).length);
  const expected = sum(({ truth }) => truth.size);
  return {
    questions: results.length,
    expected,
    recall: percent(hits("truth"), expected),
    precision: percent(
      hits("truth"),
      sum(({ found }) => found.size),
    ),
    unfilteredRecall: percent(
      hits("unfiltered"),
      sum(({ truth, unfiltered }) => (unfiltered ?? truth).size),
    ),
    unfilteredPrecision: percent(
      hits("unfiltered"),
      sum(({ found }) => found.size),
    ),
    tokens: median(results.map((result) => result.tokens)),
  };
}

function showMisses({ command, subject, truth, found }) {
  const [missed, extra] = [
    [...truth].filter((each) => !found.has(each)),
    [...found].filter((each) => !truth.has(each)),
  ];
  const asked = subject.name ? `${subject.name} ${subject.path}:${subject.line}` : subject;
  if (missed.length + extra.length > 0) console.error(`${command} ${asked}`, { missed, extra });
}

const results = [];
for (const repository of positionals) {
  const questions = questionsFor(copyOf(repository));
  for (const [name, tool] of Object.entries(toolsFrom(values, { withGrep: true }))) {
    const cwd = copyOf(repository);
    if (tool.index) output(cwd, tool.index);
    for (const [task, list] of Object.entries(questions)) {
      for (const question of list) {
        results.push({
          repository: path.basename(repository),
          tool: name,
          task,
          ...question,
          ...ask(tool, cwd, question),
        });
        if (values.misses && name === "cmap") showMisses(results.at(-1));
      }
    }
  }
}

const pooled = positionals.length > 1 ? results.map((result) => ({ ...result, repository: "all" })) : [];
const groups = new Map();
for (const result of [...results, ...pooled]) {
  const key = [result.repository, result.task, result.tool].join("\0");
  groups.set(key, [...(groups.get(key) ?? []), result]);
}
const rows = [...groups.values()].map((group) => {
  const [{ repository, task, tool }] = group;
  return { repository, task, tool, ...score(group) };
});
console.table(rows);
