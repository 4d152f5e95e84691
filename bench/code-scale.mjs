// Shows how the index grows, on generated projects of 2,500 to 10,000 files. Needs GNU time.
//   node bench/code-scale.mjs [FILES...]
import fs from "node:fs";
import path from "node:path";
import { measure, scratchFolder } from "./code-tools.mjs";
import { CLI, timeOnce } from "./ratio.mjs";

const PER_FOLDER = 50;
const folderOf = (number) => `area${Math.floor(number / PER_FOLDER)}`;

/** About 150 lines, with imports of earlier files: direct, by alias and through barrels. */
function source(number) {
  const used = [...new Set([number - 1, number >> 1, number >> 3])].filter((other) => other >= 0 && other < number);
  const from = (other, at) =>
    [`../${folderOf(other)}/file${other}`, `@/${folderOf(other)}/file${other}`, `../${folderOf(other)}`][at];
  const method = (at) =>
    `  step${at}(input: number): number {\n    const next = input * ${at};\n    return next > 9 ? run${number}(next) : next;\n  }\n`;
  return [
    ...used.map((other, at) => `import { run${other} } from "${from(other, at)}";`),
    `export function run${number}(input: number): number {\n  return ${["input", ...used.map((other) => `run${other}(input)`)].join(" + ")};\n}`,
    `export class Service${number} {\n${Array.from({ length: 28 }, (_, at) => method(at)).join("\n")}}\n`,
  ].join("\n");
}

function generate(count) {
  const root = scratchFolder();
  fs.writeFileSync(
    path.join(root, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { paths: { "@/*": ["./*"] } } }),
  );
  for (let number = 0; number < count; number++) {
    const folder = path.join(root, folderOf(number));
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `file${number}.ts`), source(number));
    fs.appendFileSync(path.join(folder, "index.ts"), `export * from "./file${number}";\n`);
  }
  fs.writeFileSync(path.join(root, "all.test.ts"), `import "./${folderOf(count - 1)}";\n`);
  timeOnce({ command: ["git", "init", "-q"], cwd: root });
  return root;
}

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2500, 5000, 10_000];
console.table(
  counts.flatMap((files) => {
    const cwd = generate(files);
    const row = (step, ...args) => {
      const { ms, cpu, mb } = measure({ cwd }, [process.execPath, CLI, "code", ...args]);
      return { files, step, ms: Math.round(ms), cpu: Math.round(cpu), mb: Math.round(mb) };
    };
    const rows = [
      row("cold index", "status"),
      row("warm find", "find", "run100"),
      row("affected", "affected", "area0/file0.ts"),
      row("first callers", "callers", "run100"),
    ];
    fs.appendFileSync(path.join(cwd, "area0/file0.ts"), "export const added = 1;\n");
    return [...rows, row("edit, then find", "find", "added")];
  }),
);
