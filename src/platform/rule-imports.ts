import { normalisePath, parentOf } from "./paths.js";

/** The text files that a rule file brings in with `@path`. One in code does not count. */
export function importsIn(text: string, path: string): string[] {
  const prose = text.replace(/^ *(```|~~~)[^]*?^ *\1|`[^`\n]*`/gm, "");
  return [...prose.matchAll(/(?<![\w`/])@([\w./-]+\.(?:mdc?|markdown|txt|[a-z]*rules))\b/g)].map(([, name = ""]) =>
    normalisePath(`${parentOf(path)}/${name}`),
  );
}
