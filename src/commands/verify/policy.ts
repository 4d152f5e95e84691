import { PATHS } from "../../context/layout.js";
import { readStore, strictPolicy } from "../../context/read.js";
import { describe } from "../../platform/errors.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";

export async function showCommand({ root }: Project): Promise<Outcome> {
  const policy = strictPolicy(await readStore(root));
  return { data: policy, text: JSON.stringify(policy, null, 2) };
}

export async function validateCommand({ root }: Project): Promise<Outcome> {
  const issues = (await readStore(root)).findings.filter(({ path }) => path === PATHS.policy);
  const passed = issues.every(({ level }) => level !== "error");
  const text = issues.map((issue) => `${issue.level}: ${describe(issue)}`).join("\n") || "The policy is valid.";
  return { data: { passed, issues }, text, exitCode: passed ? 0 : 1 };
}
