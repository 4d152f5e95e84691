// Apart from names.ts, which the review page loads in a browser.
import { shellQuote } from "../platform/text.js";

/** How to run cmap on the memory in a folder. */
export function cmapIn(folder: string): string {
  return folder === "." ? "cmap" : `cmap -C ${shellQuote(folder)}`;
}
