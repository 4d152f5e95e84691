// Scores routing on past tasks in one process, with drafted aliases and keywords taken as accepted.
//
//   node bench/routing-exam.mjs SUITE...
//
// make-suite.mjs builds a SUITE. Only each repo's .context/cache/ is written.
import path from "node:path";
import { loadSources, readOffTopic, readTasks } from "./routing-support.mjs";

const suites = process.argv.slice(2);
if (suites.length === 0) throw new Error("usage: node bench/routing-exam.mjs SUITE...");
const locateParts = ["evidence", "file-load", "past-load", "score", "signals"].map((name) => `evidence/locate/${name}`);
const cmap = await loadSources(["context/read", "graph/rank", "evidence/keywords", ...locateParts]);
const offTopic = readOffTopic();

const percent = (items, test) => (100 * items.filter(test).length) / items.length;
const top = (answers, count) => percent(answers, ({ place }) => place >= 0 && place < count);

function withDrafts(project, context) {
  const keywords = cmap.draftKeywords(project, context.modules);
  const aliases = cmap.draftAliases(project, context.modules);
  const modules = context.modules.map((module) => ({
    ...module,
    ...keywords.find((draft) => draft.module === module.id),
    aliases: aliases.filter((draft) => draft.module === module.id).map((draft) => draft.alias),
  }));
  return { ...context, modules };
}

async function score(suite) {
  const root = path.resolve(suite, "repo");
  const tasks = readTasks(suite);
  const context = await cmap.readContext(root);
  const [bareIndex, draftedIndex] = [context, withDrafts({ root, cwd: root }, context)].map(cmap.buildRankIndex);
  const [bare, drafted] = [bareIndex, draftedIndex].map((index) =>
    tasks.map(({ task, expected_modules: expected }) => {
      const { matches, lowConfidence } = cmap.rankModules(index, task);
      return { lowConfidence, place: matches.findIndex(({ id }) => expected.includes(id)) };
    }),
  );
  const index = await cmap.loadFileIndex(root);
  const ground = cmap.groundOf(index, await cmap.loadPastIndex(root));
  const files = tasks.map(({ task, expected_files: expected }) => ({
    place: cmap
      .scoreFiles(cmap.gatherEvidence(ground, task), 5)
      .findIndex(({ file }) => expected.includes(index.header.paths[file])),
  }));
  const [confident, doubtful] = [false, true].map((low) => drafted.filter((answer) => answer.lowConfidence === low));
  return {
    "bare docs top-1": top(bare, 1),
    "bare docs top-3": top(bare, 3),
    "module top-1": top(drafted, 1),
    "module top-3": top(drafted, 3),
    "tasks with lowConfidence": percent(drafted, (answer) => answer.lowConfidence),
    "confident top-1": top(confident, 1),
    "confident top-3": top(confident, 3),
    "lowConfidence top-1": top(doubtful, 1),
    "lowConfidence top-3": top(doubtful, 3),
    "off-topic with lowConfidence": percent(offTopic, (task) => cmap.rankModules(draftedIndex, task).lowConfidence),
    "file top-1": top(files, 1),
    "file top-5": top(files, 5),
  };
}

const table = {};
for (const suite of suites) {
  for (const [name, value] of Object.entries(await score(suite))) (table[name] ??= {})[path.basename(suite)] = value;
}
for (const row of Object.values(table)) {
  const values = Object.values(row).filter(Number.isFinite);
  row.mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  for (const name of Object.keys(row)) row[name] = Number(row[name].toFixed(1));
}
console.table(table);
