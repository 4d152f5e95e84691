// Generates the memory of a busy team's year, and times `search` on it with and without its caches.
//
//   node bench/archive.mjs [FOLDER]     keeps the project in FOLDER, and uses the one that is there
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CLI, median } from "./ratio.mjs";
import { generateProject } from "./scale-project.mjs";

const [ACCEPTS, LOG_ENTRIES, DECISIONS, CHECKPOINTS] = [5000, 5000, 250, 250];
const CPU =
  'data:text/javascript,process.on("exit",()=>console.error("cpu="+(process.cpuUsage().user+process.cpuUsage().system)))';
const SAMPLE = "Sample words";

const sentence = (n) =>
  `Keep \`step${n % 50}x${n % 20}\` ahead of ${Array.from({ length: 16 }, (_, at) => `word${(n * 31 + at * 977) % 9000}`).join(" ")}`;

/** cmap writes one record of each kind, and the rest are copies in other words. */
function addYear(root) {
  const cmap = (...args) => execFileSync(process.execPath, [CLI, ...args, "--json"], { cwd: root, stdio: "pipe" });
  const accepted = (kind) => {
    const { filed } = JSON.parse(cmap("remember", SAMPLE, "--kind", kind, "--module", "m1", "--evidence", "src/m1"));
    return JSON.parse(cmap("inbox", "accept", filed[0].id, "--reviewer", "bench")).changed;
  };
  const multiply = (files, folder, count) => {
    const file = path.join(
      root,
      files.find((name) => name.startsWith(`.context/${folder}/`)),
    );
    const text = fs.readFileSync(file, "utf8");
    for (let n = 0; n < count; n++)
      fs.writeFileSync(file.replace(/\.\w+$/, `-${n}$&`), text.replaceAll(SAMPLE, sentence(n)));
  };
  const trap = accepted("trap");
  const decision = accepted("decision");
  const checkpoint = JSON.parse(cmap("checkpoint", "write", "--task", SAMPLE, "--next", SAMPLE, "--name", "work"));
  multiply(trap, "audit", ACCEPTS);
  multiply(trap, "inbox/archive", ACCEPTS);
  multiply(decision, "decisions", DECISIONS);
  multiply(checkpoint.changed, "checkpoints", CHECKPOINTS);
  const entries = Array.from(
    { length: LOG_ENTRIES },
    (_, n) => `- ${new Date(n * 6e6).toISOString()} ${sentence(n)}\n`,
  );
  fs.appendFileSync(path.join(root, ".context/logs/current.md"), entries.join(""));
}

const root = process.argv[2] ?? path.join(fs.mkdtempSync(path.join(tmpdir(), "cmap-archive-")), "year");
if (!fs.existsSync(root)) addYear(generateProject(root, 1));

/** Wall and CPU time in ms. CPU time counts every thread, and moves less with the machine's load. */
function measure(args, dropped) {
  if (dropped) fs.rmSync(path.join(root, ".context", dropped), { recursive: true, force: true });
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", CPU, ...args], { cwd: root, maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
  return { wall: performance.now() - start, cpu: Number(/cpu=(\d+)/.exec(stderr)[1]) / 1000 };
}

const SEARCH = [CLI, "search", "word77"];
const CASES = {
  "node -e 0": [["-e", "0"]],
  "search, no cache at all": [SEARCH, "cache"],
  "search, no index": [SEARCH, "cache/search"],
  search: [SEARCH],
};
const rounds = Array.from({ length: 3 }, () => Object.values(CASES).map((each) => measure(...each)));
const middle = (at, key) => Math.round(median(rounds.map((round) => round[at][key])));
console.table(
  Object.keys(CASES).map((name, at) => ({ name, "wall ms": middle(at, "wall"), "CPU ms": middle(at, "cpu") })),
);
if (!process.argv[2]) fs.rmSync(path.dirname(root), { recursive: true });
