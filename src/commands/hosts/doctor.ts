import { doctor } from "../../hosts/doctor/doctor.js";
import { describe } from "../../platform/errors.js";
import { groupBy } from "../../platform/order.js";
import { plural } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { listed } from "../outcome.js";

export const doctorCommand: Handler<"doctor"> = async (project, { release }) => {
  const report = await doctor(project, { release });
  const lines = [...groupBy(report.checks, ({ area }) => area)].flatMap(([area, checks]) =>
    listed(area, checks, (check) => `${check.level}: ${describe(check).replace("\n  ", "\n")}`),
  );
  const count = (level: string): string => plural(report.checks.filter((check) => check.level === level).length, level);
  const text = [...lines, "", `${count("error")}, ${count("warning")}.`].join("\n");
  return { data: report, text, isCheck: true, exitCode: release && !report.passed ? 1 : 0 };
};
