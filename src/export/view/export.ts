import { readFileSync } from "node:fs";
import { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { packageFile } from "../../platform/build-info.js";
import { CmapError, docWarnings } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { normalisePath } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { readViewData } from "./data.js";
import type { UiLanguage, ViewData } from "./model.js";
import type { Layers } from "./unreviewed.js";

function bundled(name: string): { text: string; hash: string } {
  const text = readFileSync(packageFile(`dist/${name}`), "utf8");
  return { text, hash: Buffer.from(sha256(text), "hex").toString("base64") };
}

/** The whole page. The project's text enters only as JSON, and the page's policy lets only its own script run. */
function pageHtml(data: ViewData): string {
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

export interface ViewOptions extends Layers {
  /** A folder for `index.html`, or a file that ends in `.html`. Default `_cmap-view`. */
  out?: string;
  /** The language of the labels. Facts are never translated. Default `en`. */
  uiLang?: UiLanguage;
}

export interface ViewExport extends Receipt {
  path: string;
  modules: number;
  /** Docs that could not be read, and so are not on the page. */
  warnings: string[];
}

export interface ViewCheck {
  path: string;
  exists: boolean;
  upToDate: boolean;
}

const DEFAULT_PAGE = "_cmap-view/index.html";
const OUR_PAGE = /content="cmap|cmap[-._]view/;

export function pagePath(project: Project, out?: string): string {
  if (out === undefined) return DEFAULT_PAGE;
  const path = projectPath(project, out);
  return /\.html?$/i.test(path) ? path : normalisePath(`${path}/index.html`);
}

/** Writes the review page: one HTML file that works offline. Refuses to replace a page that cmap did not write. */
export async function exportView(project: Project, options: ViewOptions = {}): Promise<ViewExport> {
  const path = pagePath(project, options.out);
  const data = await readViewData(project, options.uiLang ?? "en", options);
  return transact(project.root, {}, (draft) => {
    const existing = draft.read(path, Infinity);
    if (existing && path !== DEFAULT_PAGE && !OUR_PAGE.test(existing)) {
      const [message, fix] = ["cmap did not write this file.", "Name another place with --out, or remove the file."];
      throw new CmapError({ code: "not-our-file", message, path, fix });
    }
    draft.writeBytes(path, Buffer.from(pageHtml(data)));
    const warnings = docWarnings(data.context);
    return { path, modules: data.pages.length, warnings };
  });
}

/** Whether {@link exportView} with the same options would leave the page as it is. Writes nothing. */
export async function checkView(project: Project, options: ViewOptions = {}): Promise<ViewCheck> {
  const path = pagePath(project, options.out);
  const html = pageHtml(await readViewData(project, options.uiLang ?? "en", options));
  const existing = new Draft(project.root).read(path, Infinity);
  return { path, exists: existing !== undefined, upToDate: existing === html };
}
