import { VERSION } from "../../platform/build-info.js";
import type { Outcome } from "../command.js";

export function versionCommand(): Outcome {
  return { data: { version: VERSION }, text: VERSION };
}
