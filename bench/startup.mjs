// Warm `route` and `brief` as a ratio to `node -e 0`.
//
//   node bench/startup.mjs PROJECT...     each a folder with .context/, such as an exam's repo/
import { CLI, ratiosToNode } from "./ratio.mjs";

const TASK = "fix the error when parsing a config file with an empty path";
const projects = process.argv.slice(2);
if (projects.length === 0) throw new Error("usage: node bench/startup.mjs PROJECT...");

for (const cwd of projects) {
  const cmap = (...args) => ({ command: [process.execPath, CLI, ...args, TASK], cwd });
  console.log(cwd);
  console.table(
    ratiosToNode({ route: cmap("route"), "brief --no-evidence": cmap("brief", "--no-evidence"), brief: cmap("brief") }),
  );
}
