// Times the code index beside its peers, interleaved, each in its own copy of the repository. Needs GNU time.
//   node bench/code-speed.mjs REPO --symbol NAME --file ITS_FILE [--runs 3] [--agentmap CMD] [--codegraph CMD]
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { copyOf, measure, PEER_OPTIONS, toolsFrom } from "./code-tools.mjs";
import { median } from "./ratio.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...PEER_OPTIONS,
    symbol: { type: "string" },
    file: { type: "string" },
    runs: { type: "string", default: "3" },
  },
});
if (positionals.length !== 1 || !values.symbol || !values.file) throw new Error("Give REPO, --symbol and --file.");

const subject = { name: values.symbol, path: values.file };
const tools = Object.entries(toolsFrom(values)).map(([name, tool]) => ({ name, ...tool, cwd: copyOf(positionals[0]) }));

const STEPS = {
  "cold index": (tool) => {
    fs.rmSync(path.join(tool.cwd, tool.cache), { recursive: true, force: true });
    return measure(tool, tool.index);
  },
  "warm find": (tool) => measure(tool, tool.find(subject)),
  "first callers": (tool) => measure(tool, tool.callers(subject)),
  "repeated callers": (tool) => measure(tool, tool.callers(subject)),
  "edit, then find": (tool) => {
    const file = path.join(tool.cwd, values.file);
    const before = fs.readFileSync(file);
    const name = `added${Date.now()}`;
    fs.appendFileSync(file, `\nexport function ${name}() {}\n`);
    const measured = measure(tool, tool.refresh, tool.find({ name }));
    fs.writeFileSync(file, before);
    return measured;
  },
};

const samples = [];
for (let run = 0; run < Number(values.runs); run++) {
  for (const [step, take] of Object.entries(STEPS)) {
    for (let repeat = step === "warm find" ? 5 : 1; repeat > 0; repeat--) {
      for (const tool of tools) samples.push({ step, tool: tool.name, ...take(tool) });
    }
  }
}
const typical = (step, tool, key) =>
  median(samples.filter((each) => each.step === step && each.tool === tool).map((each) => each[key]));
console.table(
  Object.keys(STEPS).flatMap((step) =>
    tools.map(({ name }) => ({
      step,
      tool: name,
      ...Object.fromEntries(["ms", "cpu", "mb"].map((key) => [key, Math.round(typical(step, name, key))])),
      "cmap's time ÷ this": Number((typical(step, "cmap", "ms") / typical(step, name, "ms")).toFixed(2)),
    })),
  ),
);
