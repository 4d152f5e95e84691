import * as z from "zod/mini";
import { memoize } from "../../platform/memo.js";
import { validate } from "../../platform/validate.js";
import type { Change, Kind } from "../change.js";
import { FACT_KINDS } from "./facts.js";
import { HANDOFF_KINDS } from "./handoff.js";
import type { KindSpec, KindSpecs } from "./kind.js";
import { MAP_KINDS, MODULE_KIND } from "./map.js";
import { REPAIR_KINDS } from "./repairs.js";

/** In the order of reviewing and applying. A member of `Change` with no entry does not compile. */
export const KINDS: KindSpecs<Kind> = {
  module: MODULE_KIND,
  ...REPAIR_KINDS,
  ...MAP_KINDS,
  ...FACT_KINDS,
  ...HANDOFF_KINDS,
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function kindOf<C extends Change>({ kind }: C): KindSpec<C> {
  return KINDS[kind] as unknown as KindSpec<C>;
}

export function describeChange(change: Change): string {
  return kindOf(change).describe(change);
}

const schemaOf = memoize((kind: Kind): z.ZodMiniType<object> => z.object(KINDS[kind].fields));

/** A change of `kind` from untrusted fields, normalised. The error names the field. */
export function parseChange(kind: Kind, fields: object, where: { path?: string; within?: string } = {}): Change {
  return { kind, ...validate(schemaOf(kind), fields, { code: "bad-candidate", ...where }) } as Change;
}
