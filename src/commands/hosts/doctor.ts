import { doctor } from "../../hosts/doctor/doctor.js";
import { describe } from "../../platform/errors.js";
import { groupBy } from "../../platform/order.js";
import type { Project } from "../../platform/project.js";
import { plural } from "../../platform/text.js";
import type { Outcome } from "../command.js";
import { listed } from "../outcome.js";

export async function doctorCommand(project: Project, { release }: { release?: boolean }): Promise<Outcome> {
  const report = await doctor(project, { release });
  const lines = [...groupBy(report.checks, ({ area }) => area)].flatMap(([area, checks]) =>
    listed(
      area,
      checks.map((check) => `${check.level}: ${describe(check).replace("\n  ", "\n")}`),
    ),
  );
  const count = (level: string): string => plural(report.checks.filter((check) => check.level === level).length, level);
  const text = [...lines, "", `${count("error")}, ${count("warning")}.`].join("\n");
  return { data: report, text, exitCode: release && !report.passed ? 1 : 0 };
}
