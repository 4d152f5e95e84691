// A warm file hook in a project with links, as a ratio to the same hook with none.
//
//   node bench/links.mjs [LINKS] [RUNS]     20 links by default; each has 15 modules, 85 facts and 5 decisions
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CLI, ratiosToNode } from "./ratio.mjs";

const [links, runs] = [Number(process.argv[2] ?? 20), Number(process.argv[3] ?? 31)];
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmap-bench-")));
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function writeMemory(name, policy = "") {
  const facts = (count, about) => times(count, (at) => `- Rule ${at} of ${name} keeps ${about} in order.\n`).join("");
  const scoped = times(5, (at) => `- Files of kind ${at} follow ${name}.\n  - Applies to: \`**/m${at}/*.ts\`\n`);
  const files = [
    [".context/policy.yml", `version: 2\n${policy}`],
    [".context/BRIEF.md", `# ${name}\n\n## Constraints\n\n${facts(5, "the project")}${scoped.join("")}`],
    ...times(5, (at) => [
      `.context/decisions/2026-01-0${at + 1}-d.md`,
      `---\nstatus: accepted\n---\n# Choice ${at} of ${name}\n`,
    ]),
    ...times(15, (at) => [`src/m${at}/index.ts`, `export const value${at} = ${at};\n`]),
    ...times(15, (at) => [
      `.context/modules/m${at}.md`,
      `---\nmodule: m${at}\npaths: [src/m${at}]\n---\n# Module: m${at}\n\n## Constraints\n\n${facts(5, `m${at}`)}`,
    ]),
  ];
  const root = path.join(scratch, name);
  for (const [file, text] of files) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  execFileSync("git", ["init", "-q"], { cwd: root });
  return root;
}

let sessions = 0;
/** Each run is a new session, and so has everything to say. */
const hookIn = (cwd) => ({
  command: [process.execPath, CLI, "hooks", "ingest", "--host", "claude", "--mode", "assist"],
  cwd,
  env: { ...process.env, CMAP_NO_BACKGROUND: "1" },
  get input() {
    const tool = { tool_name: "Read", tool_input: { file_path: path.join(cwd, "src/m1/index.ts") } };
    return JSON.stringify({ session_id: `bench-${sessions++}`, cwd, hook_event_name: "PreToolUse", ...tool });
  },
});

const names = times(links, (at) => path.basename(writeMemory(`link${at}`)));
const none = hookIn(writeMemory("alone"));
const linked = hookIn(writeMemory("linked", `links:\n${names.map((name) => `  ${name}: ../${name}\n`).join("")}`));
const { command, ...options } = linked;
const told = String(execFileSync(command[0], command.slice(1), options));
const untold = names.find((name) => !told.includes(`follow ${name}.`));
if (untold) throw new Error(`The hook gave no fact of ${untold}: ${told}`);

const table = ratiosToNode({ none, linked }, runs);
fs.rmSync(scratch, { recursive: true });
console.table(table);
console.log(`With ${links} links: ${(table.linked.ratio / table.none.ratio).toFixed(2)} times as long as with none.`);
