import { requireModule } from "../context/lookup.js";
import { requireContext } from "../context/read.js";
import { codeSpan, escapeBlock, listItem } from "../context/syntax/escape.js";
import { Draft } from "../context/writer/draft.js";
import { readInbox } from "../inbox/read.js";
import { atMost } from "../platform/lists.js";
import type { Project } from "../platform/project.js";
import { redactData } from "../platform/redact.js";
import { oneLine } from "../platform/text.js";
import { describeNames } from "./doc-names.js";
import { describeExports } from "./export-changes.js";
import type { ModuleDrift, DocName } from "./model.js";
import { watchAll } from "./names.js";
import { markCommand } from "./records.js";
import { inspect, reportOf } from "./report.js";
import { openRepository } from "./repository.js";
import { scopesOf, type Scope } from "./scopes.js";
import { compareSnapshot, readSnapshot } from "./snapshot.js";

const MOST_FILES = 30;

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => listItem(item)).join("\n")] : [];
}

/**
 * A Markdown sheet of what to read before marking modules reviewed. Without `modules` or `all`, it covers those that
 * are not current. Changes nothing.
 */
export async function reviewSheet(
  { root }: Project,
  options: { modules?: string[]; all?: boolean } = {},
): Promise<{ modules: ModuleDrift[]; names: DocName[]; text: string }> {
  requireContext(root);
  const repo = await openRepository(new Draft(root));
  const named = options.modules?.length ? options.modules.map((id) => requireModule(repo.context, id).id) : undefined;
  const snapshot = readSnapshot(repo.draft);
  const diffs = snapshot ? await compareSnapshot(repo, snapshot) : [];
  const report = await reportOf(await inspect(repo));
  const { candidates } = readInbox(repo.draft);
  const scopes = scopesOf(repo.context);
  const modules = report.modules.filter(({ id, grade }) => options.all || (named?.includes(id) ?? grade !== "current"));
  const names = new Map<Scope, DocName[]>();
  for (const scope of scopes.filter((one) => modules.some(({ id }) => one.modules.includes(id))))
    names.set(scope, (await watchAll(repo, scope)).listed);
  repo.save();
  const parts = modules.flatMap(({ id, grade, watched, reviewer, reviewedAt, touched, exports }) => {
    const own = scopes.filter((scope) => scope.modules.includes(id));
    const facts = own.flatMap(({ path, statements }) => statements.map((statement) => ({ ...statement, path })));
    const findings = report.findings.filter(
      ({ module, fact, path }) => module === id || facts.some((one) => one.id === fact && one.path === path),
    );
    const { changed = [], added = [], removed = [] } = diffs.find((diff) => diff.id === id) ?? {};
    const files = watched === "all" ? touched : [...changed, ...added, ...removed];
    const described = describeNames(own.flatMap((scope) => names.get(scope) ?? []));
    const last = reviewedAt
      ? `Last reviewed on ${reviewedAt.slice(0, 10)} by ${oneLine(escapeBlock(reviewer ?? "unknown"))}.`
      : "Never reviewed.";
    return [
      `## ${id}: ${grade}`,
      `Read ${codeSpan(requireModule(repo.context, id).docPath)}. ${last}`,
      ...section(
        "In doubt",
        findings.map((one) => `${one.grade}, ${one.path}:${one.line}: ${one.message} ${one.fix}`),
      ),
      ...section("Values that differ from the code", described.contradicted),
      ...section(
        "Facts to check",
        facts.filter(({ kind }) => kind !== "prose").map(({ kind, text }) => `${kind}: ${text}`),
      ),
      ...section("Names that a review watches", described.watched),
      ...section("Names that resolve to nothing", described.unresolved),
      ...section("Changed exports", exports ? describeExports(exports, MOST_FILES) : []),
      ...section("Changed files", atMost(files.map(codeSpan), MOST_FILES)),
      ...section(
        "Pending candidates",
        candidates.filter(({ module }) => module === id).map((one) => `${one.id}: ${one.summary}`),
      ),
      `When the doc is right: ${codeSpan(markCommand({ modules: [id] }))}`,
    ];
  });
  const text = ["# Freshness Review", ...(parts.length > 0 ? parts : ["No module needs a review."])].join("\n\n");
  return redactData({ modules, names: [...names.values()].flat(), text });
}
