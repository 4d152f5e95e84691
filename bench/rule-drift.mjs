// `drift --rules` on real repositories: each finding with its line, to be read; then how many seeded renames it catches.
import { checkRuleFiles } from "../dist/lib/index.js";
import { forEachRepository, shuffled } from "./drift-support.mjs";

const EACH = Number(process.env.SEEDS ?? 5);
const NOT_PROSE = [":!*.md", ":!*.mdc", ":!*.mdx", ":!*.txt", ":!*rules"];
const CODE = ["ts", "tsx", "js", "py", "go", "rs", "java", "kt", "rb", "php"].map((extension) => `*.${extension}`);

function grep(clone, ...args) {
  try {
    return clone.git("grep", "-I", ...args).split("\n");
  } catch {
    // git's way to say that nothing matched.
    return [];
  }
}

/** What the rule files name in backticks or links, and the project has. Found without cmap. */
function seedsIn(clone, ruleFiles) {
  const text = ruleFiles.map((file) => clone.read(file).replace(/^\s*```(?!bash|sh\b)\w+[^]*?```/gm, "")).join("\n");
  const all = (pattern) => shuffled([...new Set([...text.matchAll(pattern)].map(([, word]) => word))]);
  const tracked = new Set(clone.git("ls-files").split("\n"));
  const isMovable = (file) =>
    tracked.has(file) && !ruleFiles.includes(file) && !/package\.json|(AGENTS|CLAUDE)\.md/.test(file);
  const declarations = grep(
    clone,
    "-ohP",
    "\\b(function|class|interface|def|func|fn|struct|enum|trait) \\K\\w+",
    "--",
    ...CODE,
  );
  const declared = new Set(declarations);
  const { scripts = {} } = tracked.has("package.json") ? JSON.parse(clone.read("package.json")) : {};
  const kinds = {
    file: all(/`([\w./-]+\/[\w.-]+)`/g).filter(isMovable),
    link: all(/\]\((?:mdc:|\.\/)?([\w./-]+)\)/g).filter(isMovable),
    symbol: all(/`(\w*(?:[a-z][A-Z]|[a-z]_[a-z])\w*)(?:\(\))?`/g).filter((word) => declared.has(word)),
    script: all(/\b(?:npm|pnpm|yarn|bun) run ([\w:-]+)/g).filter((word) => word in scripts),
  };
  kinds.link = kinds.link.filter((word) => !kinds.file.includes(word));
  return Object.entries(kinds).flatMap(([kind, words]) => words.slice(0, EACH).map((word) => ({ kind, word })));
}

/** Renames the thing as a developer would, everywhere but in prose. Gives its new name. */
function rename(clone, { kind, word }) {
  if (kind === "script") {
    const scripts = /"scripts"[^]*/;
    clone.edit("package.json", (text) => text.replace(scripts, (rest) => rest.replace(`"${word}":`, `"new-${word}":`)));
    return `new-${word}`;
  }
  const now = kind === "symbol" ? `${word}Next` : word.replace(/[^/]+$/, "new_$&");
  const whole = new RegExp(`(?<!\\w)${word.replaceAll(".", "\\.")}\\b`, "g");
  for (const file of grep(clone, "-lwF", "-e", word, "--", ...NOT_PROSE))
    clone.edit(file, (text) => text.replace(whole, now));
  if (kind !== "symbol") clone.git("mv", word, now);
  // Where a class has a file of its own, the file is renamed with it.
  const namesakes = kind === "symbol" ? clone.git("ls-files", `*/${word}.*`).split("\n").filter(Boolean) : [];
  for (const file of namesakes) clone.git("mv", file, file.replace(whole, now));
  return now;
}

async function measure(clone) {
  const commit = clone.git("rev-parse", "--short", "HEAD");
  for (const file of clone.git("ls-files", "--deleted").split("\n").filter(Boolean)) {
    clone.write(file, "");
  }
  const { files, checked, issues } = await checkRuleFiles(clone.project);
  const findings = issues.map(({ path: file, line, message, fix }) => ({
    finding: `${file}:${line}: ${message} ${fix}`,
    line: clone.read(file).split("\n")[line - 1].trim(),
  }));
  const seeds = seedsIn(clone, files).map((seed) => ({ ...seed, now: rename(clone, seed) }));
  clone.commit();
  const head = clone.git("rev-parse", "HEAD");
  const after =
    seeds.length > 0 ? (await checkRuleFiles(clone.project)).issues.filter((one) => one.commit === head) : [];
  const seeded = seeds.map(({ kind, word, now }) => {
    const about = after.filter(
      (one) => one.word === word || (one.code !== "symbol-gone" && [word, now].includes(one.source.path)),
    );
    const named = about.flatMap((one) => one.now ?? []);
    const successor = named.length === 0 ? "none" : named.every((one) => one.endsWith(now)) ? "right" : "wrong";
    return `${kind} ${word}: ${about.length > 0 ? `caught, successor ${successor}` : "missed"}`;
  });
  return { commit, ruleFiles: files.length, checked, findings, seeded };
}

await forEachRepository("node bench/rule-drift.mjs REPOSITORY...", measure, { sparse: false });
