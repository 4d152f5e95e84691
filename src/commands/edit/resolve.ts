import path from "node:path";
import { badUsage, describe } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import { driveMerge } from "../../review/resolve/driver.js";
import { resolveConflicts } from "../../review/resolve/resolve.js";
import type { Outcome } from "../command.js";
import type { Handler } from "../handler.js";
import { errorWarnings, listed, writeOutcome } from "../outcome.js";

function driverOutcome({ cwd }: Project, [base, ours, theirs, name, extra]: string[]): Outcome {
  if (!base || !ours || !theirs || !name || extra)
    throw badUsage("--driver takes four files from git: %O %A %B %P.", "Run: cmap install --merge-driver");
  const files = { base: path.resolve(cwd, base), ours: path.resolve(cwd, ours), theirs: path.resolve(cwd, theirs) };
  const data = driveMerge(files, name);
  const hints = [...data.conflicts, ...data.notes].map((remark) => `${name}: ${remark}`);
  return { data, text: "", hints, isCheck: true, exitCode: data.conflicts.length > 0 ? 1 : 0 };
}

export const resolveCommand: Handler<"resolve"> = async (project, { driver, files, dryRun }) => {
  if (driver && !dryRun) return driverOutcome(project, files);
  if (driver ?? files.length > 0)
    throw badUsage(
      "resolve settles all of .context/ at once, and only git passes --driver and files.",
      "Run: cmap resolve",
    );
  const result = await resolveConflicts(project, { dryRun });
  const { resolved, changed, conflicts, notes, errors } = result;
  const left = listed("Left for you", conflicts, describe);
  const lines = [
    ...listed("Resolved", resolved),
    ...listed(
      "Updated",
      changed.filter((file) => !resolved.includes(file) && !conflicts.some(({ path: open }) => open === file)),
    ),
    ...notes,
  ];
  const next =
    resolved.length > 0 && conflicts.length === 0
      ? ["Check the facts against the merged code with: cmap verify --drift"]
      : [];
  const outcome = writeOutcome(
    result,
    lines.join("\n") || (left.length > 0 ? "" : "No conflict under .context/."),
    next,
  );
  const text = [outcome.text, ...left].filter(Boolean).join("\n");
  return { ...outcome, text, warnings: errorWarnings(errors), isCheck: true, exitCode: conflicts.length > 0 ? 1 : 0 };
};
