// Whether the right fact reaches a prompt and a file, and whether the prompt hook knows a task from talk.
//
//   node bench/facts.mjs [--only recall|scale|gate] [--held-out] [--released CLI] SUITE...
//
// make-suite.mjs builds a SUITE. Each is copied and adopted. `--held-out` scores the prompts that are kept from tuning.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { cmap, wipe } from "./adopt-support.mjs";
import { factsFromCommits, factsIn, writeFacts } from "./facts-support.mjs";
import { CLI, ratiosToNode } from "./ratio.mjs";
import { loadSources, readOffTopic, readTasks } from "./routing-support.mjs";

const options = { only: { type: "string" }, released: { type: "string" }, "held-out": { type: "boolean" } };
const { values: flags, positionals: suites } = parseArgs({ options, allowPositionals: true });
if (suites.length === 0) throw new Error("usage: node bench/facts.mjs [OPTIONS] SUITE...");
process.env.CMAP_NO_BACKGROUND = "1";
const source = await loadSources(["hosts/hooks/simulate", "graph/ownership", "context/read", "evidence/locate"]);
const INGEST = ["hooks", "ingest", "--host", "claude", "--mode", "assist"];
const SAMPLED_FILES = 100;

const percent = (results) => (100 * results.filter(Boolean).length) / results.length;
let sessions = 0;
/** Each event is the first of a new session, so that nothing counts as told. */
const payload = (cwd, fields) => JSON.stringify({ session_id: `bench-${sessions++}`, cwd, ...fields });

/** This checkout's answers, in one process. */
async function answers(root, events) {
  await source.openLocator({ root });
  const texts = [];
  for (const event of events) {
    const call = { host: "claude", mode: "assist", session: `bench-${sessions++}`, ...event };
    const { reply, failures } = await source.simulateHook({ root, cwd: root }, call);
    if (failures.length > 0) throw new Error(failures[0].message);
    texts.push(reply.context ?? "");
  }
  return texts;
}

function briefs(repo, prompts) {
  return answers(
    repo,
    prompts.map((prompt) => ({ event: "UserPromptSubmit", prompt })),
  );
}

function releasedBriefs(cwd, prompts) {
  return prompts.map((prompt) => {
    const input = payload(cwd, { hook_event_name: "UserPromptSubmit", prompt });
    const reply = execFileSync(process.execPath, [path.resolve(flags.released), ...INGEST], { cwd, input }).toString();
    return reply && JSON.parse(reply).hookSpecificOutput.additionalContext;
  });
}

const BUILDS = [["", briefs, true], ...(flags.released ? [[", released", releasedBriefs, false]] : [])];

async function recall({ suite, repo, ownerOf }) {
  const facts = factsFromCommits(repo, 1000);
  const isOn = (task) => (fact) => fact.files.some((file) => task.expected_files.includes(file));
  const tasks = readTasks(suite).filter((task) => facts.some(isOn(task)));
  const row = { "tasks with a fact on a changed file, count": tasks.length };
  const prompts = tasks.map(({ task }) => task);
  for (const [build, ask, scoped] of BUILDS) {
    const restore = writeFacts(repo, facts, ownerOf, { scoped });
    const shown = (await ask(repo, prompts)).map((text) => factsIn(text, facts));
    row[`brief holds one${build}`] = percent(tasks.map((task, at) => shown[at].some(isOn(task))));
    row[`facts in a brief, count${build}`] = shown.flat().length / tasks.length;
    row[`of those, on a changed file${build}`] = percent(tasks.flatMap((task, at) => shown[at].map(isOn(task))));
    if (scoped) row["talk answered among 1,000 facts"] = percent(await ask(repo, talk()));
    restore();
  }
  return row;
}

async function scale({ repo, ownerOf }) {
  const facts = factsFromCommits(repo, 10_000);
  const small = `${repo}-small`;
  cpSync(repo, small, { recursive: true, verbatimSymlinks: true });
  writeFacts(small, facts.slice(0, 100), ownerOf);
  const restore = writeFacts(repo, facts, ownerOf);
  const ownOf = (file, among = facts) => among.filter(({ files }) => files.includes(file));
  const all = [...new Set(facts.flatMap(({ files }) => files))];
  const files = all.filter((_, at) => at % Math.ceil(all.length / SAMPLED_FILES) === 0);
  const reads = files.map((file) => ({ event: "PreToolUse", tool: "Read", file }));
  const ownFirst = (await answers(repo, reads)).map((text, at) => {
    const first = factsIn(text, facts).slice(0, ownOf(files[at]).length);
    return first.length > 0 && ownOf(files[at], first).length === first.length;
  });
  // The hardest case: of the files that have a fact at both sizes, the one with the most.
  const [busiest] = facts
    .slice(0, 100)
    .flatMap((fact) => fact.files)
    .sort((a, b) => ownOf(b).length - ownOf(a).length);
  const read = (cwd) => ({
    command: [process.execPath, CLI, ...INGEST],
    cwd,
    get input() {
      const tool_input = { file_path: path.join(cwd, busiest) };
      return payload(cwd, { hook_event_name: "PreToolUse", tool_name: "Read", tool_input });
    },
  });
  const { few, many } = ratiosToNode({ few: read(small), many: read(repo) }, 41);
  restore();
  return { "own facts first at 10,000": percent(ownFirst), "time at 10,000 / at 100": many.ratio / few.ratio };
}

function talk() {
  if (flags["held-out"]) return readOffTopic("prompts/talk-held-out.txt");
  return [...readOffTopic(), ...readOffTopic("prompts/talk-tuning.txt")];
}

async function gate({ suite, repo }) {
  const written = readTasks(fileURLToPath(new URL("./prompts/", import.meta.url)));
  const sets = {
    "real tasks": readTasks(suite).map(({ task }) => task),
    "long and Chinese tasks": written.flatMap((one) => (one.suite === path.basename(suite) ? one.task : [])),
    talk: talk(),
  };
  const row = {};
  for (const [name, prompts] of Object.entries(sets))
    for (const [build, ask] of BUILDS) row[`${name} answered${build}`] = percent(await ask(repo, prompts));
  return row;
}

const table = {};
for (const suite of suites) {
  const scratch = mkdtempSync(path.join(tmpdir(), "cmap-facts-"));
  try {
    const repo = path.join(scratch, "repo");
    cpSync(path.join(suite, "repo"), repo, { recursive: true, verbatimSymlinks: true });
    wipe(repo);
    cmap(repo, "adopt");
    cmap(repo, "inbox", "accept", "--all", "--reviewer", "bench");
    const { ownerOf } = source.buildOwnership((await source.readContext(repo)).modules);
    for (const measure of [gate, recall, scale].filter(({ name }) => name === (flags.only ?? name)))
      for (const [name, value] of Object.entries(await measure({ suite, repo, ownerOf })))
        (table[name] ??= {})[path.basename(suite)] = value;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
for (const row of Object.values(table)) {
  const values = Object.values(row).filter(Number.isFinite);
  row.mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  for (const name of Object.keys(row)) row[name] = Number(row[name].toPrecision(3));
}
console.table(table);
