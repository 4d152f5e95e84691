import { factItem, forbiddenItems, someOf } from "../../briefing/blocks.js";
import { fit, type Block } from "../../briefing/budget.js";
import type { ModuleDoc } from "../../context/model.js";
import { readContext } from "../../context/read.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { buildOwnership } from "../../graph/ownership.js";

import type { Turn } from "./turn.js";

/** Below what any host cuts short. */
const BUDGET = 1500;
/** A command that names more modules than this gets the rest when it next touches them. */
const MOST_MODULES = 4;

function blocksOf(module: ModuleDoc, file: string): Block[] {
  const heading = `## ${codeSpan(file)} is in module ${module.id} (${module.docPath})`;
  const groups = {
    Constraints: [...module.constraints.map(factItem), ...forbiddenItems(module)],
    Traps: module.traps.map(factItem),
  };
  return Object.entries(groups).flatMap(([kind, items]) =>
    items.map((text, priority) => ({
      heading,
      label: `${kind}:`,
      text,
      name: `${module.id} ${kind.toLowerCase()}`,
      priority,
    })),
  );
}

/** The constraints and traps of the files' modules, leaving out each module that this agent was told about. */
export async function fileFacts({ project, session }: Turn, files: string[]): Promise<string | undefined> {
  const { modules, problems } = await readContext(project.root);
  const ownership = buildOwnership(modules);
  const seen = new Set<string>();
  const told: Block[][] = [];
  for (const file of files) {
    for (const id of ownership.ownersOf(file)) {
      const module = seen.has(id) || told.length >= MOST_MODULES ? undefined : modules.find((each) => each.id === id);
      const blocks = module ? blocksOf(module, file) : [];
      seen.add(id);
      if (blocks.length > 0 && session.isFirst(`module ${id}`)) told.push(blocks);
    }
  }
  const broken = someOf(
    problems.map(({ path, line }) => `${path}:${line}`),
    3,
  );
  if (broken && session.isFirst(`broken ${broken}`)) {
    const text = `Facts may be missing, because these docs cannot be read: ${broken}.`;
    told.push([{ heading: "", text, name: "a warning", priority: 0 }]);
  }
  return told.length > 0 ? fit("# Project memory (cmap)", told.flat(), BUDGET).text : undefined;
}
