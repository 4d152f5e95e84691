// Types each task of an exam into the review page, and compares what it shows with `cmap route`.
//
//   node bench/playground.mjs SUITE...
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { launchBrowser } from "./browser.mjs";
import { routeAsShown, shownRoute } from "./playground-answer.mjs";
import { readTasks } from "./routing-support.mjs";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

async function disagreements(browser, suite, cwd) {
  const cmap = (...args) => execFileSync(process.execPath, [CLI, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
  cpSync(path.join(suite, "repo"), cwd, { recursive: true, verbatimSymlinks: true });
  cmap("init", "--auto");
  cmap("propose", "aliases", "keywords", "relations");
  cmap("inbox", "accept", "--all", "--reviewer", "bench");
  const page = await browser.newPage();
  await page.goto(cmap("view", "open").trim());
  const tasks = readTasks(suite).map(({ task }) => task);
  const differing = [];
  let routed = 0;
  for (const task of tasks) {
    const cli = routeAsShown(JSON.parse(cmap("route", "--json", "--", task)));
    const shown = await shownRoute(page, task);
    if (cli.modules.length > 0) routed++;
    if (!isDeepStrictEqual(shown, cli)) differing.push({ task, cli, shown });
  }
  await page.close();
  console.log(
    `${path.basename(suite)}: ${tasks.length - differing.length} of ${tasks.length} agree (${routed} match a module)`,
  );
  return differing;
}

const suites = process.argv.slice(2).map((suite) => path.resolve(suite));
if (suites.length === 0) {
  console.error("usage: node bench/playground.mjs SUITE...");
  process.exit(2);
}
const browser = await launchBrowser();
const scratch = mkdtempSync(path.join(tmpdir(), "cmap-playground-"));
try {
  for (const [at, suite] of suites.entries()) {
    for (const difference of await disagreements(browser, suite, path.join(scratch, String(at)))) {
      console.log(JSON.stringify(difference));
      process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
