// Times a warm `code locate` against `node -e 0`.
//
//   node bench/locate-speed.mjs REPOSITORY REPORT_FILE
import { readFileSync } from "node:fs";
import { CLI, ratiosToNode } from "./ratio.mjs";

const [cwd, file] = process.argv.slice(2);
if (!file) throw new Error("usage: locate-speed.mjs REPOSITORY REPORT_FILE");
const report = readFileSync(file, "utf8");
const asked = (input) => ({ command: [process.execPath, CLI, "code", "locate", "-"], cwd, input });
console.table(ratiosToNode({ "the report": asked(report), "its title": asked(report.split("\n")[0]) }, 11));
