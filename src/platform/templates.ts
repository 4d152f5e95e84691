import { readFileSync } from "node:fs";
import { packageFile } from "./build-info.js";
import { decodeText } from "./text.js";

/** A file of `templates/` with each `{{key}}` filled in. The caller escapes values for where they land. */
export function fillTemplate(name: string, values: Record<string, string> = {}): string {
  const template = decodeText(readFileSync(packageFile(`templates/${name}`)));
  return template.replace(/\{\{(\w+)\}\}/g, (slot, key: string) => values[key] ?? slot);
}
