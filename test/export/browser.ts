import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import { findBrowser, isFirefox, launchBrowser } from "../../bench/browser.mjs";

const isSkipped = !findBrowser() && !process.env.CI && !isFirefox;
if (isSkipped) {
  process.stderr.write(
    "\nSKIPPED: the review page's browser tests. Put Chromium on PATH, or name it in CMAP_CHROMIUM.\n\n",
  );
}

/** A suite in a real browser. Any console message, page error or request beyond the page itself fails its test. */
export function inBrowser(name, suite) {
  describe.skipIf(isSkipped)(name, () => {
    let browser;
    const pages = [];
    const noise = [];
    beforeAll(async () => void (browser = await launchBrowser()));
    afterAll(() => browser?.close());
    afterEach(async () => {
      await Promise.all(pages.splice(0).map((page) => page.close()));
      expect(noise.splice(0)).toEqual([]);
    });
    suite(async (file, fragment = "", options = {}) => {
      const url = pathToFileURL(file).href;
      const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
      pages.push(page);
      page.on("console", (message) => noise.push(message.text()));
      page.on("pageerror", (error) => noise.push(error.message));
      page.on("request", (request) => request.url().split("#")[0] !== url && noise.push(request.url()));
      await page.goto(url + fragment);
      await page.locator("main h1").waitFor();
      return page;
    });
  });
}

export const poll = (read) => expect.poll(read, { timeout: 30_000 });

/** Goes to another place on the page, and waits until it is drawn. */
export function visit(page, fragment) {
  return page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => setTimeout(resolve), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
}

export async function seriousFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}
