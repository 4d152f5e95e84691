import { readText } from "../../../platform/files.js";
import { lineFinder } from "../../../platform/text.js";
import type { Use } from "../../calls.js";
import { frameworkOf } from "../components.js";
import { pascalCase, templateNames, type TemplateName } from "../syntax/templates.js";

/** Svelte reads the store `count` as `$count`, in scripts too. `$state(…)` is the compiler's own. */
function storeReads(text: string): TemplateName[] {
  const reads = [...text.matchAll(/(?<![\w$])\$(\w+)(?![\w(<])/g)];
  return reads.map(({ 1: name = "", index }) => ({ name, offset: index, kind: "reference" }));
}

/** Where a component's markup names something that its script declares or imports: as a tag, or in an expression. */
export function templateUses(root: string, path: string, name: string): Use[] {
  const framework = frameworkOf(path);
  if (!framework) return [];
  const text = readText(`${root}/${path}`) ?? "";
  const lineOf = lineFinder(text);
  const names = [...templateNames(framework, text), ...(framework === "svelte" ? storeReads(text) : [])];
  const tag = framework === "vue" && !name.includes(".") ? pascalCase(name) : name;
  return names.flatMap(({ name: written, offset, kind }): Use | [] => {
    const isWhole = written === name || (kind === "jsx" && written === tag);
    if (!isWhole && !written.startsWith(`${name}.`)) return [];
    return { path, line: lineOf(offset), offset, kind: isWhole ? kind : "reference" };
  });
}
