// The browser would restore a scroll position before the view is drawn, so the page keeps one for each history entry.
import { keep, recall } from "./kept.js";

let entry = "";

history.scrollRestoration = "manual";
addEventListener("scroll", () => entry === history.state && keep(entry, scrollY), { passive: true });

/** Once a view is drawn: back to where the reader left it, or else to the chosen item or the top. */
export function settleScroll(chosen?: Element | null): void {
  if (typeof history.state !== "string") history.replaceState(`scroll ${Math.random()}`, "");
  entry = history.state as string;
  const left = recall<number>(entry);
  if (left === undefined && chosen) chosen.scrollIntoView({ block: "center" });
  else scrollTo(0, left ?? 0);
}
