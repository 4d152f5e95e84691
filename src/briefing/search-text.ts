import type { SearchResults } from "./search.js";

export function searchText({ results, total }: SearchResults): string {
  if (total === 0) return "Nothing in .context/ matches.";
  const hits = results.flatMap(({ path, line, heading, trust, state, snippet, facts, origin }) => [
    `[${[trust, state, origin && `from ${origin}`].filter(Boolean).join(", ")}] ${path}:${line}${heading && ` ${heading}`}`,
    ...facts.slice(0, 3).map(({ id, text }) => `  ${text} [${id}]`),
    ...(snippet && facts.every(({ text }) => text === heading) ? [`  ${snippet}`] : []),
  ]);
  return [...hits, ...(total > results.length ? [`${total - results.length} more; --limit 0 shows all.`] : [])].join(
    "\n",
  );
}
