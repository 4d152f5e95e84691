import { describeNames } from "../../drift/doc-names.js";
import type { DocName } from "../../drift/model.js";
import { atMost } from "../../platform/lists.js";
import { visible } from "../../platform/text.js";
import { listed } from "../outcome.js";

const MOST_WATCHED = 20;

/** A long list of watched names is cut. Those that nothing watches are the ones to read, so all are given. */
export function nameLines(names: DocName[]): string[] {
  const { watched, unresolved, contradicted } = describeNames(names);
  return [
    ...listed("Watching", atMost(watched, MOST_WATCHED)),
    ...listed("Not watched, since they resolve to nothing in the code", unresolved),
    ...listed("Check these values, which differ from the code", contradicted),
  ].map(visible);
}
