// The command reference and the JSON Schemas come from the program. `npm test -- test/docs -u` rewrites them.
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { exampleOf, HELP_GROUPS, wordsOf, type CommandSpec, type OptionSpec } from "../../src/commands/command.js";
import { COMMANDS } from "../../src/commands/index.js";
import { reviewCommandFor } from "../../src/context/authority.js";
import { POLICY_SETTINGS } from "../../src/context/parse/policy.js";
import { DEFAULT_POLICY } from "../../src/context/policy.js";
import { tableCell } from "../../src/context/syntax/escape.js";
import { fillTemplate } from "../../src/platform/templates.js";
import { mapPatchSchema, relationPatchSchema } from "../../src/review/patch/schema.js";

function optionRow({ flags, help, choices, required, default: fallback }: OptionSpec) {
  const notes = [choices?.join(", "), required && "required", fallback !== undefined && `default ${fallback}`].filter(
    Boolean,
  );
  return `| ${tableCell(`\`${flags}\``)} | ${tableCell(help.replaceAll("<", "\\<"))}${notes.length > 0 ? ` (${notes.join("; ")})` : ""} |`;
}

function entry(spec: CommandSpec) {
  const review = reviewCommandFor(wordsOf(spec));
  const about = [
    `${spec.summary}.`,
    review && `For a person to run${review.flag ? ` with \`${review.flag}\`` : ""}.`,
    spec.formats && `More formats: ${spec.formats.join(", ")}.`,
  ];
  const table = spec.options?.length ? ["", "| Flag | Meaning |", "| --- | --- |", ...spec.options.map(optionRow)] : [];
  return [
    "",
    `### \`${spec.usage}\``,
    "",
    about.filter(Boolean).join(" "),
    "",
    "```sh",
    exampleOf(spec),
    "```",
    ...table,
  ];
}

it("docs/commands.md is the program's own reference", async () => {
  const runnable = COMMANDS.filter((spec) => spec.load);
  expect(runnable.filter((spec) => !exampleOf(spec).startsWith(`cmap ${wordsOf(spec).join(" ")}`))).toEqual([]);
  const groupOf = (spec: CommandSpec) => COMMANDS.find((top) => wordsOf(top).join(" ") === wordsOf(spec)[0]).group;
  const groups = Object.entries(HELP_GROUPS).flatMap(([group, title]) => [
    "",
    `## ${title.slice(0, -1)}`,
    ...runnable.filter((spec) => groupOf(spec) === group).flatMap(entry),
  ]);
  const intro =
    "Generated from the program. Every command also takes `--format json` (or `--json`), `-C DIR` and `--help`.";
  await expect(["# Commands", "", intro, ...groups, ""].join("\n")).toMatchFileSnapshot("../../docs/commands.md");
});

const sections = Object.entries(POLICY_SETTINGS).map(([name, settings]) => [
  name,
  z.optional(z.partial(z.strictObject(settings))),
]);
const policySchema = z.strictObject({
  version: z.optional(z.literal(DEFAULT_POLICY.version)),
  ...Object.fromEntries(sections),
  links: z.optional(z.record(z.string(), z.string())),
});

describe.each([
  ["policy", policySchema, parse(fillTemplate("context/policy.yml")), { thresholds: { routine_confidence: 2 } }],
  [
    "map-patch",
    mapPatchSchema,
    { schema: "cmap.map_patch.v2", summary: "Pause", operations: [{ op: "checkpoint.write" }] },
    { schema: "cmap.map_patch.v2" },
  ],
  [
    "relation-patch",
    relationPatchSchema,
    {
      schema: "cmap.relation_patch.v1",
      operations: [{ op: "relation.candidate.add", summary: "s", from: "a", to: "b", relation: "tests" }],
    },
    {
      schema: "cmap.relation_patch.v1",
      operations: [{ op: "relation.candidate.add", summary: "s", from: "a", to: "b", relation: "likes" }],
    },
  ],
])("schemas/%s.schema.json", (name, schema, good, bad) => {
  const published = z.toJSONSchema(schema, { io: "input" });

  it("is made from the schema that the code uses", () =>
    expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(`../../schemas/${name}.schema.json`));

  it("tells good input from bad", () => {
    const validate = new Ajv2020().compile(published);
    expect([validate(good), validate(bad)]).toEqual([true, false]);
  });
});
