import type { Context } from "../context/model.js";
import { readContext, requireContext } from "../context/read.js";
import { redactData } from "../platform/redact.js";

/** The model that every export starts from. Redacting first keeps secrets out of all that is derived, such as indexes. */
export async function redactedContext(root: string): Promise<Context> {
  requireContext(root);
  return redactData(await readContext(root));
}
