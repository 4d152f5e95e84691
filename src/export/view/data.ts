// Gathers what the page shows. Nothing here may depend on the time, the machine or the project's place on disk.
import { indexFacts } from "../../briefing/facts/build-index.js";
import { listFacts } from "../../briefing/facts/listed.js";
import { PATHS } from "../../context/layout.js";
import type { Context } from "../../context/model.js";
import { loadPolicy } from "../../context/store.js";
import { edgesOf } from "../../graph/edges.js";
import { buildOwnership } from "../../graph/ownership.js";
import { buildRankIndex } from "../../graph/rank.js";
import { readHandoff } from "../../handoff/read.js";
import { rolesUnder } from "../../languages/roles.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { groupBy, sortedBy, uniqueBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { redactData } from "../../platform/redact.js";
import type { Member } from "../layout/groups.js";
import type { Picture } from "../layout/model.js";
import { drawPicture, type Style } from "../layout/picture.js";
import { modulePage, openCheckpoint, pageFacts, rendererFor } from "./docs.js";
import { readHealth } from "./health.js";
import { readMemories } from "./memories.js";
import type { Inbox, Layers, UiLanguage, ViewData } from "./model.js";
import { proposedModules, proposedRelations } from "./proposed.js";
import { readUnreviewed } from "./unreviewed.js";

const NO_FACTS = { constraints: [], traps: [] };

/** Text is not measured, since fonts differ between machines; these widths suit the widest of the usual ones. */
function textWidth(label: string): number {
  const widthOf = (sign: string): number =>
    /[\u2e80-\u{10ffff}]/u.test(sign) ? 14 : /[A-Zmw]/.test(sign) ? 11 : /[ijlftr.-]/.test(sign) ? 5 : 8;
  return [...label].reduce((sum, sign) => sum + widthOf(sign), 0);
}

const STYLE: Style = {
  sizeOf: (label) => ({ width: Math.max(64, textWidth(label) + 32), height: 32 }),
  outer: { gap: 22, step: 38 },
  inner: { gap: 10, step: 26 },
  cellGap: 7,
  padding: 12,
  title: 32,
  screen: 1600,
};

function pictureOf(context: Context, inbox?: Inbox): Picture {
  const proposed = proposedRelations(inbox).map((edge) => ({ ...edge, candidate: true }));
  const modules = uniqueBy<Member>([...context.modules, ...proposedModules(inbox)], ({ id }) => id);
  return drawPicture(modules, [...edgesOf(context), ...proposed], STYLE);
}

async function ownedFiles(root: string, { modules }: Context): Promise<Map<string | undefined, string[]>> {
  const roles = rolesUnder((await loadPolicy(root)).roles);
  const files = listProjectFiles(root).map(({ path }) => path);
  return groupBy(files.filter(roles.isNonTestCode), buildOwnership(modules).ownerOf);
}

export async function readViewData(project: Project, lang: UiLanguage, layers: Layers): Promise<ViewData> {
  const { context, memories } = await readMemories(project.root, layers.links);
  const render = rendererFor(context);
  const { current, others } = await readHandoff(project);
  const checkpoints = redactData(sortedBy([...(current ? [current] : []), ...others], ({ path }) => path));
  const byOwner = await ownedFiles(project.root, context);
  const support = await readUnreviewed(project, layers);
  return {
    lang,
    context: {
      ...context,
      ...NO_FACTS,
      modules: context.modules.map((module) => ({ ...module, ...NO_FACTS, sections: [] })),
    },
    memories,
    index: buildRankIndex(context),
    factIndex: indexFacts(listFacts(context)),
    purpose: render(context.oneLiner, PATHS.brief),
    facts: pageFacts(context, render),
    pages: context.modules.map((module) => modulePage(module, byOwner.get(module.id)?.length ?? 0, render)),
    decisionBodies: context.decisions.map(({ text, path }) => render(text, path)),
    checkpoints: checkpoints.map((checkpoint) => openCheckpoint(checkpoint, render)),
    ...(await readHealth(project, context, layers)),
    picture: pictureOf(context, support.inbox),
    ...support,
  };
}
