// The page's model: this memory with those in the same repository, and with its links only when asked.
import { findModule } from "../../context/lookup.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { requireContext } from "../../context/read.js";
import { join } from "../../memories/join.js";
import { splitId } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { unique } from "../../platform/order.js";
import { redactData } from "../../platform/redact.js";
import type { PageMemory } from "./model.js";

/** What a relation names in a memory whose text is not on the page. */
function nameOnly(id: string, origin: string): ModuleDoc {
  const lists = { paths: [], pathLines: [], exclude: [], aliases: [], tags: [], keywords: [], relations: [] };
  const text = { purpose: "", constraints: [], traps: [], verifyCommands: [], sections: [] };
  return { id, name: id, docPath: "", origin, contextOnly: true, ...lists, ...text };
}

/** Without `withLinks`, the answer is the same whether or not the links are on this machine. */
export async function readMemories(
  root: string,
  withLinks = false,
): Promise<{ context: Context; memories: PageMemory[] }> {
  requireContext(root);
  const joined = await readJoined(root, { survey: "fresh" });
  const others = joined.others.filter(({ kind }) => withLinks || kind !== "link");
  const context = join({ ...joined, others, missingLinks: withLinks ? joined.missingLinks : [] });
  const targets = unique(context.modules.flatMap(({ relations }) => relations.map(({ target }) => target)));
  const unread = targets.flatMap((id) => {
    const origin = findModule(context, id) ? undefined : splitId(id)?.origin;
    return origin ? nameOnly(id, origin) : [];
  });
  const shown = context.others ?? [];
  const leftOut = Object.entries(joined.policy.links).filter(([name]) => !shown.some((one) => one.name === name));
  return redactData({
    context: { ...context, modules: [...context.modules, ...unread] },
    memories: [
      ...shown.map(({ name, kind, folder }) => ({ name, kind, folder, isShown: true })),
      ...leftOut.map(([name, folder]) => ({ name, kind: "link" as const, folder, isShown: false })),
    ],
  });
}
