// Fits the weights of `code locate`, prints them for src/evidence/locate/weights.ts, and scores bug reports with weights
// that were fitted without their repository.
//
//   node bench/routing-fit.mjs FOLDER...
//
// A FOLDER is a suite of make-suite.mjs, which fits `task`, or an exam of issue-indexes.mjs, which fits `report` and,
// where its rows have `changed_lines` by file, `declaration`. Fit on other suites than those you score on.
// Indexes are kept between runs: after a change to what they hold, delete each suite's repo/.context/cache.
import fs from "node:fs";
import path from "node:path";
import { KEPT_BUILD, loadSources, readTasks } from "./routing-support.mjs";
import { fitWeights } from "./softmax.mjs";

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error("usage: routing-fit.mjs FOLDER...");
const parts = "declarations evidence file-index file-load past-index past-load score signals term-index weights";
const cmap = await loadSources(
  ["languages/roles", ...parts.split(" ").map((name) => `evidence/locate/${name}`)],
  KEPT_BUILD,
);
const weights = { ...cmap.WEIGHTS };
const SHRINKAGE = { task: 1, report: 2, declaration: 1 };
/** Of each task, the files that today's weights put first are kept, and its answers. */
const FILES_KEPT = 100;
/** A repository with more reports than this counts less for each. */
const USUAL_REPORTS = 40;
const SURE = 0.8;

function narrowed(evidence, files) {
  const pick = (column) => Float64Array.from(files, (file) => column[file]);
  const pickAll = (signals) =>
    signals && Object.fromEntries(Object.entries(signals).map(([name, column]) => [name, pick(column)]));
  const { task, report, asReport, kinds, matched, named, titleTerms } = evidence;
  return {
    ...{
      task: pickAll(task),
      report: pickAll(report),
      asReport,
      kinds: pick(kinds),
      matched: pick(matched),
      titleTerms,
    },
    named: named.map((group) => group.map((file) => files.indexOf(file))),
  };
}

/** The innermost declaration around each changed line, as `file:line`. */
function changedDeclarations({ index, fileAt }, changed = {}) {
  return Object.entries(changed).flatMap(([name, lines]) => {
    const sections = fileAt.has(name) ? cmap.sectionsOf(index, fileAt.get(name)) : [];
    const around = lines.flatMap((at) => sections.findLast(({ line, endLine }) => line <= at && at <= endLine) ?? []);
    return around.map(({ line, kind }) => ({ file: fileAt.get(name), line, kind }));
  });
}

function caseOf(ground, row, exam) {
  const evidence = cmap.gatherEvidence(ground, row.task);
  const expected = row.expected_files.map((name) => ground.fileAt.get(name));
  const best = cmap.scoreFiles(evidence, FILES_KEPT);
  const files = [...new Set([...best.map(({ file }) => file), ...evidence.named.flat(), ...expected])].filter(
    (file) => file >= 0,
  );
  return {
    ...{ exam, repo: row.repo, files, expected, signals: narrowed(evidence, files) },
    hasLines: !!row.changed_lines,
    changed: changedDeclarations(ground, row.changed_lines),
    candidates: row.changed_lines ? cmap.candidatesOf(evidence, best) : [],
  };
}

async function casesOf(folder) {
  const repo = path.resolve(folder, "repo");
  if (fs.existsSync(repo)) {
    const ground = cmap.groundOf(await cmap.loadFileIndex(repo), await cmap.loadPastIndex(repo));
    return readTasks(folder).map((row) => caseOf(ground, row));
  }
  return readTasks(folder).map((row) => {
    const root = path.resolve(folder, row.id);
    const ground = cmap.groundOf(cmap.readFileIndex(root, cmap.USUAL_ROLES), cmap.readTermIndex(root, cmap.PAST_CACHE));
    return caseOf(ground, row, path.basename(folder));
  });
}

function fileExample(table, { signals, files, expected }) {
  const part = table === "report" ? signals.asReport : 1 - signals.asReport;
  const offsets = cmap.weighedOdds(signals, { ...weights, [table]: {} });
  const names = part > 0 ? Object.keys(weights[table]) : undefined;
  const kept = names ? [...files.keys()] : [];
  return {
    rows: kept.map((at) => names.map((name) => part * signals[table][name][at])),
    offsets,
    right: kept.map((at) => Number(expected.includes(files[at]))),
  };
}

const isAmong = (changed, { file, line }) => changed.some((each) => each.file === file && each.line === line);

function declarationExample({ candidates, changed }) {
  return {
    rows: candidates.map(({ signals }) => Object.keys(weights.declaration).map((name) => signals[name])),
    offsets: candidates.map(() => 0),
    right: candidates.map((candidate) => Number(isAmong(changed, candidate))),
  };
}

/** Fits the table to the cases, and gives a function that fits it again without one repository. */
function fit(table, cases) {
  const examples = cases.map((each) => ({
    ...(table === "declaration" ? declarationExample(each) : fileExample(table, each)),
    repo: each.repo,
    worth: each.exam
      ? Math.min(1, Math.sqrt(USUAL_REPORTS / cases.filter(({ repo }) => repo === each.repo).length))
      : 1,
  }));
  const fitTo = (some, near) => fitWeights(Object.keys(weights[table]), some, SHRINKAGE[table], near);
  if (cases.length > 0) weights[table] = fitTo(examples);
  return (left) =>
    fitTo(
      examples.filter(({ repo }) => repo !== left),
      weights[table],
    );
}

function answerTo({ signals, files, expected, candidates, changed, hasLines }, heldOut) {
  const found = cmap
    .scoreFiles(signals, files.length, heldOut)
    .map(({ file, score }) => ({ file: files[file], score }));
  const places = expected.map((file) => found.findIndex((each) => each.file === file) + 1 || Infinity);
  const scoreOf = (file) => found.find((each) => each.file === file)?.score ?? 0;
  const rescored = candidates.map((each) => ({
    ...each,
    signals: { ...each.signals, file: cmap.fileSignal(scoreOf(each.file)) },
  }));
  const firstTen = cmap.rankDeclarations(rescored, heldOut.declaration).slice(0, 10);
  const functions = changed.filter(({ kind }) => kind === "function");
  return {
    places,
    score: found[0]?.score ?? 0,
    hasFunction: hasLines ? firstTen.some((each) => isAmong(functions, each)) : undefined,
  };
}

function summary(answers) {
  const percent = (some, test) => Number(((100 * some.filter(test).length) / some.length).toFixed(1));
  const isRight = ({ places }) => places.includes(1);
  const sure = answers.filter(({ score }) => score >= SURE);
  return {
    reports: answers.length,
    "all in 1": percent(answers, ({ places }) => Math.max(...places) <= 1),
    "all in 5": percent(answers, ({ places }) => Math.max(...places) <= 5),
    "first right": percent(answers, isRight),
    "first's mean score": Math.round((100 * answers.reduce((sum, { score }) => sum + score, 0)) / answers.length),
    "given 80%": sure.length,
    "of those, right": percent(sure, isRight),
    "function in 10": percent(
      answers.filter(({ hasFunction }) => hasFunction !== undefined),
      ({ hasFunction }) => hasFunction,
    ),
  };
}

const cases = [];
for (const folder of folders) cases.push(...(await casesOf(folder)));
const reports = cases.filter(({ exam }) => exam);
fit(
  "task",
  cases.filter(({ exam }) => !exam),
);
const [reportWithout, declarationWithout] = [fit("report", reports), fit("declaration", reports)];
console.log(JSON.stringify(weights, undefined, 2));

const answers = {};
for (const repo of new Set(reports.map((each) => each.repo))) {
  const heldOut = { ...weights, report: reportWithout(repo), declaration: declarationWithout(repo) };
  const own = reports.filter((each) => each.repo === repo);
  answers[repo] = own.map((each) => ({ exam: each.exam, ...answerTo(each, heldOut) }));
}
const all = Object.values(answers).flat();
for (const { exam } of all) answers[exam] ??= all.filter((each) => each.exam === exam);
console.table(Object.fromEntries(Object.entries(answers).map(([name, some]) => [name, summary(some)])));
