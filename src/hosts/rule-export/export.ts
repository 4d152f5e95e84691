// The reviewed facts as hosts' own rule files, for agents and people who run no hook.
import { listFacts } from "../../briefing/facts/listed.js";
import type { ListedFact } from "../../briefing/facts/model.js";
import { findModule } from "../../context/lookup.js";
import type { Context } from "../../context/model.js";
import { requireContext, readContext } from "../../context/read.js";
import { codeSpan } from "../../context/syntax/escape.js";
import { EXPORT_MARK } from "../../context/syntax/managed-block.js";
import { Draft } from "../../context/writer/draft.js";
import type { WriteOptions, Receipt } from "../../context/writer/transact.js";
import { doubts } from "../../drift/doubts.js";
import { buildOwnership } from "../../graph/ownership.js";
import { linkNames } from "../../memories/names.js";
import { readJoined } from "../../memories/read.js";
import { CmapError } from "../../platform/errors.js";
import { listProjectFiles } from "../../platform/list-files.js";
import { groupBy, unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";
import type { Project } from "../../platform/project.js";
import type { ScopedRules } from "../adapter.js";
import { type Host, HOSTS, ADAPTERS } from "../adapters/index.js";
import { changeHostFiles, notOurs } from "../install/host-files.js";
import { moduleGlobs, globsFor } from "./globs.js";
import { exportedItem, pathOf, PREFIX, targetsOf, type Target } from "./layout.js";

export interface RuleExportOptions extends WriteOptions {
  /** By default those that have an export, or else all that can take one. */
  host?: string[];
  /** Adds the links' facts that hold for the whole project or for a glob. */
  links?: boolean;
}

export interface RuleExport extends Receipt {
  hosts: Host[];
  /** Every file of the export, changed or not. */
  files: string[];
  warnings: string[];
}

interface Sheet {
  target: Target;
  globs: string[];
  items: string[];
}

const NOTICE = `${EXPORT_MARK} from .context/. Change the facts there: edits here are overwritten. -->`;

async function linkedFacts(root: string): Promise<ListedFact[]> {
  const { context, others, missingLinks } = await readJoined(root);
  const links = linkNames(others);
  const lost = missingLinks[0] ?? context.problems[0];
  if (lost) throw new CmapError(lost);
  return listFacts(context).flatMap((fact) => {
    const holds =
      links.includes(fact.origin ?? "") && !fact.within && (fact.modules.length === 0 || fact.appliesTo.length > 0);
    return holds ? fact : [];
  });
}

function sheetsOf(root: string, context: Context, linked: ListedFact[]): Sheet[] {
  const placed = [...listFacts(context), ...linked].flatMap((fact) =>
    targetsOf(fact).map((target) => ({ fact, target })),
  );
  // The export must not change the folders that it is drawn from.
  const files = listProjectFiles(root).flatMap(({ path }) =>
    nameOf(path).startsWith(PREFIX) && path.startsWith(".") ? [] : path,
  );
  const ownership = buildOwnership(context.modules);
  return [...groupBy(placed, ({ target }) => target.name).values()].flatMap((group) => {
    const [{ target }] = group;
    const module = target.module === undefined ? undefined : findModule(context, target.module);
    const globs = module
      ? moduleGlobs(root, module, files, ownership)
      : unique(target.appliesTo.flatMap((path) => globsFor(root, path)));
    // With no globs, the rules of a module that has no file would hold everywhere.
    if (target.module !== undefined && globs.length === 0) return [];
    return [{ target, globs, items: unique(group.map(({ fact }) => exportedItem(fact))) }];
  });
}

function sheetText(rules: ScopedRules, { target: { module, appliesTo }, globs, items }: Sheet): string {
  const front = rules.frontMatter(globs);
  const subject =
    appliesTo.length > 0
      ? appliesTo.map(codeSpan).join(", ")
      : module === undefined
        ? "the whole project"
        : `the module ${codeSpan(module)}`;
  return [
    ...(front.length > 0 ? ["---", ...front, "---", ""] : []),
    NOTICE,
    "",
    `# Reviewed facts for ${subject}`,
    "",
    ...items,
    "",
  ].join("\n");
}

function exportedFiles(draft: Draft, { folder }: ScopedRules): string[] {
  return draft
    .list(folder)
    .filter((path) => nameOf(path).startsWith(PREFIX) && draft.read(path)?.includes(EXPORT_MARK));
}

function draftSheets(draft: Draft, rules: ScopedRules, sheets: Sheet[]): string[] {
  const earlier = new Set(exportedFiles(draft, rules));
  const texts = new Map(sheets.map((sheet) => [pathOf(rules, sheet.target), sheetText(rules, sheet)]));
  for (const path of earlier) if (!texts.has(path)) draft.remove(path);
  for (const [path, text] of texts) {
    if (draft.exists(path) && !earlier.has(path)) throw notOurs(path);
    draft.write(path, text);
  }
  return [...texts.keys()];
}

/** Writes each host's files, and removes those of an earlier export that have no fact left. Reads no candidate. */
export async function exportRules(
  project: Project,
  { host, links, dryRun }: RuleExportOptions = {},
): Promise<RuleExport> {
  const { root } = project;
  requireContext(root);
  const context = await readContext(root);
  // Without one of the docs, its facts would leave the export in silence.
  if (context.problems[0]) throw new CmapError(context.problems[0]);
  const sheets = sheetsOf(root, context, links ? await linkedFacts(root) : []);
  const broken = (await doubts(project)).filter(({ grade, fact }) => grade === "broken" && !fact.includes(":"));
  const warnings = broken.map(
    ({ path, line, reason }) => `${path}:${line}: This fact is exported as it stands, but ${reason}.`,
  );
  return changeHostFiles(project, { dryRun }, (draft) => {
    const able = HOSTS.flatMap((name) =>
      ADAPTERS[name].scopedRules ? { name, rules: ADAPTERS[name].scopedRules } : [],
    );
    const used = able.filter(({ name, rules }) =>
      host ? host.includes(name) : exportedFiles(draft, rules).length > 0,
    );
    const chosen = used.length > 0 ? used : able;
    const files = chosen.flatMap(({ rules }) => draftSheets(draft, rules, sheets));
    return { hosts: chosen.map(({ name }) => name), files, warnings };
  });
}
