import { indexedLanguages } from "../../languages/registry.js";
import { someOf } from "../../platform/lists.js";
import { indent, plural } from "../../platform/text.js";
import type { AffectedResult, AffectedTest } from "../queries/affected.js";
import { describeProblem } from "../queries/answer.js";
import type { RelatesResult, RelationList } from "../queries/relates.js";
import type { CodeStatus } from "../queries/status.js";
import { listLine, owner, page } from "./lines.js";

const LABELS: Record<RelationList, string> = {
  exports: "exports",
  imports: "imports",
  typeOnlyImports: "type-only imports",
  assets: "assets",
  packages: "packages",
  unresolved: "unresolved imports",
  dependents: "dependents",
  typeOnlyDependents: "type-only dependents",
  throughBarrels: "used through barrels by",
  related: "also near",
};

export function renderRelates(result: RelatesResult): string {
  const { counts } = result;
  return page(result, [
    `${result.path}${result.directive ? `  "${result.directive}"` : ""}${owner(result)}`,
    ...(Object.entries(LABELS) as [RelationList, string][]).map(
      ([key, label]) => listLine(label, result[key], counts[key]) || (key === "dependents" && "dependents: none"),
    ),
    listLine("modules it uses", result.importedModules),
    listLine("modules that use it", result.dependentModules),
  ]);
}

export function testLines(tests: AffectedTest[]): string[] {
  return tests.map((test) => `${test.path}  ${test.hops > 1 ? `${test.hops} hops, ` : ""}${test.reason}${owner(test)}`);
}

export function renderAffected(result: AffectedResult): string {
  const { targets, tests, total, command, truncated } = result;
  if (targets.length === 0) return "Nothing has changed.";
  const subject = `${someOf(targets, 3)}${owner({ module: result.modules.join(", ") })}`;
  if (total === 0) return page(result, [`No test reaches ${subject}`]);
  return page(
    result,
    [
      `${plural(total, "test file reaches", "test files reach")} ${subject}`,
      ...indent(testLines(tests)),
      command && `run${truncated ? ` these ${tests.length}` : ""}: ${command}`,
    ],
    tests.length,
  );
}

export function renderStatus(status: CodeStatus): string {
  const limits = { all: "", declarations: " (declarations only)", nothing: " (not read)" };
  const languages = indent(
    status.languages.map(({ name, files, reads }) => `${name}: ${plural(files, "file")}${limits[reads]}`),
  );
  if (status.files === 0) return [`No ${indexedLanguages("or")} files to index.`, ...languages].join("\n");
  const { resolved, unresolved, share } = status.imports;
  return page(status, [
    `${plural(status.files, "file")}, ${plural(status.declarations, "declaration")}`,
    ...languages,
    resolved + unresolved > 0 &&
      `${Math.floor(share * 1000) / 10}% of local imports resolved (${resolved} of ${resolved + unresolved})`,
    ...indent(status.unresolved.map((row) => `${row.path}:${row.line}  ${row.specifier}${owner(row)}`)),
    status.problems.length > 0 && `${status.skipped} skipped, ${status.partial} with syntax errors`,
    ...indent(status.problems.map((row) => describeProblem(row.path, row) + owner(row))),
  ]);
}
