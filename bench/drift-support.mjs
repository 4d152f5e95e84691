// A scratch clone of a repository, adopted, with generated facts that name its real symbols, files and scripts.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import ts from "typescript";
import { acceptCandidates, listCandidates, markReviewed, readMemory } from "../dist/lib/index.js";
import { CLI } from "./ratio.mjs";

const IDENTITY = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];

/** The same choices on every run. */
export function shuffled(items, seed = 1) {
  const next = () => (seed = (seed * 48271) % 2147483647);
  return items
    .map((item) => [next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export class Clone {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmap-drift-")));
  project = { root: this.root, cwd: this.root };

  constructor(source, { sparse = true } = {}) {
    this.git("clone", "-q", "--no-checkout", source, ".");
    if (!sparse) {
      this.git("read-tree", "HEAD");
      // This goes on past a large file that a mirror lacks.
      spawnSync("git", ["checkout-index", "-a", "-u"], { cwd: this.root });
      return;
    }
    // A mirror may lack its largest files, and no fact is about a font.
    this.git("sparse-checkout", "set", "--no-cone", "/*", "!*.ttf", "!*.woff2");
    this.git("checkout", "-q");
  }

  git(...args) {
    return execFileSync("git", [...IDENTITY, ...args], {
      cwd: this.root,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }).trim();
  }

  cmap(...args) {
    return execFileSync(process.execPath, [CLI, ...args], { cwd: this.root, encoding: "utf8", stdio: "pipe" });
  }

  read(file) {
    return fs.readFileSync(path.join(this.root, file), "utf8");
  }

  write(file, text) {
    fs.mkdirSync(path.dirname(path.join(this.root, file)), { recursive: true });
    fs.writeFileSync(path.join(this.root, file), text);
  }

  edit(file, change) {
    this.write(file, change(this.read(file)));
  }

  commit() {
    this.git("add", "-A");
    const tree = this.git("write-tree", "--missing-ok");
    this.git("update-ref", "HEAD", this.git("commit-tree", tree, "-p", "HEAD", "-m", "Bench"));
  }

  /** A module's review record. */
  record(id) {
    return JSON.parse(this.read(`.context/reviews/${id}.json`));
  }

  discard() {
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}

export const isScript = (file) => /(?<!\.d)\.[jt]sx?$/.test(file);
export const isSource = (file) => isScript(file) && !/test|spec|mock|fixture/i.test(file);

export function parse(file, text) {
  return ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
}

/** Functions, classes, constants and methods, each with the nodes that declare it. Found without cmap. */
export function symbolsIn(file, text) {
  const found = new Map();
  const add = (name, node) => found.set(name, [...(found.get(name) ?? []), node]);
  for (const node of parse(file, text).statements) {
    const [variable, another] = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
    const name =
      ts.isFunctionDeclaration(node) ||
      ts.isClassDeclaration(node) ||
      ts.isTypeAliasDeclaration(node) ||
      ts.isInterfaceDeclaration(node)
        ? node.name
        : !another && variable?.name;
    if (!name || !ts.isIdentifier(name) || /\brequire\(/.test(variable?.getText() ?? "")) continue;
    add(name.text, node);
    const methods = ts.isClassDeclaration(node) ? node.members.filter(ts.isMethodDeclaration) : [];
    for (const method of methods) if (ts.isIdentifier(method.name)) add(`${name.text}.${method.name.text}`, method);
  }
  return found;
}

function chooseFacts(clone, { id }, perModule) {
  const files = shuffled(Object.keys(clone.record(id).files).filter(isSource));
  const all = files.flatMap((file) => [...symbolsIn(file, clone.read(file)).keys()].map((name) => ({ file, name })));
  // A fact's author would not use a name that means two things in the module.
  const symbols = all.filter(({ name }) => all.filter((other) => other.name === name).length === 1);
  return [
    ...shuffled(symbols)
      .slice(0, perModule)
      .map((one) => ({ kind: "symbol", ...one, text: `Callers rely on how \`${one.name}\` behaves.` })),
    ...files.slice(0, 1).map((file) => ({ kind: "file", file, text: `Keep \`${file}\` free of side effects.` })),
    ...files
      .slice(1, 2)
      .map((file) => ({ kind: "link", file, text: `Read [the source](../../${encodeURI(file)}) first.` })),
  ];
}

/** Adopts the clone, accepts every fact that `adopt` drafts, and marks all reviewed. Gives the facts. */
export async function adoptWithDrafts(clone) {
  clone.cmap("adopt");
  clone.cmap("inbox", "accept", "--all", "--reviewer", "Bench");
  const ids = (await listCandidates(clone.project)).candidates.map(({ id }) => id);
  if (ids.length > 0) await acceptCandidates(clone.project, { ids, reviewer: "Bench" });
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  return factsOf(await readMemory(clone.project));
}

function factsOf({ modules, constraints, traps, decisions }) {
  return [...modules.flatMap((one) => [...one.constraints, ...one.traps]), ...constraints, ...traps, ...decisions];
}

/** Adopts the clone, adds facts to every module, and marks all reviewed. Gives the facts. */
export async function adoptWithFacts(clone, perModule = 5) {
  clone.cmap("adopt");
  clone.cmap("inbox", "accept", "--all", "--reviewer", "Bench");
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  const { modules } = await readMemory(clone.project);
  const scripts = shuffled(Object.keys(JSON.parse(clone.read("package.json")).scripts));
  const facts = modules.flatMap((module, at) => {
    const { id, docPath } = module;
    const own = chooseFacts(clone, module, perModule);
    if (scripts[at])
      own.push({ kind: "script", name: scripts[at], text: `Run \`npm run ${scripts[at]}\` after a change.` });
    const items = own.map(({ text }) => `- ${text}\n`).join("");
    clone.edit(docPath, (doc) => doc.replace("## Constraints\n", () => `## Constraints\n\n${items}`));
    return own.map((fact) => ({ ...fact, module: id, docPath }));
  });
  // One true rule for each module: it may not import some module that nothing it imports leads to.
  const reach = (id, seen = new Set()) => {
    if (!seen.has(id)) Object.keys(clone.record(id).imports).forEach((next) => reach(next, seen.add(id)));
    return seen.add(id);
  };
  const sourceOf = (id) => Object.keys(clone.record(id).files).find(isSource);
  for (const [at, { id, docPath }] of modules.entries()) {
    const target = shuffled(modules, at + 1).find((other) => !reach(id).has(other.id) && sourceOf(other.id))?.id;
    if (!target || !sourceOf(id)) continue;
    const rule = `relations:\n  must_not_depend_on: [${target}]\n`;
    clone.edit(docPath, (doc) =>
      doc.includes("\nrelations:\n") ? doc.replace("relations:\n", rule) : doc.replace("\n---\n", `\n${rule}---\n`),
    );
    facts.push({
      kind: "rule",
      module: id,
      docPath,
      file: sourceOf(id),
      imported: sourceOf(target),
      text: "must_not_depend_on",
    });
  }
  clone.cmap("graph", "build");
  await markReviewed(clone.project, { all: true, reviewer: "Bench" });
  return facts;
}

/** Runs `measure` on a clone of each repository on the command line, and prints the results as JSON. */
export async function forEachRepository(usage, measure, options) {
  const sources = process.argv.slice(2);
  if (sources.length === 0) throw new Error(`Usage: ${usage}`);
  for (const source of sources) {
    const clone = new Clone(path.resolve(source), options);
    try {
      console.log(JSON.stringify({ repository: path.basename(source), ...(await measure(clone)) }, null, 2));
    } finally {
      clone.discard();
    }
  }
}
