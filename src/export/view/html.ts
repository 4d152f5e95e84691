import { readFileSync } from "node:fs";
import { packageFile } from "../../platform/build-info.js";
import { sha256 } from "../../platform/hash.js";
import { fillTemplate } from "../../platform/templates.js";
import type { ViewData } from "./model.js";

function bundled(name: string): { text: string; hash: string } {
  const text = readFileSync(packageFile(`dist/${name}`), "utf8");
  return { text, hash: Buffer.from(sha256(text), "hex").toString("base64") };
}

/** The whole page. The project's text enters only as JSON, and the page's policy lets only its own script run. */
export function pageHtml(data: ViewData): string {
  const [script, style] = [bundled("page.js"), bundled("page.css")];
  return fillTemplate("view/index.html", {
    lang: data.lang,
    // With no `<`, nothing in the data can end its element.
    data: JSON.stringify(data).replaceAll("<", "\\u003c"),
    script: script.text,
    scriptHash: script.hash,
    style: style.text,
    styleHash: style.hash,
  });
}
