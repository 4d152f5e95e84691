import path from "node:path";
import type { Draft } from "../../context/writer/draft.js";
import { codeStatus } from "../../evidence/queries/status.js";
import { listFolder, statOf } from "../../platform/files.js";
import { groupBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import { verify } from "../../verify/verify.js";
import { FAILURE_LOG, readFailures } from "../hooks/log.js";
import { Settings } from "../install/jsonc.js";
import { exportedFolders, staleSkillFiles } from "../install/skill.js";
import { ok, warning, type CheckResult } from "./result.js";

const MOST_SHOWN = 5;
const RECENT_MS = 7 * 24 * 60 * 60 * 1000;

export async function checkContext(project: Project): Promise<CheckResult[]> {
  const { issues } = await verify(project);
  const errors = issues.filter(({ level }) => level === "error");
  const rest = issues.length - Math.min(errors.length, MOST_SHOWN);
  const message = `\`cmap verify\` has ${plural(rest, errors.length > 0 ? "more finding" : "warning")}.`;
  const more = rest > 0 ? [warning("verify-findings", undefined, message, "Run: cmap verify")] : [];
  return [...(errors.length > 0 ? errors.slice(0, MOST_SHOWN) : [ok(".context/ has no errors")]), ...more];
}

export async function checkIndex(project: Project): Promise<CheckResult[]> {
  const { files, imports, skipped, partial } = await codeStatus(project);
  if (files === 0) return [ok("The project has no code in a language that cmap indexes")];
  const unread = skipped + partial > 0 ? `, ${skipped + partial} of them skipped or read in part` : "";
  const summary = `${plural(files, "file")} indexed${unread}; ${Math.floor(imports.share * 100)}% of local imports resolve`;
  if (imports.share >= 0.95) return [ok(summary)];
  return [warning("unresolved-imports", undefined, `${summary}.`, "See which: cmap code status")];
}

export function checkSkills(draft: Draft): CheckResult[] {
  return exportedFolders(draft).map((folder) =>
    staleSkillFiles(draft, [folder]).length === 0
      ? ok(`${folder}/ is current`)
      : warning("stale-skill", folder, "This skill is out of date.", "Run: cmap skill export"),
  );
}

/** What hooks have swallowed in the last week, so as not to block their host. */
export function checkFailures(root: string): CheckResult[] {
  const recent = readFailures(root).filter(({ at }) => Date.now() - Date.parse(at) < RECENT_MS);
  const alike = [...groupBy(recent.reverse(), ({ message }) => message).values()].slice(0, MOST_SHOWN);
  return alike.map((failures) => {
    const [{ at, host, event, ...failure }] = failures;
    const when = [host, event, at.slice(0, 16).replace("T", " ")].filter(Boolean).join(", ");
    return {
      ...failure,
      level: "warning",
      message: `A hook failed ${plural(failures.length, "time")} (last: ${when} UTC). ${failure.message}`,
      fix: `${failure.fix ?? ""} Delete ${FAILURE_LOG} to clear this.`.trim(),
    };
  });
}

/** Whether an npm package has what its users will look for. */
export function checkRelease(draft: Draft): CheckResult[] {
  const text = draft.read("package.json");
  if (text === undefined) return [ok("No package.json, so no package to check")];
  const manifest = new Settings(text, "package.json");
  const lacks = (level: CheckResult["level"], what: string, fix: string): CheckResult[] => [
    { level, code: "not-releasable", message: `The package has no ${what}.`, path: "package.json", fix },
  ];
  const bin = manifest.get(["bin"]) ?? {};
  const entries = [manifest.get(["main"]), ...(typeof bin === "object" ? (Object.values(bin) as unknown[]) : [bin])];
  const results = [
    ...["name", "version", "license"].flatMap((key) =>
      manifest.get([key]) ? [] : lacks(key === "license" ? "warning" : "error", `"${key}"`, "Add it."),
    ),
    ...entries.flatMap((file) =>
      typeof file !== "string" || statOf(path.join(draft.root, file))
        ? []
        : lacks("error", `file ${file}`, "Build it."),
    ),
    ...(listFolder(draft.root).some((name) => /^readme/i.test(name)) ? [] : lacks("warning", "README", "Write one.")),
  ];
  return results.length > 0 ? results : [ok("package.json has all that a release needs")];
}
