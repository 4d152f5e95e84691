import { en } from "zod/locales";
import * as z from "zod/mini";
import { CmapError } from "./errors.js";

const { localeError } = en();

/** `value` as the schema reads it, or an error that names the first wrong field. `within` is the field it came from. */
export function validate<T>(
  schema: z.ZodMiniType<T>,
  value: unknown,
  where: { code: string; path?: string; within?: string; fix?: string; exitCode?: 1 | 2 },
): T {
  const result = z.safeParse(schema, value, {
    error: (issue) => (issue.input === undefined && issue.code === "invalid_type" ? "is missing" : localeError(issue)),
  });
  if (result.success) return result.data;
  const { path = [], message = "" } = result.error.issues[0] ?? {};
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  const field = [where.within ?? "", ...steps].join("").replace(/^\./, "");
  const problem = /^[A-Z]/.test(message) ? `is wrong: ${message.replace(/^Invalid \w+: /, "")}` : message;
  throw new CmapError({
    fix: `Correct ${field ? `"${field}"` : "it"}.`,
    ...where,
    message: `${field ? `"${field}"` : "The JSON"} ${problem}.`,
  });
}
