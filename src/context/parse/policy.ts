import * as z from "zod/mini";
import { didYouMean } from "../../platform/suggest.js";
import { refuseOpenConflict } from "../../platform/text.js";
import { PATHS } from "../layout.js";
import type { Finding } from "../model.js";
import { DEFAULT_POLICY, LINK_NAME, LINK_NAME_RULE, type Policy } from "../policy.js";
import { FieldReader, isEmpty } from "../syntax/fields.js";
import { parseYaml, type Field, type Fields } from "../syntax/yaml.js";

const flag = z.boolean("true or false");
const SHARE = "a number from 0 to 1";
const share = z.number(SHARE).check(z.gte(0, SHARE), z.lte(1, SHARE));
const COUNT = "a whole number of 0 or more";
const count = z.int(COUNT).check(z.gte(0, COUNT));
const list = z.union([z.string(), z.array(z.string())], "a list");

function flags(defaults: Record<string, boolean>): Record<string, typeof flag> {
  return Object.fromEntries(Object.keys(defaults).map((key) => [key, flag]));
}

/** Every setting that policy.yml may hold, by section. */
export const POLICY_SETTINGS: Record<string, Record<string, z.ZodMiniType>> = {
  auto_apply: { ...flags(DEFAULT_POLICY.auto_apply), "verification.record": flag },
  candidate_only: flags(DEFAULT_POLICY.candidate_only),
  blocked: flags(DEFAULT_POLICY.blocked),
  thresholds: {
    routine_confidence: share,
    evidence_confidence: share,
    max_inbox_pending: count,
    max_high_risk: count,
    generated_evidence_max_entries: count,
  },
  inbox: { max_pending: count, max_high_risk: count },
  generated_evidence: { max_entries: count },
  drift: { enabled: flag, threshold: share, write_signals: flag, test_weight: share, exclude_globs: list },
  checkpoints: { per_branch: flag },
  roles: { source: list, support: list, example: list, test: list },
  secrets: { allow: list },
};

const SYNONYMS: Record<string, [section: string, key: string]> = {
  "auto_apply verification.record": ["auto_apply", "verification.evidence"],
  "inbox max_pending": ["thresholds", "max_inbox_pending"],
  "inbox max_high_risk": ["thresholds", "max_high_risk"],
  "generated_evidence max_entries": ["thresholds", "generated_evidence_max_entries"],
};

function typed(field: Field): unknown {
  if (field.kind !== "text") return field;
  if (/^(true|yes|on|false|no|off)$/i.test(field.text)) return /^(true|yes|on)$/i.test(field.text);
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(field.text) ? Number(field.text) : field.text;
}

/** `checkpoint: {write: true}` means the same as the dotted key. */
function flatten(fields: Fields, prefix = ""): [string, Field][] {
  return [...fields].flatMap(([key, field]): [string, Field][] =>
    field.kind === "map" ? flatten(field.entries, `${prefix}${key}.`) : [[prefix + key, field]],
  );
}

/** An unknown key or version is a warning; a value of the wrong type is an error, and keeps its default. */
export function parsePolicy(text: string): { policy: Policy; findings: Finding[] } {
  refuseOpenConflict(text, PATHS.policy);
  const top = new FieldReader(parseYaml(text, PATHS.policy), PATHS.policy);
  const policy = structuredClone(DEFAULT_POLICY);
  const findings: Finding[] = [];
  const report = (level: Finding["level"], code: string, line: number, message: string, fix: string): void =>
    void findings.push({ level, code, message, path: PATHS.policy, line, fix });
  const unknown = (name: string, line: number, known: string[]): void =>
    report(
      "warning",
      "policy-unknown-key",
      line,
      `Unknown policy key "${name}".${didYouMean(name, known)}`,
      `Delete it, or use one of: ${known.join(", ")}`,
    );

  for (const [section, { line }] of top.fields) {
    const settings = Object.hasOwn(POLICY_SETTINGS, section) ? POLICY_SETTINGS[section] : undefined;
    if (section === "version") {
      const version = top.text(section) ?? "2";
      if (Number(version) !== 2)
        report("warning", "policy-version", line, `Unknown policy version "${version}".`, "Write: version: 2");
    } else if (section === "links") {
      for (const field of top.map(section).fields.values()) {
        const name = (field.key ?? "").normalize("NFC");
        const path = field.kind === "text" && !isEmpty(field) && !field.text.includes("\0") ? field.text.trim() : "";
        if (!LINK_NAME.test(name))
          report("error", "policy-bad-value", field.line, `"${name}" cannot name a link.`, LINK_NAME_RULE);
        else if (!path)
          report("error", "policy-bad-value", field.line, `links.${name} must be a path.`, `Write: ${name}: ../FOLDER`);
        else policy.links[name] = path.replaceAll("\\", "/").replace(/\/\.context\/?$/, "");
      }
    } else if (!settings) unknown(section, line, ["version", "links", ...Object.keys(POLICY_SETTINGS)]);
    if (!settings) continue;
    for (const [key, field] of flatten(top.map(section).fields)) {
      const schema = Object.hasOwn(settings, key) ? settings[key] : undefined;
      if (!schema) unknown(key, field.line, Object.keys(settings));
      if (!schema || isEmpty(field)) continue;
      const value = schema === list ? top.map(section).list(key) : typed(field);
      const expected = schema.safeParse(value).error?.issues[0]?.message;
      const [home, name] = SYNONYMS[`${section} ${key}`] ?? [section, key];
      if (expected)
        report(
          "error",
          "policy-bad-value",
          field.line,
          `${section}.${key} must be ${expected}.`,
          `Set it to ${expected}.`,
        );
      else Object.assign(policy[home as keyof Policy], { [name]: value });
    }
  }
  return { policy, findings };
}
