// The two patches that an agent can send. JSON Schemas are generated from these.
import * as z from "zod/mini";
import { RELATION_TYPES } from "../../context/model.js";

const words = z.string().check(z.trim(), z.minLength(1, "is empty"));
const optionalText = z.optional(z.string());
const share = z.number().check(z.gte(0), z.lte(1));
const confidence = z._default(share, 0.5);
const evidence = z._default(z.array(z.string()), []);
const sender = { agent: optionalText, task: optionalText };

const MAP_PATCH_NAMES = ["cmap.map_patch.v2", "cmap.map_patch.v1", "cmap.mappatch.v1"] as const;
/** The `source` of a patch that answers `propose --agent`. Each of its operations must have a quote. */
export const AGENT_DRAFT = "propose --agent";
export const RELATION_PATCH_NAME = "cmap.relation_patch.v1";

const mapOperation = z.object({
  op: words,
  target: optionalText,
  risk: z.optional(z.enum(["routine", "high"])),
  confidence,
  summary: optionalText,
  evidence,
  quotes: z.optional(z.array(z.object({ source: words, text: words }))),
  fields: z._default(z.record(z.string(), z.unknown()), {}),
});

const oldChange = z.object({
  kind: words,
  target: words,
  summary: words,
  evidence,
  confidence: z.optional(z.union([share, z.literal("candidate")], 'must be a number from 0 to 1, or "candidate"')),
});

export const mapPatchSchema = z
  .object({
    schema: z.enum(MAP_PATCH_NAMES),
    summary: words,
    ...sender,
    source: optionalText,
    operations: z._default(z.array(mapOperation), []),
    changes: z._default(z.array(oldChange), []),
  })
  .check(
    z.refine(({ operations, changes }) => operations.length + changes.length > 0, {
      path: ["operations"],
      error: "is empty",
    }),
  );

const argued = { summary: words, evidence, confidence, risk: z.optional(z.enum(["routine", "medium", "high"])) };

const relationOperation = z.discriminatedUnion(
  "op",
  [
    z.object({
      op: z.literal("relation.candidate.add"),
      from: words,
      to: words,
      relation: z.enum(RELATION_TYPES),
      ...argued,
    }),
    z.object({ op: z.literal("alias.candidate.add"), target_module: words, alias: words, ...argued }),
    z.object({ op: z.literal("path.candidate.add"), target_module: words, path: words, ...argued }),
  ],
  "must be relation.candidate.add, alias.candidate.add or path.candidate.add",
);

export const relationPatchSchema = z.object({
  schema: z.literal(RELATION_PATCH_NAME),
  ...sender,
  summary: optionalText,
  operations: z.array(relationOperation).check(z.minLength(1, "is empty")),
});

export type MapPatch = z.infer<typeof mapPatchSchema>;
export type MapOperation = z.infer<typeof mapOperation>;
export type RelationOperation = z.infer<typeof relationOperation>;
