// Finds and starts the machine's own Chromium, for the page's tests and its benchmark.
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The program that `CMAP_CHROMIUM` names, or else the first one on PATH. */
export function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((at) => NAMES.map((name) => path.join(at, name)));
  return process.env.CMAP_CHROMIUM || onPath.find((file) => existsSync(file));
}

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("No Chromium found. Put one on PATH, or name it in CMAP_CHROMIUM.");
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...quiet] });
}
