import { PATHS } from "../../context/layout.js";
import { readStore, strictPolicy } from "../../context/read.js";
import { describe } from "../../platform/errors.js";
import type { Handler } from "../handler.js";

export const showCommand: Handler<"policy show"> = async ({ root }) => {
  const policy = strictPolicy(await readStore(root));
  return { data: policy, text: JSON.stringify(policy, null, 2) };
};

export const validateCommand: Handler<"policy validate"> = async ({ root }) => {
  const issues = (await readStore(root)).findings.filter(({ path }) => path === PATHS.policy);
  const passed = issues.every(({ level }) => level !== "error");
  const text = issues.map((issue) => `${issue.level}: ${describe(issue)}`).join("\n") || "The policy is valid.";
  return { data: { passed, issues }, text, isCheck: true, exitCode: passed ? 0 : 1 };
};
