import { Draft } from "../../context/writer/draft.js";
import { transact, type Receipt } from "../../context/writer/transact.js";
import { CmapError, docWarnings } from "../../platform/errors.js";
import { normalisePath } from "../../platform/paths.js";
import { projectPath, type Project } from "../../platform/project.js";
import { readViewData } from "./data.js";
import { pageHtml } from "./html.js";
import type { UiLanguage } from "./model.js";
import type { Layers } from "./unreviewed.js";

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
