// Finds and starts the machine's own browser, for the page's tests and its benchmark: Chromium, unless CMAP_BROWSER is `firefox`.
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.CMAP_BROWSER === "firefox";

const NAMES = isFirefox
  ? ["firefox-esr", "firefox"]
  : ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The first one on PATH, or the Chromium that `CMAP_CHROMIUM` names. */
export function findBrowser() {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((at) => NAMES.map((name) => path.join(at, name)));
  return (!isFirefox && process.env.CMAP_CHROMIUM) || onPath.find((file) => existsSync(file));
}

export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(`Put ${NAMES[0]} on PATH. CMAP_CHROMIUM may also name a Chromium.`);
  // A stock Firefox is driven over WebDriver BiDi. Playwright 1.65 and 1.66 send a command that Firefox 153 does not know.
  if (isFirefox) return firefox.launch({ executablePath, channel: "moz-firefox" });
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...quiet] });
}
