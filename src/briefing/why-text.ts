import { requireModule } from "../context/lookup.js";
import type { Context, ModuleDoc } from "../context/model.js";
import { escapeBlock } from "../context/syntax/escape.js";
import type { Doubt } from "../drift/model.js";
import { sectionId } from "../drift/scopes.js";
import type { Found } from "../evidence/precedents/precedents.js";
import { dependentsOf } from "../graph/edges.js";
import { requiredFor } from "../graph/route.js";
import { commandKey } from "../platform/commands.js";
import { someOf } from "../platform/lists.js";
import { uniqueBy } from "../platform/order.js";
import { excerpt } from "../platform/redact.js";
import { hasNothingToSay } from "./blocks.js";
import { underHeadings, type Block } from "./budget.js";
import { factBlocks, moreDecisionsBlock, waitingBlocks } from "./facts/fact-blocks.js";
import type { FactIndex } from "./facts/fact-index.js";
import type { Recalled } from "./facts/recall.js";
import type { Selected } from "./facts/select.js";
import { markFor } from "./marks.js";
import { precedentBlocks } from "./precedent-lines.js";
import type { FileOwner } from "./why.js";

interface Answer {
  context: Context;
  index: FactIndex;
  modules: string[];
  recalled: Recalled;
  waiting: Selected[];
  history: Found;
}

const KEEP = {
  doubted: 1,
  specific: 2,
  summary: 3,
  verify: 3,
  waiting: 3,
  module: () => 4,
  precedents: { first: 5, rest: 6 },
  project: 5,
  nearby: 6,
  details: 7,
};
const FILE_HEADING = "## For these files";

export function ownerLines(files: FileOwner[]): string {
  return files
    .map(
      ({ path, owners, exists }) =>
        `${path}${exists ? "" : " (no such file)"}: ${owners.join(" and ") || "no module owns it"}`,
    )
    .join("\n");
}

function summaryOf(context: Context, module: ModuleDoc, recalled: Recalled): string {
  if (hasNothingToSay(module, recalled)) return "";
  const dependents = dependentsOf(context, module.id);
  const purpose =
    escapeBlock(excerpt(module.purpose, 240)) +
    markFor(recalled.doubts, { path: module.docPath, id: sectionId("Purpose") });
  return [purpose, dependents.length > 0 && `Used by: ${someOf(dependents)}`].filter(Boolean).join("\n");
}

/** The modules' own commands, or else the project's. */
function commandBlocks(context: Context, docs: ModuleDoc[], doubts: Doubt[]): Block[] {
  const own = docs.flatMap(({ verifyCommands }) => verifyCommands);
  return uniqueBy(
    own.length > 0
      ? own
      : requiredFor(
          context,
          docs.map(({ id }) => id),
        ),
    ({ command }) => commandKey(command),
  ).map((one) => ({
    heading: "## Verify",
    text: `- ${one.command} [${one.id}]${markFor(doubts, one)}`,
    name: "verify commands",
    priority: KEEP.verify,
  }));
}

/** The pieces of `why`'s text. Each fact has its id. */
export function whyBlocks({ context, index, modules, recalled, waiting, history }: Answer): Block[] {
  const docs = modules.map((id) => requireModule(context, id));
  const moduleHeading = (id: string): string => `## ${id} (${requireModule(context, id).docPath})`;
  const blocks = [
    ...docs.map((doc) => ({
      heading: moduleHeading(doc.id),
      text: summaryOf(context, doc, recalled),
      name: `${doc.id} summary`,
      priority: KEEP.summary,
    })),
    ...factBlocks(recalled.facts, { heading: FILE_HEADING, moduleHeading, keep: KEEP, withId: true }),
    ...moreDecisionsBlock(index, recalled.facts, KEEP.details),
    ...commandBlocks(context, docs, recalled.doubts),
    ...precedentBlocks(history, KEEP.precedents),
    ...waitingBlocks(waiting, KEEP.waiting),
  ];
  return underHeadings([FILE_HEADING, ...modules.map(moduleHeading)], blocks);
}
