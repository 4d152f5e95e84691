// A map kept as sorted lines of `key<TAB>value`: one string parses at once, where an object of many keys does not.
import { sortedBy } from "../platform/order.js";

/** Keys and values hold no tab or line end. */
export function writeTable(entries: Iterable<[string, string]>): string {
  return sortedBy(entries, ([key]) => key)
    .map(([key, value]) => `${key}\t${value}\n`)
    .join("");
}

export function lookUp(table: string, key: string): string | undefined {
  let low = 0;
  let high = table.length;
  while (low < high) {
    const start = table.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const tab = table.indexOf("\t", start);
    const end = table.indexOf("\n", tab);
    const found = table.slice(start, tab);
    if (found === key) return table.slice(tab + 1, end);
    if (found < key) low = end + 1;
    else high = start;
  }
  return undefined;
}
