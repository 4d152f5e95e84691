import { forbiddenItems, markedFacts } from "../../briefing/blocks.js";
import { FORBIDDEN_RELATION, type ModuleDoc } from "../../context/model.js";
import { readContext } from "../../context/read.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { doubts as findDoubts } from "../../drift/doubts.js";
import type { Doubt } from "../../drift/model.js";
import { buildOwnership } from "../../graph/ownership.js";
import { someOf } from "../../platform/lists.js";
import { redact } from "../../platform/redact.js";
import type { HookRun } from "./assist.js";
import { isFirstIndexPending, UNCHECKED } from "./index-refresh.js";

/** Below what any host cuts short. In bytes, since counting tokens would take a fifth of the hook's time. */
const BUDGET = 5000;
/** A command that names more modules than this gets the rest when it next touches them. */
const MOST_MODULES = 4;

function hasFacts({ constraints, traps, relations }: ModuleDoc): boolean {
  return constraints.length + traps.length > 0 || relations.some(({ type }) => type === FORBIDDEN_RELATION);
}

function sectionOf(module: ModuleDoc, file: string, doubts: Doubt[], room: number): string {
  const groups = {
    "Constraints:": [...markedFacts(module.constraints, doubts), ...forbiddenItems(module, doubts)],
    "Traps:": markedFacts(module.traps, doubts),
  };
  // The shortest first, so that many constraints cannot crowd out every trap.
  const all = Object.values(groups).flat();
  const kept = new Set(
    all.toSorted((a, b) => a.length - b.length).filter((item) => (room -= Buffer.byteLength(item) + 1) >= 0),
  );
  const left = all.filter((item) => !kept.has(item)).length;
  const lines = Object.entries(groups).flatMap(([label, items]) => {
    const shown = items.filter((item) => kept.has(item)).map(redact);
    return shown.length > 0 ? [label, ...shown] : [];
  });
  const heading = redact(`## ${codeSpan(file)} is in module ${module.id} (${module.docPath})`);
  return [heading, ...lines, ...(left > 0 ? [`${left} more in its doc.`] : [])].join("\n");
}

/** The constraints and traps of the files' modules, leaving out each module that this agent was told about. */
export async function fileFacts({ project, session }: HookRun, files: string[]): Promise<string | undefined> {
  const { modules, problems } = await readContext(project.root);
  const ownership = buildOwnership(modules);
  const untold = new Map(modules.filter(hasFacts).map((module) => [module.id, module]));
  const due: { module: ModuleDoc; file: string }[] = [];
  for (const file of untold.size > 0 ? files : []) {
    for (const id of ownership.ownersOf(file)) {
      const module = untold.get(id);
      untold.delete(id);
      if (module && due.length < MOST_MODULES && !session.wasTold(`module ${id}`)) due.push({ module, file });
    }
  }
  const unchecked = due.length > 0 && (await isFirstIndexPending(project.root));
  const doubts =
    due.length > 0 && !unchecked ? await findDoubts(project, { modules: due.map(({ module }) => module.id) }) : [];
  // Marked only now: a host that times the hook out while it checks the facts has not been told them.
  const mine = due.filter(({ module }) => session.isFirst(`module ${module.id}`));
  const sections = mine.map(({ module, file }) => sectionOf(module, file, doubts, BUDGET / due.length));
  if (unchecked && mine.length > 0) sections.push(UNCHECKED);
  const broken = someOf(
    problems.map(({ path, line }) => `${path}:${line}`),
    3,
  );
  if (broken && session.isFirst(`broken ${broken}`)) {
    sections.push(`Facts may be missing, because these docs cannot be read: ${broken}.`);
  }
  return sections.length > 0 ? `# Project memory (cmap)\n\n${sections.join("\n\n")}\n` : undefined;
}
