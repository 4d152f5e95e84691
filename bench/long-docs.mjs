// How reading one doc grows from a quarter of the limit on markup to all of it. Fails where the growth is not linear.
//
//   node bench/long-docs.mjs
import { loadSources } from "./routing-support.mjs";

const { parseFile, LIMITS, MARKDOWN_MARKS } = await loadSources([
  "context/parse/file",
  "context/syntax/marks",
  "platform/limits",
]);
/** Linear growth is 4 times, and quadratic 16. */
const MOST_GROWTH = 8;
const BLOCKS = {
  "facts with sub-items": "- Never print here.\n  - Applies to: `src/a.ts`\n  - Symbols: `render`\n  - When: always\n",
  quotes: "> Quoted.\n\n",
  "underlined headings": "Title\n===\n",
  tables: "| a | b |\n| - | - |\n| 1 | 2 |\n\n",
};

function cpuSeconds(block, count) {
  const start = process.cpuUsage();
  const { problem } = parseFile(".context/modules/long.md", () => `## Traps\n\n${block.repeat(count)}`);
  if (problem) throw new Error(problem.message);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

for (const [name, block] of Object.entries(BLOCKS)) {
  const most = Math.floor(LIMITS.fileMarks / block.match(MARKDOWN_MARKS).length) - 1;
  cpuSeconds(block, 200);
  const [quarter, whole] = [most >> 2, most].map((count) => cpuSeconds(block, count));
  console.log(`${most} ${name}: ${whole.toFixed(1)} s of CPU, ${(whole / quarter).toFixed(1)} times a quarter of them`);
  if (whole / quarter > MOST_GROWTH) process.exitCode = 1;
}
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
