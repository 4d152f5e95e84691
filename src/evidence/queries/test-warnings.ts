// Why a list of tests, or the command that runs it, may leave some out.
import type { CodeIndex } from "../../languages/model.js";
import { readSource } from "../../platform/files.js";
import { someOf } from "../../platform/lists.js";
import { unique } from "../../platform/order.js";
import { nameOf } from "../../platform/paths.js";

/** A change to one of these can affect a test that does not import it. */
const SETTINGS =
  /^(package\.json|pyproject\.toml|__init__\.py|go\.(mod|work)|Cargo\.toml|pom\.xml|.*\.gradle(\.kts)?|[tj]sconfig.*\.json|.*[.-]lock(\.\w+)?|.*\.config\.\w+)$/i;
/** A runner loads these before the tests, so what they import matters too. */
const SETUP = /^(conftest\.py|.*\.setup\.\w+|setup-?tests?\.\w+)$/i;

/** A Go file's `//go:build` line, if it needs some tag. One such as `!windows` needs none. */
function neededTags(root: string, path: string): string | undefined {
  const tags = path.endsWith(".go") ? /^\/\/go:build (.+)/m.exec(readSource(root, path) ?? "")?.[1] : undefined;
  return tags && /(?<![!\w.])\w/.test(tags) ? tags.trim() : undefined;
}

/** `reached` are the files that use the `changed` ones, and `tests` those that the answer lists. */
export function testWarnings(
  { root }: CodeIndex,
  changed: string[],
  reached: string[],
  tests: { path: string }[],
): string[] {
  const shared = unique([
    ...changed.filter((path) => SETTINGS.test(nameOf(path))),
    ...[...changed, ...reached].filter((path) => SETUP.test(nameOf(path))),
  ]);
  const tagged = tests.flatMap(({ path }) => {
    const tags = neededTags(root, path);
    return tags ? `${path} (${tags})` : [];
  });
  const warnings: string[] = [];
  if (shared.length > 0) warnings.push(`Any test may depend on ${someOf(shared, 3)} without importing it.`);
  if (tagged.length > 0)
    warnings.push(
      `\`go test\` skips these files unless the platform or -tags meets their build tags: ${someOf(tagged, 3)}.`,
    );
  return warnings;
}
